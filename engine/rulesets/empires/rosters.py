"""Rosters, which players may keep with the engine so that it does the adding up."""

from collections import Counter

from msgspec.structs import replace

from engine.events import only
from engine.protocol import Problem, Step
from engine.rulesets.empires import events, orders
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.orders import Drop, RosterOrder, Swap
from engine.rulesets.empires.state import Council, State, Unit
from orders.names import letters
from orders.wording import listing


def _position(units: tuple[Unit, ...], name: str) -> int | None:
    return next((at for at, unit in enumerate(units) if letters(unit.name) == letters(name)), None)


def _changed(council: Council, order: RosterOrder) -> tuple[Unit, ...]:
    units = list(council.rosters.get(order.warband, ()))
    if isinstance(order, Swap | Drop) and (at := _position(tuple(units), order.old)) is not None:
        del units[at]
    return (*units, *(order.units if isinstance(order, orders.Unit | Swap) else ()))


def _types(units: tuple[Unit, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(letters(unit.name) for unit in units))


def _new_types(council: Council, warband: str, units: tuple[Unit, ...]) -> tuple[str, ...]:
    """A roster is free to write until its Warband first fights with it."""
    known = council.types.get(warband)
    return () if known is None else tuple(name for name in _types(units) if name not in known)


def check(book: EmpiresBook, council: Council, points: int, order: RosterOrder) -> Problem | None:
    warband, before, units = order.warband, council.rosters.get(order.warband, ()), _changed(council, order)
    if isinstance(order, Swap | Drop) and _position(before, order.old) is None:
        has = listing(dict.fromkeys(unit.name for unit in before)) or "no units"
        fix = replace(order, old=before[0].name) if before else None
        return Problem(f"Your {warband} roster has no {order.old}. It has {has}.", fix)
    total, limit = sum(unit.points for unit in units), book.warbands[warband]
    if total > limit:
        swap = isinstance(order, orders.Unit) and before
        fix_by_swap = Swap(warband, max(before, key=lambda unit: unit.points).name, units[-1:]) if swap else None
        return Problem(f"That would make your {warband} roster {total} points, and it may have {limit}.", fix_by_swap)
    if (cost := len(_new_types(council, warband, units)) * book.data.warbands.new_unit) > points:
        return Problem(f"Adding a new type of unit to this Warband costs {cost} EP, and you have {points}.")
    races = Counter[str]()
    for unit in units:
        races[unit.race or ""] += unit.points
    if 100 * max(races.values(), default=0) < total * (share := book.data.warbands.one_race):
        mix = listing(f"{points} {race or 'of no race'}" for race, points in races.most_common())
        return Problem(f"Your {warband} roster should be {share}% one race by points; it has {mix}.", warning=True)
    return None


def obey(state: State, seat: str, order: RosterOrder, step: Step[EmpiresBook]) -> None:
    council, warband = state.councils[seat], order.warband
    units = _changed(council, order)
    new = _new_types(council, warband, units)
    types = council.types | ({warband: council.types[warband] + new} if new else {})
    state.councils[seat] = replace(council, rosters=council.rosters | {warband: units}, types=types)
    step.tell(events.RosterChanged(warband, units, step.book.warbands[warband]), only(seat))
    if cost := len(new) * step.book.data.warbands.new_unit:
        state.empires[seat].points -= cost
        step.tell(events.Recruited(seat, cost))


def reveal(state: State, seat: str, warband: str) -> tuple[Unit, ...]:
    council = state.councils[seat]
    units = council.rosters.get(warband, ())
    if units and warband not in council.types:
        state.councils[seat] = replace(council, types=council.types | {warband: _types(units)})
    return units
