"""The optional event deck: one card between rounds, and none again until all have been drawn."""

from engine.protocol import Step
from engine.rulesets.throne import holdings
from engine.rulesets.throne.army import NOBODY, Army
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.events import EventDrawn
from engine.rulesets.throne.state import Realm, State


def draw(state: State, step: Step[ThroneBook]) -> None:
    book, realm = step.book, state.realm
    if len(state.events_drawn) == len(book.data.events):
        state.events_drawn = ()
    deck = [name for name in book.data.events if name not in state.events_drawn]
    realm.event = name = step.dice.draw(deck, f"round {realm.round}, event")
    state.events_drawn += (name,)

    card, crowns = book.data.events[name], {seat: holdings.crowns(book, realm, seat) for seat in state.order}
    poorest = tuple(seat for seat in state.order if card.alms and crowns[seat] == min(crowns.values()))
    for seat in state.order:
        realm.stags[seat] = max(0, realm.stags[seat] + card.stags + card.alms * (seat in poorest))
    for castle in book.great_castles:
        if castle in realm.holders:
            realm.station(castle, realm.armies.get(castle, NOBODY) + Army(card.levy))
    step.tell(EventDrawn(name, card, poorest, _plague(realm, card.plague) if card.plague else {}))


def _plague(realm: Realm, one_in: int) -> dict[str, Army]:
    dead = {
        place: army.cheapest(army.troops // one_in) for place, army in realm.armies.items() if army.troops >= one_in
    }
    for place, army in dead.items():
        realm.station(place, realm.armies[place] - army)
    return dead
