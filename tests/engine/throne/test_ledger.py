"""Pieces and stags appear and vanish only as an event says, and by the book's numbers."""

from collections import Counter

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.playout import Playout, bot_book
from engine.rulesets.throne import THRONE, events


def pieces(seat, army):
    return Counter({(seat, unit): number for unit, number in msgspec.structs.asdict(army).items()} if army else {})


def census(realm):
    found = Counter({(seat, "stags"): stags for seat, stags in realm.stags.items()})
    for place, army in realm.armies.items():
        found += pieces(realm.holders[place], army)
    for invader in realm.invaders.values():
        found += pieces(invader.seat, invader.army)
    for fleet in (fleet for fleets in realm.fleets.values() for fleet in fleets):
        found += pieces(fleet.seat, fleet.cargo) + Counter({(fleet.seat, "ships"): fleet.ships})
    return +found


def account(ledger, event, book):
    match event:
        case events.CapitalTaken(seat=seat):
            ledger[seat, "footmen"] += 10
        case events.Played(seat=seat, deed=events.Taxed() as taxed):
            ledger.update({(seat, "stags"): taxed.stags, (seat, "knights"): sum(taxed.knights.values())})
        case events.Played(seat=seat, deed=events.Spent() as spent):
            ledger.update({(seat, "stags"): -spent.stags, (seat, "knights"): sum(spent.knights.values())})
            ledger.update(
                sum((Counter({(seat, b.item): b.number}) for b in spent.bought if b.item != "castles"), Counter())
            )
            ships = sum(each.number for each in spent.bought if each.item == "ships")
            at_list_price = sum(each.number * book.data.prices[each.item] for each in spent.bought)
            assert at_list_price - spent.stags in (0, 2 * ships, 5 * ships)
        case events.Played(seat=seat, deed=events.Marched(arrivals=arrivals)):
            for arrival in arrivals:
                ledger.subtract(pieces(seat, arrival.drowned) + Counter({(arrival.rival, "siege"): arrival.wrecked}))
        case events.Played(deed=events.Sailed(arrival=arrival) | events.Landed(arrival=arrival)) if arrival:
            ledger[arrival.rival, "siege"] -= arrival.wrecked
        case events.CameAshore(arrival=arrival) if arrival:
            ledger[arrival.rival, "siege"] -= arrival.wrecked
        case events.WatchPaid(seat=seat, army=army) | events.CargoSank(seat=seat, army=army):
            ledger.subtract(pieces(seat, army))
        case events.Fought():
            for side, seat in enumerate(event.seats):
                dead = Counter(die.unit for dice in event.exchanges for die in dice[side] if die.lost)
                if not event.after[side]:
                    dead["siege"] = event.before[side].siege
                ledger.subtract({(seat, "ships" if event.harbour else unit): n for unit, n in dead.items() if n})
        case events.Eliminated(seat=seat):
            for key in [key for key in ledger if key[0] == seat]:
                del ledger[key]


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.integers(4, 12), st.sampled_from(["round", "card"]), st.booleans())
def test_nothing_comes_or_goes_but_by_a_rule(seed, players, pace, open_castles):
    book = bot_book(THRONE, players, {"pace": pace, "open_castles": open_castles})
    playout = Playout(THRONE, book, str(seed))
    realm = playout.game.state.realm
    ledger = census(realm)
    for _, step in playout.steps():
        for told in step.told:
            account(ledger, told.event, book)
        assert census(realm) == ledger
        assert min(realm.stags.values()) >= 0


def test_bots_expand_lay_siege_sail_and_build():
    deeds = []
    for seed in "ab":
        steps = Playout(THRONE, bot_book(THRONE, 6, {}), seed).steps()
        deeds += [told.event.deed for _, step in steps for told in step.told if isinstance(told.event, events.Played)]
    bought = {each.item for deed in deeds if isinstance(deed, events.Spent) for each in deed.bought}
    assert bought >= {"knights", "siege", "ships", "castles"}
    assert {type(deed) for deed in deeds} >= {events.Marched, events.Sailed, events.Taxed}
