"""What a player is asked for, the names that their answer may use, and what that answer comes to."""

from collections.abc import Sequence

import msgspec

from engine import protocol
from engine.battles import checks as battle_checks
from engine.board.grid import Path
from engine.protocol import Prompt
from engine.rulesets.saga import field, routes
from engine.rulesets.saga.book import LETTERS, SHIP, SagaBook
from engine.rulesets.saga.orders import Armies, Chase, Hold, Move, Plan, Regroup, Result
from engine.rulesets.saga.state import Army
from engine.rulesets.saga.view import View
from orders.names import Vocabulary
from orders.order import Order


class Leg(msgspec.Struct, frozen=True):
    path: Path | None
    fords: Path
    stranded: bool  # It is to land where the ship's route never brings it.
    behind: str | None = None  # A friend that ends in the same hex, so that one of them must wait.


class Forecast(protocol.Forecast, frozen=True):
    """The way that each piece would take as things stand, with the routes that carry on."""

    legs: dict[str, Leg] = {}


def names(book: SagaBook, view: View) -> Vocabulary:
    return book.names[view.viewer.seat]


def prompt(book: SagaBook, view: View) -> Prompt:
    if view.battle:
        return battle_checks.prompt([view.battle], view.viewer, Result)
    if not view.seat or view.ending:
        return Prompt()
    if view.stage == "muster":
        splits = book.splits(book.data.armies.total, len(LETTERS))
        return Prompt((Armies,), (Armies(tuple(zip(LETTERS, splits[min(1, len(splits) - 1)], strict=True))),))
    lines = [*filter(None, [regrouping(book, view)]), *suggestions(book, view)]
    return Prompt((Move, Chase, Hold), tuple(lines))


def regrouping(book: SagaBook, view: View) -> Regroup | None:
    """A way to mend the broken armies that are home."""
    base = routes.base(book, view.seat, view.ship)
    home = {letter: army for letter, army in view.own.items() if army.at == base}
    if len(home) < 2 or all(field.is_fit(book, army) for army in home.values()):
        return None
    splits = book.splits(sum(army.points for army in home.values()), len(home), merging=True)
    return Regroup(tuple(zip(home, min(splits, key=lambda split: split.count(0)), strict=True))) if splits else None


def villages_left(book: SagaBook, view: View, at: str) -> list[str]:
    """The nearest first."""
    left = (name for name in book.villages if name not in view.plundered)
    return sorted(left, key=lambda name: book.grid.distance(at, book.villages[name]))


def enemies_ashore(book: SagaBook, view: View, at: str) -> list[str]:
    """The nearest first."""
    ashore = (name for name, army in view.armies.items() if army.seat != view.seat and army.at != view.ship)
    return sorted(ashore, key=lambda name: book.grid.distance(at, view.armies[name].at))


def suggestions(book: SagaBook, view: View) -> list[Order]:
    """A line for each fit army: the plan that it has, or else one that leaves the last army to guard the base."""
    fit = [army for army in view.own.values() if field.is_fit(book, army)]
    lines: list[Order] = [view.plans[SHIP]] if SHIP in view.plans else []
    taken: set[str | None] = {plan.goal for plan in view.plans.values() if isinstance(plan, Move)}
    spoils = {at: name for name, at in book.villages.items() if name not in view.plundered and view.seat != book.norman}
    taken.update(spoils.get(army.at) for army in fit)
    for army in fit:
        guards = len(fit) > 1 and army is fit[-1] and army.at == routes.base(book, view.seat, view.ship)
        stays = guards or army.at in spoils
        lines.append(view.plans.get(army.letter) or (Hold(army.letter) if stays else _errand(book, view, army, taken)))
    return lines


def _errand(book: SagaBook, view: View, army: Army, taken: set[str | None]) -> Order:
    if view.seat == book.norman and (enemies := enemies_ashore(book, view, army.at)):
        return Chase(army.letter, enemies[0])
    village = next((name for name in villages_left(book, view, army.at) if name not in taken), None)
    taken.add(village)
    return Move(army.letter, goal=village) if village and book.villages[village] != army.at else Hold(army.letter)


def forecast(book: SagaBook, view: View, orders: Sequence[Order]) -> Forecast:
    held = {order.army for order in orders if isinstance(order, Hold)}
    new = {order.army: order for order in orders if isinstance(order, Plan)}
    plans = new | {letter: plan for letter, plan in view.plans.items() if letter not in new and letter not in held}
    ends = {army.at: letter for letter, army in view.own.items() if letter not in plans and field.is_fit(book, army)}
    legs = {}
    for letter, plan in plans.items():
        aboard = letter != SHIP and view.start(letter) == view.ship
        path = _from_the_ship(book, view, plan, plans) if aboard else view.ahead(book, plan)
        fords = tuple(place for place in path or () if book.grid.terrain[place] == "river")
        end = (view.start(letter), *(path or ()))[-1]
        holds_one = end in book.grid.land and end != routes.base(book, view.seat, view.ship)
        first = ends.setdefault(end, letter) if holds_one and not isinstance(plan, Chase) else letter
        legs[letter] = Leg(path, fords, aboard and path is None, None if first == letter else first)
    return Forecast(bool(orders), legs)


def _from_the_ship(book: SagaBook, view: View, plan: Plan, plans: dict[str, Plan]) -> Path | None:
    """An army's way from the first place where the ship lies still and it can land."""
    voyage = (view.ahead(book, plans[SHIP]) if SHIP in plans else None) or ()
    pace = book.data.moves.ship
    moorings = [*voyage[pace - 1 :: pace], *voyage[-1:]]
    if not voyage or list(plans).index(plan.army) < list(plans).index(SHIP):
        moorings.insert(0, view.ship)
    for mooring in moorings[-1:] if routes.sits_out_voyage(plan) else moorings:
        way = view.ahead(book, plan, mooring)
        if way == () or (way and way[0] in book.grid.neighbours[mooring]):
            return way
    return None
