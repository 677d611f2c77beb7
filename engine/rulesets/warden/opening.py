"""Dividing the North before the first turn: Step-by-Step's draft, and Forced March's Seats."""

from collections.abc import Collection

from engine.board.map import connected
from engine.protocol import Sheets, Step
from engine.rulesets.warden import events, holdings, reach
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.orders import Pick, Seat
from engine.rulesets.warden.state import State


def _rankings(orders: Sheets) -> dict[str, tuple[str, ...]]:
    return {seat: order.zones for seat, sheet in orders.items() for order in sheet if isinstance(order, Pick | Seat)}


def _top(ranking: tuple[str, ...], among: Collection[str]) -> str | None:
    return next((zone for zone in ranking if zone in among), None)


def draft(state: State, orders: Sheets, step: Step[WardenBook]) -> bool:
    """Plays rounds while the lists last, or one round if there are none. True once every zone is claimed."""
    rankings, label = _rankings(orders), f"draft {state.phase}"
    while len(free := reach.free_zones(state.holders)) > 1:
        if not all(_top(ranking, free) for ranking in rankings.values()):
            return False
        picks = {
            seat: _top(rankings.get(seat, ()), free) or step.dice.draw(free, f"{label}, random zone for {seat}")
            for seat in state.houses
        }
        clash = step.dice.roll_off(list(picks), f"{label}, clash") if len(set(picks.values())) == 1 else None
        step.tell(events.DraftRound(picks, tuple(seat for seat in picks if seat not in rankings), clash))
        for seat in [clash.winner] if clash else picks:
            holdings.take(state, seat, picks[seat], step)
        if not rankings and len(reach.free_zones(state.holders)) > 1:
            return False
    for zone in free:
        roll_off = step.dice.roll_off(list(state.houses), "last zone")
        step.tell(events.LastZone(zone, roll_off))
        holdings.take(state, roll_off.winner, zone, step)
    return True


def choose_seats(state: State, orders: Sheets, step: Step[WardenBook]) -> bool:
    """Seats everyone whose list lasts, and then the silent at random. True once all are seated."""
    rankings, label = _rankings(orders), f"seats {state.phase}"
    while wanted := _first_choices(state, rankings, step.book):
        while wanted:
            rivals = _clashing(next(iter(wanted)), wanted, step.book)
            zones = {seat: wanted.pop(seat) for seat in rivals}
            if len(rivals) > 1:
                roll_off = step.dice.roll_off(rivals, f"{label}, clash")
                step.tell(events.SeatsClashed(zones, roll_off))
                rivals = list(roll_off.ranking)
            lost: set[str] = set()
            for seat in rivals:
                rankings[seat] = tuple(zone for zone in rankings[seat] if zone != zones[seat])
                if zones[seat] not in lost:
                    _sit(state, seat, zones[seat], step)
                    lost |= step.book.board.borders[zones[seat]] | {zones[seat]}
    for seat, house in state.houses.items():
        if not house.seat and seat not in rankings:
            zone = step.dice.draw(reach.open_seats(step.book, state.holders), f"{label}, random Seat for {seat}")
            _sit(state, seat, zone, step, at_random=True)
    return all(house.seat for house in state.houses.values())


def _first_choices(state: State, rankings: dict[str, tuple[str, ...]], book: WardenBook) -> dict[str, str]:
    among = reach.open_seats(book, state.holders)
    unseated = (seat for seat, house in state.houses.items() if not house.seat)
    return {seat: zone for seat in unseated if (zone := _top(rankings.get(seat, ()), among))}


def _clashing(first: str, wanted: dict[str, str], book: WardenBook) -> list[str]:
    def rivals(seat: str) -> list[str]:
        too_near = book.board.borders[wanted[seat]] | {wanted[seat]}
        return [other for other, zone in wanted.items() if zone in too_near]

    return connected(first, rivals, wanted)


def _sit(state: State, seat: str, zone: str, step: Step[WardenBook], *, at_random: bool = False) -> None:
    state.houses[seat].seat = zone
    step.tell(events.Seated(seat, zone, at_random))
    holdings.take(state, seat, zone, step)
