"""A sensible player."""

from random import Random

from engine.battles.bot import fight
from engine.rulesets.saga import field, prompts, routes
from engine.rulesets.saga.book import CASTLE, LETTERS, SHIP, SagaBook
from engine.rulesets.saga.orders import Armies, Board, Chase, Hold, Move, Play, Result, Sail
from engine.rulesets.saga.state import Army
from engine.rulesets.saga.view import View
from orders.order import Order
from orders.players import Pass

_NEAR = 2


def bot(book: SagaBook, view: View, rng: Random) -> list[Order]:
    if not view.seat or view.ending:
        return []
    if view.battle:
        return fight(view.battle, view.seat, rng, Result)
    if view.stage == "muster":
        split = rng.choice(book.splits(book.data.armies.total, len(LETTERS)))
        return [Armies(tuple(zip(LETTERS, split, strict=True)))]
    fit = sorted((army for army in view.own.values() if field.is_fit(book, army)), key=lambda army: -army.points)
    bare = [army for army in fit if not army.card]
    orders: list[Order] = [Play(card, army.letter) for card, army in zip(view.spare_cards(), bare, strict=False)]
    if regroup := prompts.regrouping(book, view):
        return [*orders, regroup]
    if view.seat == book.viking and view.turn == 0:
        orders.append(Sail(goal=rng.choice(prompts.villages_left(book, view, view.ship)[:2])))
    base, taken = routes.base(book, view.seat, view.ship), set[str]()
    threatened = any(
        book.grid.distance(view.armies[name].at, base) <= _NEAR + 1 for name in prompts.enemies_ashore(book, view, base)
    )
    for army in fit:
        if army is fit[-1] and (len(fit) == len(LETTERS) or threatened):
            orders.append(_guard(book, view, army, base))
        else:
            orders.append(_raid(book, view, army, taken) if view.seat == book.viking else _hunt(book, view, army, rng))
    return orders if fit else [Pass()]


def _guard(book: SagaBook, view: View, army: Army, base: str) -> Order:
    if army.at == base:
        return Hold(army.letter)
    return Board(army.letter) if view.seat == book.viking else Move(army.letter, goal=CASTLE)


def _raid(book: SagaBook, view: View, army: Army, taken: set[str]) -> Order:
    unguarded = all(other.at != book.castle or other.seat == view.seat for other in view.armies.values())
    left = [name for name in prompts.villages_left(book, view, army.at) if name not in taken]
    if not left or (unguarded and book.grid.distance(army.at, book.castle) <= _NEAR):
        return Move(army.letter, goal=CASTLE)
    taken.add(left[0])
    return Move(army.letter, goal=left[0])


def _hunt(book: SagaBook, view: View, army: Army, rng: Random) -> Order:
    unguarded = all(other.at != view.ship for other in view.armies.values())
    if unguarded and book.grid.distance(army.at, view.ship) <= _NEAR + 1:
        return Move(army.letter, goal=SHIP)
    enemies = prompts.enemies_ashore(book, view, army.at)
    if enemies and book.grid.distance(army.at, view.armies[enemies[0]].at) <= _NEAR:
        return Chase(army.letter, enemies[0])
    return Move(
        army.letter,
        goal=rng.choice(prompts.villages_left(book, view, view.armies[enemies[0]].at if enemies else view.ship)[:2]),
    )
