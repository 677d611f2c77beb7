"""Zones changing hands, and what follows: boons, alarms, fallen Seats and the end."""

from engine.events import only
from engine.protocol import Ending, Step
from engine.rulesets.warden import armies, events
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.orders import Claim
from engine.rulesets.warden.state import Reward, State


def take(state: State, seat: str, zone: str, step: Step[WardenBook]) -> None:
    state.holders[zone] = seat
    _grant_boon(state, seat, zone, step)
    for rival, house in state.houses.items():
        if rival == seat or house.out or not house.seat:
            continue
        if zone == house.seat:
            _seat_falls(state, rival, seat, step)
        elif zone in step.book.board.borders[house.seat] and isinstance(plan(step, rival), Claim):
            stop_plan(rival, "threat", step)


def empty(state: State, zone: str, step: Step[WardenBook]) -> None:
    state.holders[zone] = None
    for seat, house in state.houses.items():
        if zone == house.seat and not house.out:
            stop_plan(seat, "seat", step)


def plan(step: Step[WardenBook], seat: str) -> object:
    return next(iter(step.on_file.get(seat, ())), None)


def stop_plan(seat: str, why: str, step: Step[WardenBook]) -> None:
    """Takes an order written ahead off the file, so that the player is asked again."""
    for order in step.on_file.pop(seat, ()):
        step.tell(events.PlanStopped(str(order), why), only(seat))


def _grant_boon(state: State, seat: str, zone: str, step: Step[WardenBook]) -> None:
    boon = step.book.boons.get(zone)
    if not boon or not boon.roll:
        return
    house, source = state.houses[seat], f"{zone}, turn {state.turn}"
    step.tell(events.BoonGranted(seat, zone, boon.roll))
    if boon.roll in step.book.faction(house.faction).tables:
        armies.roll_on_table(house, seat, boon.roll, source, step)
    else:
        house.rewards += (Reward(source, table=boon.roll),)


def _seat_falls(state: State, loser: str, victor: str, step: Step[WardenBook]) -> None:
    state.houses[loser].out = True
    step.on_file.pop(loser, None)
    if sum(not house.out for house in state.houses.values()) == 1:
        crown(state, victor, "seat", step)
        return
    for zone, holder in state.holders.items():
        if holder == loser:
            state.holders[zone] = None
    step.tell(events.Eliminated(loser, victor))


def crown(state: State, seat: str, ending: str, step: Step[WardenBook]) -> None:
    state.ending = Ending(ending, (seat,))
    state.stage = "over"
    step.on_file.clear()
    step.tell(events.Crowned(seat, ending))


def qualify(state: State, step: Step[WardenBook]) -> None:
    """The first to the target has the chance alone, until a deciding battle is fought and not won."""
    if any(house.qualified and not house.out for house in state.houses.values()) and not state.decider_missed:
        return
    for seat, house in state.houses.items():
        if house.points >= step.book.scoring.target and not (house.qualified or house.out):
            house.qualified = True
            step.tell(events.Qualified(seat, house.points))
