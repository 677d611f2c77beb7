"""Taking turns: a claim, an attack or a pass, and on through any orders written ahead."""

from engine.board.picture import Move
from engine.events import STAFF, Stalled, only
from engine.protocol import Step
from engine.rulesets.warden import battle, events, holdings, reach
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.orders import Attack, Claim
from engine.rulesets.warden.state import State


def roll_for_order(state: State, step: Step[WardenBook]) -> None:
    roll_off = step.dice.roll_off(list(state.houses), "turn order")
    step.tell(events.OrderRolled(roll_off))
    state.order, state.active, state.stage = roll_off.ranking, roll_off.ranking[-1], "turn"
    next_turn(state, step)


def play(state: State, step: Step[WardenBook]) -> None:
    """The active player's turn, and each after it for which an order is waiting."""
    if not isinstance(holdings.plan(step, state.active), Attack | Claim):
        step.on_file.pop(state.active, None)
        _pass(state, step, no_target=False)
        next_turn(state, step)
    while state.stage == "turn" and (destination := _destination(state, step)):
        _follow_plan(state, destination, step)
        next_turn(state, step)
    stop_overtaken_plan(state, step)


def next_turn(state: State, step: Step[WardenBook]) -> None:
    """Hands the turn on, past anyone who is out or has nowhere to go. Nothing moves while a battle is open."""
    if state.stage != "turn":
        return
    at = state.order.index(state.active) + 1
    for seat in state.order[at:] + state.order[:at]:
        if state.houses[seat].out:
            continue
        state.active = seat
        state.turn += 1
        if reach.frontier(step.book, state.holders, seat, state.houses[seat]):
            return
        holdings.stop_plan(seat, "gone", step)
        _pass(state, step, no_target=True)


def _pass(state: State, step: Step[WardenBook], *, no_target: bool) -> None:
    step.tell(events.Passed(state.active, no_target))
    state.passes += 1
    if state.passes >= step.book.data.idle_rounds * sum(not house.out for house in state.houses.values()):
        step.tell(Stalled(state.passes), alert=STAFF)
        state.passes = 0


def _destination(state: State, step: Step[WardenBook]) -> str | None:
    """Where the active player's order on file would take them, as the map stands."""
    seat, book = state.active, step.book
    match holdings.plan(step, seat):
        case Claim(zones=zones):
            wanted, possible = list(zones[:1]), reach.claimable(book, state.holders, seat, state.houses[seat])
        case Attack(target=target, fallback=fallback):
            wanted, possible = [target, fallback or target], reach.targets(book, state.holders, seat, state.houses)
        case _:
            return None
    return next((zone for zone in wanted if zone in possible), None)


def stop_overtaken_plan(state: State, step: Step[WardenBook]) -> None:
    """The player is then asked again, and loses no turn."""
    if state.stage == "turn" and not _destination(state, step):
        holdings.stop_plan(state.active, "gone", step)


def _follow_plan(state: State, destination: str, step: Step[WardenBook]) -> None:
    seat, state.passes = state.active, 0
    match step.on_file.pop(seat)[0]:
        case Claim(zones=zones):
            step.on_file[seat] = [Claim(zones[1:])] if zones[1:] else []
            _claim(state, destination, step)
        case Attack(target=target):
            if destination != target:
                step.tell(events.FellBack(target, destination), only(seat))
            battle.call(state, seat, destination, step)
            if verdict := battle.umpire(state, step).open():
                battle.decide(state, verdict, step)


def _claim(state: State, zone: str, step: Step[WardenBook]) -> None:
    seat, points = state.active, step.book.scoring.claim
    state.moves.append(Move(seat, reach.origin(step.book, state.holders, seat, zone), zone))
    state.houses[seat].points += points
    step.tell(events.ZoneClaimed(seat, zone, points))
    holdings.take(state, seat, zone, step)
    if not state.ending:
        holdings.qualify(state, step)
