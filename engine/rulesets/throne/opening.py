"""Capitals and seats, before the first round."""

from msgspec.structs import replace

from engine.protocol import Sheets, Step
from engine.rulesets.throne import events
from engine.rulesets.throne.army import Army
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.orders import Capital
from engine.rulesets.throne.state import State


def choose_capitals(state: State, orders: Sheets, step: Step[ThroneBook]) -> None:
    """Everyone reaches for their best free choice at once. Whoever has no choice left gets one at random."""
    rankings = {
        seat: order.castles for seat in state.order for order in orders.get(seat, ()) if isinstance(order, Capital)
    }
    while suitors := _suitors(state, rankings):
        for castle, seats in suitors.items():
            roll_off = step.dice.roll_off(seats, f"clash for {castle}")
            if len(seats) > 1:
                step.tell(events.CapitalsClashed(castle, roll_off))
            _settle(state, roll_off.winner, castle, step, at_random=False)
    for seat in state.order:
        if not state.houses[seat].capital:
            free = [castle for castle in step.book.capitals if castle not in state.realm.holders]
            _settle(state, seat, step.dice.draw(free, f"random capital for {seat}"), step, at_random=True)


def _suitors(state: State, rankings: dict[str, tuple[str, ...]]) -> dict[str, list[str]]:
    suitors: dict[str, list[str]] = {}
    for seat, ranking in rankings.items():
        free = [castle for castle in ranking if castle not in state.realm.holders]
        if free and not state.houses[seat].capital:
            suitors.setdefault(free[0], []).append(seat)
    return suitors


def _settle(state: State, seat: str, castle: str, step: Step[ThroneBook], *, at_random: bool) -> None:
    state.houses[seat] = replace(state.houses[seat], capital=castle)
    state.realm.hand_over(castle, seat, Army(step.book.data.starting_footmen))
    step.tell(events.CapitalTaken(seat, castle, at_random))


def draw_seats(state: State, step: Step[ThroneBook]) -> None:
    waiting = list(state.order)
    seated: list[str] = []
    while len(waiting) > 1:
        seated.append(step.dice.draw(waiting, f"seat {len(seated) + 1}"))
        waiting.remove(seated[-1])
    state.order = (*seated, *waiting)
    step.tell(events.Seated(state.order))
