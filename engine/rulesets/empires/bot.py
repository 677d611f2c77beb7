"""A sensible player."""

from random import Random

from engine.battles.bot import fight
from engine.board.hexes import DIRECTIONS
from engine.rulesets.empires import chart, marches, opening, prompts
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.orders import Assault, Claim, Event, Home, Move, Result
from engine.rulesets.empires.view import View
from orders.order import Order


def bot(book: EmpiresBook, view: View, rng: Random) -> list[Order]:
    """A result or an assault goes in a mail of its own, since either may change what else is possible."""
    if not view.is_playing:
        return []
    for battle in view.battles.values():
        if report := fight(battle, view.seat, rng, Result):
            return report
    for post in view.open_posts() if view.empires[view.seat].points >= book.data.challenges.assault else ():
        if len(view.guards(view.holders[post])) < book.data.start.guards or not _room_to_grow(book, view):
            return [Assault(post)]
    if view.stage == "homes":
        return [Home(tuple(rng.sample(opening.open_homes(book, view, view.seat)[:6], book.data.start.guards)))]
    if view.stage == "events":
        rival, ranking = view.rivals()[0], rng.sample(chart.CHART, prompts.sure_of_one(view))
        return [Event(tuple(prompts.aimed(event, rival, rng.choice(DIRECTIONS)) for event in ranking))]
    return _campaign(book, view, rng) if view.stage == "moves" else []


def _room_to_grow(book: EmpiresBook, view: View) -> bool:
    near = view.grid.within(view.empires[view.seat].warband, book.data.moves.hexes)
    return sum(place not in view.holders for place in near) > book.data.moves.claims


def _campaign(book: EmpiresBook, view: View, rng: Random) -> list[Order]:
    empire, paths = view.empires[view.seat], view.reachable(book)
    ways = [path for path in paths.values() if path]
    orders: list[Order] = []
    path = ways[0] if ways else ()
    if ways and not empire.storm:
        path = max(rng.sample(ways, len(ways)), key=lambda way: sum(place not in view.holders for place in way))
        orders.append(Move(path))
        free = tuple(place for place in (empire.warband, *path) if place not in view.holders)
        tried = marches.claims(book, view, view.seat, Claim(free[: book.data.moves.claims]), path)
        if affordable := tuple(place for place, cost in tried.items() if isinstance(cost, int)):
            orders.append(Claim(affordable))
    end = (empire.warband, *path)[-1]
    weakest = min(view.rivals()[:3], key=lambda rival: len(view.guards(rival)), default=None)
    return [*orders, view.challenge(book, weakest, end)] if weakest else orders
