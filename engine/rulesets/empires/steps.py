"""The campaign from start to end: which rule each input goes to, and where that leaves things."""

from datetime import timedelta
from itertools import groupby

import msgspec

from engine.battles.battle import Battle, frozen
from engine.battles.orders import BattleOrder
from engine.protocol import Act, Close, Delay, Input, Ring, Standing, Step, Timer
from engine.rulesets.empires import battle, challenges, conquest, draft, events, marches, opening, refusals, rosters
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.orders import Accept, Assault, Decline, Forfeit, RosterOrder
from engine.rulesets.empires.state import State

WINDOW = "window"
_TITLES = {"events": "events", "moves": "moves and challenges", "battles": "battles"}


def step(state: State, input: Input, step: Step[EmpiresBook]) -> None:
    before = state.turn, state.stage
    match input:
        case Close():
            _close(state, input, step)
        case Ring(timer=name) if name == WINDOW:
            _end_turn(state, step)
        case Ring(timer=name) | Act(order=BattleOrder(battle=name)):
            _hear(state, state.battles[name], input, step)
        case Act(sender=sender, order=Assault() as order):
            conquest.order_assault(state, sender.name or "", order, step)
        case Act(sender=sender, order=RosterOrder() as order):
            rosters.obey(state, sender.name or "", order, step)
        case Delay(by=by):
            state.window = state.window and state.window + by
            for fight in state.battles.values():
                battle.umpire(state, fight, step).take(input)
    if state.stage == "battles" and not _holding_the_window(state, step.book):
        _end_turn(state, step)
    state.phase += (state.turn, state.stage) != before


def _close(state: State, close: Close, step: Step[EmpiresBook]) -> None:
    if state.stage == "homes":
        opening.settle(state, close.orders, step)
        _begin_turn(state, step)
    elif state.stage == "events":
        draft.pick_events(state, close.orders, step)
        state.stage = "moves"
    else:
        state.moves = ()
        marches.march(state, close.orders, step)
        _open_window(state, step)
        conquest.open_battles(state, challenges.pair(state, close.orders, close.away, step), step)


def _hear(state: State, fight: Battle, input: Input, step: Step[EmpiresBook]) -> None:
    match input:
        case Act(order=Decline()):
            refusals.refuse(state, fight, step, silent=False)
        case Ring() if state.stakes[fight.id].forfeit:
            refusals.refuse(state, fight, step, silent=True)
        case Act(sender=sender, order=Forfeit()):
            refusals.call_for_forfeit(state, fight, sender.name or "", step)
        case Act(order=Accept()):
            refusals.accept(state, fight, step)
        case _ if verdict := battle.umpire(state, fight, step).take(input):
            conquest.decide(state, fight, verdict, step)
        case Act(sender=sender) if sender.name == fight.defender or fight.reports or fight.frozen:
            refusals.lift_call(state, fight)


def _begin_turn(state: State, step: Step[EmpiresBook]) -> None:
    """The smallest empire acts first, in every phase of the turn."""
    state.turn, state.stage, state.order = state.turn + 1, "events", ()
    for _, equals in groupby(sorted(state.playing, key=state.size), key=state.size):
        state.order += step.dice.roll_off(list(equals), f"turn {state.turn} order").ranking
    step.tell(events.TurnBegan(state.turn, state.order))


def _is_last_turn(state: State, book: EmpiresBook) -> bool:
    return state.turn == book.options.turns


def _open_window(state: State, step: Step[EmpiresBook]) -> None:
    """The last one is long enough for the dice to decide what goes unplayed, since nothing can carry over from it."""
    timing = step.book.data.battles
    days = sum(msgspec.structs.astuple(timing)) if _is_last_turn(state, step.book) else timing.days_to_play
    state.stage, state.window = "battles", step.now + timedelta(days=days)
    for empire in state.empires.values():
        empire.assaults = ()


def _holding_the_window(state: State, book: EmpiresBook) -> bool:
    return any(stakes.turn == state.turn or _is_last_turn(state, book) for stakes in state.stakes.values())


def _end_turn(state: State, step: Step[EmpiresBook]) -> None:
    state.window = None
    draft.expire(state)
    conquest.drop_stale_plans(state)
    if _is_last_turn(state, step.book):
        conquest.lapse(state, list(state.battles.values()), step)
        conquest.count_hexes(state, step)
        return
    if state.battles:
        step.tell(events.CarriedOver(tuple(state.battles)))
    _begin_turn(state, step)


def standing(state: State) -> Standing:
    out = tuple(seat for seat, empire in state.empires.items() if empire.out)
    if state.ending:
        return Standing.ended(state.phase, state.ending, out)
    fights = state.battles.values()
    timers = [timer for fight in fights for timer in fight.timers]
    return Standing(
        state.phase,
        f"Turn {state.turn}, {_TITLES[state.stage]}" if state.turn else "Home territories",
        awaited=() if state.window else tuple(state.playing),
        at_table=tuple(dict.fromkeys(seat for fight in fights for seat in fight.awaited)),
        frozen=frozen(fights),
        out=out,
        timed=not state.window,
        # The window comes last, so that a forfeit due at the same moment is in the report that it sends.
        timers=(*timers, Timer(WINDOW, state.window)) if state.window else tuple(timers),
    )
