"""Plunder, and every way in which the campaign ends."""

from engine.protocol import Ending, Step
from engine.rulesets.saga import events, field
from engine.rulesets.saga.book import CASTLE, SHIP, SagaBook
from engine.rulesets.saga.state import State


def _end(state: State, name: str, winner: str | None, step: Step[SagaBook]) -> None:
    state.ending = Ending(name, (winner,) if winner else ())
    step.tell(events.Ended(name, state.ending.winners))


def judge_armies(state: State, step: Step[SagaBook]) -> None:
    book = step.book
    raid_over = sum(army.points for army in state.of(book.viking).values()) < book.data.armies.least
    no_normans = not state.of(book.norman)
    if state.ending or not (raid_over or no_normans):
        return
    if raid_over and no_normans:
        _end(state, "both spent", None, step)
    else:
        _end(state, *(("vikings broken", book.norman) if raid_over else ("normans destroyed", book.viking)), step)


def hangs_on_battle(state: State, book: SagaBook) -> bool:
    """Whether the open battle might end the campaign, for all that both players know. The answer is published."""
    assert state.clash
    least, fighting = book.data.armies.least, state.clash.armies.values()
    others = [army for army in state.armies.values() if army.name not in fighting]
    vikings = (army.seen for army in others if army.seat == book.viking)
    sure = sum(max(1, seen.fielded - seen.lost) if seen else least for seen in vikings)
    return sure < least or not any(army.seat == book.norman for army in others)


def plunder(state: State, step: Step[SagaBook]) -> None:
    """It takes a fit army a whole turn in one place, with no battle."""
    book = step.book
    guarded = SHIP in state.stirred or any(field.is_fit(book, army) for army in state.at(state.ship))
    for army in state.armies.values():
        if army.name in state.stirred or not field.is_fit(book, army):
            continue
        if army.seat == book.viking:
            place = CASTLE if army.at == book.castle else book.sites.get(army.at)
        else:
            place = SHIP if state.ship in book.grid.neighbours[army.at] and not guarded else None
        if place and place not in state.plundered:
            state.plundered += (place,)
            state.eventful = True
            step.tell(events.Plundered(army.name, place))


def judge_turn(state: State, step: Step[SagaBook]) -> None:
    """A base outranks the villages."""
    book, plundered = step.book, state.plundered
    if CASTLE in plundered and SHIP in plundered:
        _end(state, "both bases", None, step)
    elif CASTLE in plundered:
        _end(state, "castle plundered", book.viking, step)
    elif SHIP in plundered:
        _end(state, "ship plundered", book.norman, step)
    elif len(plundered) == len(book.villages):
        _end(state, "villages plundered", book.viking, step)
    elif state.turn >= book.options.turns:
        _end(state, "time", book.viking if len(plundered) >= book.data.ending.villages else book.norman, step)
