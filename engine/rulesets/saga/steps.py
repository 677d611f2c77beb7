"""The campaign from start to end: which rule each input goes to, and where that leaves things."""

from engine.battles.orders import BattleOrder
from engine.board.fields import coordinate
from engine.events import only
from engine.protocol import Act, Close, Delay, Input, Ring, Standing, Step
from engine.rulesets.saga import battle, cards, events, routes, turns
from engine.rulesets.saga.book import SagaBook
from engine.rulesets.saga.orders import Play, Retreat
from engine.rulesets.saga.state import Army, State


def setup(step: Step[SagaBook]) -> State:
    book, ship = step.book, coordinate(step.book.map.ship) or ""
    armies = {
        name: Army(name, seat, letter, routes.base(book, seat, ship))
        for seat, banners in book.banners.items()
        for letter, name in banners.items()
    }
    deck = [card for card, copies in book.data.cards.items() for _ in range(copies)]
    return State(armies, ship, dict.fromkeys(book.seats, ()), {seat: [] for seat in book.seats}, deck)


def step(state: State, input: Input, step: Step[SagaBook]) -> None:
    match input:
        case Close(orders=orders) if state.stage == "muster":
            turns.muster(state, orders, step)
            state.stage, state.phase = "orders", state.phase + 1
        case Close(orders=orders):
            state.trails, state.phase = {}, state.phase + 1
            turns.take_orders(state, orders, step)
            turns.begin_turn(state, step)
            turns.play_on(state, step)
        case Act(order=BattleOrder()) | Ring() | Delay() if state.battle:
            if verdict := battle.umpire(state, step).take(input):
                state.trails, state.phase = {}, state.phase + 1
                battle.decide(state, verdict, step)
                turns.play_on(state, step)
        case Act(sender=sender, order=Play() as order):
            cards.give(state, sender.name or "", order, step)
        case Act(sender=sender, order=Retreat(army=letter, direction=direction)):
            army = state.of(sender.name or "")[letter]
            army.line = direction
            step.tell(events.LineChosen(army.name, direction), only(army.seat))


def standing(state: State) -> Standing:
    if state.ending:
        return Standing.ended(state.phase, state.ending)
    if state.battle:
        return state.battle.standing(state.phase, state.turn)
    return Standing(
        state.phase, "The muster" if state.stage == "muster" else f"Turn {state.turn + 1}", tuple(state.hands)
    )
