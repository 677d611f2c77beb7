"""What a player is asked for, the names that their answer may use, and what that answer comes to."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import protocol
from engine.battles import checks as battle_checks
from engine.protocol import Prompt
from engine.rulesets.empires import chart, marches, opening
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.chart import Pick
from engine.rulesets.empires.orders import Assault, Challenge, Claim, Event, Home, Move, Result
from engine.rulesets.empires.view import View
from orders.names import Names, Vocabulary
from orders.order import Kind, Order

_DUE: dict[str, tuple[Kind, ...]] = {"homes": (Home,), "events": (Event,), "moves": (Move, Claim, Challenge)}
_BEST_FIRST = (
    *(chart.MINE, chart.VICTORY, chart.PORTAL, chart.GETTING_BETTER, chart.CUNNING_PLAN),
    *(chart.DESERTERS, chart.PEOPLE_WANT, chart.PLAGUE, chart.DIPLOMACY, chart.STORM),
)


class Forecast(protocol.Forecast, frozen=True):
    """How the orders would go if no rival got in the way."""

    short_by: int = 0  # How many more events would have to be ranked to be sure of one.
    ends_at: str | None = None
    claims: dict[str, int | str] = {}
    too_far: tuple[str, ...] = ()  # Prizes that the move leaves out of reach.


def names(book: EmpiresBook, view: View) -> Vocabulary:
    if not view.council or not view.council.rosters:
        return book.names
    return {**book.names, "unit": Names(unit.name for units in view.council.rosters.values() for unit in units)}


def sure_of_one(view: View) -> int:
    """The shortest list of events that cannot be used up by those who pick earlier."""
    return view.order.index(view.seat) % len(chart.CHART) + 1


def aimed(event: str, rival: str, direction: str) -> Pick:
    return Pick(event, rival if event in chart.AIMED else None, direction if event == chart.STORM else None)


def prompt(book: EmpiresBook, view: View) -> Prompt:
    battles = battle_checks.prompt(list(view.battles.values()), view.viewer, Result)
    if not view.is_playing:
        return battles
    lines: list[Order] = []
    if view.stage == "homes":
        lines.append(Home(tuple(opening.open_homes(book, view, view.seat)[: book.data.start.guards])))
    elif view.stage == "events":
        rival = view.rivals()[0]
        lines.append(Event(tuple(aimed(event, rival, "E") for event in _BEST_FIRST[: sure_of_one(view)])))
    elif view.stage == "moves":
        lines += _a_turn(book, view)
    if view.empires[view.seat].points >= book.data.challenges.assault:
        lines += [Assault(post) for post in view.open_posts()]
    return replace(battles, due=_DUE.get(view.stage, ()), lines=(*lines, *battles.lines))


def _a_turn(book: EmpiresBook, view: View) -> list[Order]:
    """Orders that work together: to the cheapest free hex, and a challenge from there."""
    empire, paths, prices = view.empires[view.seat], view.reachable(book), view.prices(book)
    goal = min(prices, key=prices.__getitem__) if prices else list(paths)[-1]
    lines: list[Order] = [Move(paths[goal])] if paths[goal] and not empire.storm else []
    if goal in prices and prices[goal] <= empire.points:
        lines.append(Claim((goal,)))
    return lines + [view.challenge(book, rival, goal) for rival in view.rivals()[:1]]


def forecast(book: EmpiresBook, view: View, orders: Sequence[Order]) -> Forecast:
    seat, by_kind = view.seat, {type(order): order for order in orders}
    if not orders or not view.is_playing or view.stage != "moves":
        ranked = {pick.event for order in orders if isinstance(order, Event) for pick in order.picks}
        return Forecast(bool(orders), short_by=max(0, sure_of_one(view) - len(ranked)) if ranked else 0)
    empire, move, claim = view.empires[seat], by_kind.get(Move), by_kind.get(Claim)
    path = marches.blown(book, view, seat) if empire.storm else ()
    if isinstance(move, Move):
        path = marches.walk(view, seat, marches.paths(view, seat, move)[0])
    end, reach = (empire.warband, *path)[-1], book.data.challenges.prize_within
    cited = [(order.prize, view.empires[order.rival].city) for order in orders if isinstance(order, Challenge)]
    return Forecast(
        True,
        ends_at=end,
        claims=marches.claims(book, view, seat, claim, path) if isinstance(claim, Claim) else {},
        too_far=tuple(at for at, city in cited if at and at != city and view.grid.distance(end, at) > reach),
    )
