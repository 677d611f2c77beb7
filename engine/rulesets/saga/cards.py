"""Bonus cards."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.events import NOBODY, only
from engine.protocol import Step
from engine.rulesets.saga import events
from engine.rulesets.saga.book import NO_CARD, TABLE_CARDS, SagaBook
from engine.rulesets.saga.orders import Play
from engine.rulesets.saga.state import Army, State


def draw(state: State, seat: str, battle: str, step: Step[SagaBook]) -> None:
    if state.deck:
        card = step.dice.draw(state.deck, f"{battle} card")
        step.tell(events.DeckCut(), NOBODY)
        state.deck.remove(card)
        state.hands[seat] += (card,)
        step.tell(events.CardDrawn(seat, None))
        step.tell(events.CardDrawn(seat, card), only(seat))


def give(state: State, seat: str, order: Play, step: Step[SagaBook]) -> None:
    army = state.of(seat)[order.army]
    army.card = None if order.card == NO_CARD else order.card
    step.tell(events.CardGiven(army.name, army.card), only(seat))
    if state.battle and not state.battle.reports:
        bring_to_table(state, step)


def spend(state: State, army: Army, wanted: Collection[str], step: Step[SagaBook]) -> str | None:
    """The army's card, if it is one of those wanted and the army has spent none this turn."""
    card = army.card
    if card is None or card not in wanted or army.name in state.carded:
        return None
    hand = list(state.hands[army.seat])
    hand.remove(card)
    state.hands[army.seat], army.card = tuple(hand), None
    state.carded.append(army.name)
    step.tell(events.CardSpent(army.name, card), alert=only(*step.book.seats))
    return card


def bring_to_table(state: State, step: Step[SagaBook]) -> None:
    assert state.clash
    for seat, name in state.clash.armies.items():
        if card := spend(state, state.armies[name], TABLE_CARDS, step):
            state.clash = replace(state.clash, cards=state.clash.cards | {seat: card})
