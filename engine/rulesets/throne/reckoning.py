"""After the battles: who is out, whether anyone has won, and what Harrenhal and Winter have to say."""

from typing import Literal

from msgspec.structs import replace

from engine.protocol import Ending, Step
from engine.rulesets.throne import events, holdings
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.state import Fleet, House, Realm, State


def reckon(state: State, step: Step[ThroneBook]) -> None:
    for rule in (_fall_of_houses, _count_crowns, _last_survivor, _curse, _last_survivor, _the_others):
        if not state.ending:
            rule(state, step)


def _fall_of_houses(state: State, step: Step[ThroneBook]) -> None:
    standing = {state.realm.holders.get(castle) for castle in step.book.great_castles}
    for seat in state.order:
        if seat not in standing:
            _eliminate(state, seat, "castles", step)


def _count_crowns(state: State, step: Step[ThroneBook]) -> None:
    book, realm = step.book, state.realm
    claims = {
        seat: (crowns, len(holdings.castles(book, realm, seat)))
        for seat in state.order
        if (crowns := holdings.crowns(book, realm, seat)) >= book.data.crowns_to_win
    }
    best = tuple(seat for seat, claim in claims.items() if claim == max(claims.values()))
    if len(best) == 1:
        _end(state, "crowns", best[0], step)
    elif best:
        step.tell(events.CrownsTied(best, claims[best[0]][0]))


def _last_survivor(state: State, step: Step[ThroneBook]) -> None:
    if len(state.order) == 1:
        _end(state, "last survivor", state.order[0], step)


def has_second_heir(book: ThroneBook, realm: Realm, seat: str, house: House) -> bool:
    held = holdings.sigils(book, realm, seat).values()
    return not house.second_heir_lost and any(sigil.second_heir for sigil in held)


def _curse(state: State, step: Step[ThroneBook]) -> None:
    for castle, sigil in step.book.sigils.items():
        if not (sigil.curse_die and (seat := state.realm.holders.get(castle))):
            continue
        house, roll = state.houses[seat], step.dice.roll(sigil.curse_die, f"round {state.realm.round}, {castle}")
        if roll > 1:
            step.tell(events.CurseRolled(seat, castle, roll, None))
        elif has_second_heir(step.book, state.realm, seat, house):
            state.houses[seat] = replace(house, second_heir_lost=True)
            step.tell(events.CurseRolled(seat, castle, roll, "second heir"))
        else:
            state.houses[seat] = replace(house, lives=house.lives - 1)
            step.tell(events.CurseRolled(seat, castle, roll, "Heir" if house.lives > 1 else "King"))
            if house.lives == 1:
                _eliminate(state, seat, "lives", step)


def _the_others(state: State, step: Step[ThroneBook]) -> None:
    if state.realm.round == len(step.book.calendar):
        _end(state, "raven" if state.raven else "the Others", state.raven, step)


def _eliminate(state: State, seat: str, cause: Literal["castles", "lives"], step: Step[ThroneBook]) -> None:
    realm = state.realm
    step.tell(events.Eliminated(seat, cause, state.raven == seat))
    for place in holdings.lands(realm, seat):
        del realm.holders[place]
        realm.armies.pop(place, None)
    for port in list(realm.fleets):
        realm.moor(port, Fleet(seat, 0))
    realm.stags[seat] = 0
    state.houses[seat] = replace(state.houses[seat], out=True)
    state.order = tuple(other for other in state.order if other != seat)
    if state.raven == seat:
        state.raven = None


def _end(
    state: State,
    how: Literal["crowns", "last survivor", "raven", "the Others"],
    winner: str | None,
    step: Step[ThroneBook],
) -> None:
    state.ending = Ending(how, (winner,) if winner else ())
    step.tell(events.Ended(how, winner, holdings.crowns(step.book, state.realm, winner) if winner else 0))
