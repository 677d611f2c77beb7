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
    while state.stage == "turn" and _follow_plan(state, step):
        next_turn(state, step)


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


def _follow_plan(state: State, step: Step[WardenBook]) -> bool:
    """False if there is no order, or it has been overtaken: the player is then asked, and loses no turn."""
    seat, book = state.active, step.book
    match holdings.plan(step, seat):
        case Claim(zones=zones) if zones[0] in reach.claimable(book, state.holders, seat, state.houses[seat]):
            step.on_file[seat] = [Claim(zones[1:])] if zones[1:] else []
            _claim(state, zones[0], step)
        case Attack() as order if target := _target(state, order, step):
            del step.on_file[seat]
            battle.call(state, seat, target, step)
            if verdict := battle.umpire(state, step).open():
                battle.decide(state, verdict, step)
        case _:
            holdings.stop_plan(seat, "gone", step)
            return False
    state.passes = 0
    return True


def _target(state: State, order: Attack, step: Step[WardenBook]) -> str | None:
    targets = reach.targets(step.book, state.holders, state.active, state.houses)
    if order.target in targets:
        return order.target
    if order.fallback and order.fallback in targets:
        step.tell(events.FellBack(order.target, order.fallback), only(state.active))
        return order.fallback
    return None


def _claim(state: State, zone: str, step: Step[WardenBook]) -> None:
    seat, points = state.active, step.book.scoring.claim
    held = [place for place, holder in state.holders.items() if holder == seat]
    state.moves.append(Move(seat, reach.origin(step.book, held, zone), zone))
    state.houses[seat].points += points
    step.tell(events.ZoneClaimed(seat, zone, points))
    holdings.take(state, seat, zone, step)
    if not state.ending:
        holdings.qualify(state, step)
