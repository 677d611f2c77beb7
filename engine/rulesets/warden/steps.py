"""The campaign from start to end: which rule each input goes to, and where that leaves things."""

from engine.battles.battle import Verdict
from engine.battles.orders import BattleOrder
from engine.protocol import Act, Close, Delay, Input, Ring, Sheets, Standing, Step
from engine.rulesets.warden import armies, battle, opening, turns
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.state import House, State


def setup(step: Step[WardenBook]) -> State:
    book, factions = step.book, step.book.names["faction"]
    houses = {
        player.name: House(factions.exact(player.faction or "") or player.faction, player.commander, player.starter)
        for player in book.players
    }
    return State(houses, dict.fromkeys(book.board.zones), "seats" if book.marching else "draft")


def step(state: State, input: Input, step: Step[WardenBook]) -> None:
    match input:
        case Close(orders=orders):
            _close(state, orders, step)
        case Act(order=BattleOrder()) | Ring() | Delay() if state.battle:
            _after_battle(state, battle.umpire(state, step).take(input), step)
        case Act(order=order):
            armies.obey(state, input.sender.name or "", order, step)


def _close(state: State, orders: Sheets, step: Step[WardenBook]) -> None:
    state.moves = []
    if state.stage == "turn":
        step.on_file.update({seat: list(sheet) for seat, sheet in orders.items()})
        turns.play(state, step)
    elif (opening.draft if state.stage == "draft" else opening.choose_seats)(state, orders, step):
        turns.roll_for_order(state, step)
    state.phase += 1


def _after_battle(state: State, verdict: Verdict | None, step: Step[WardenBook]) -> None:
    if verdict:
        state.moves = [move for move in state.moves[-1:] if move.kind == "battle"]
        battle.decide(state, verdict, step)
        turns.next_turn(state, step)
        turns.stop_overtaken_plan(state, step)
        state.phase += 1


def standing(state: State) -> Standing:
    phase, out = state.phase, tuple(seat for seat, house in state.houses.items() if house.out)
    if state.ending:
        return Standing.ended(phase, state.ending)
    if state.battle:
        return state.battle.standing(phase, state.turn, out)
    if state.stage == "turn":
        return Standing(phase, f"Turn {state.turn}", (state.active,), out=out)
    awaited = tuple(seat for seat, house in state.houses.items() if not house.seat)
    title = "The draft" if state.stage == "draft" else "Choosing Seats"
    return Standing(phase, title if phase == 1 else f"{title}, part {phase}", awaited)
