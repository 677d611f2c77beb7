"""The battle round: the Watch takes its due, then every harbour is fought for, then every territory."""

from engine.board.picture import Move
from engine.protocol import Step
from engine.rulesets.throne import combat, events, holdings, voyages
from engine.rulesets.throne.army import NOBODY, TROOPS, Army
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Illegal
from engine.rulesets.throne.fields import OPEN_SEA
from engine.rulesets.throne.state import Fleet, Realm, State


def disputed_harbours(realm: Realm) -> list[str]:
    return [port for port, fleets in realm.fleets.items() if len(fleets) > 1 and port != OPEN_SEA]


def battle_round(state: State, step: Step[ThroneBook]) -> None:
    realm = state.realm
    harbours = disputed_harbours(realm)
    if not harbours and not realm.invaders:
        return
    step.tell(events.BattlesBegan(tuple(harbours), tuple(realm.invaders)))
    fighting = {fleet.seat for port in harbours for fleet in realm.fleets[port]}
    fighting |= {seat for place, invader in realm.invaders.items() for seat in (invader.seat, realm.holders[place])}
    paid = _pay_the_watch(state, fighting, step)
    for port in harbours:
        _fight_for_harbour(state, port, step)
    # A landing may bring a battle to someone who had none.
    _pay_the_watch(state, {realm.holders[place] for place in realm.invaders} - paid, step)
    for place in list(realm.invaders):
        _fight_for_territory(state, place, step)


def _pay_the_watch(state: State, fighting: set[str], step: Step[ThroneBook]) -> set[str]:
    for castle, sigil in step.book.sigils.items():
        if sigil.watch and (seat := state.realm.holders.get(castle)) and seat in fighting:
            _send_to_the_wall(state, seat, sigil.watch, step)
    return fighting


def _send_to_the_wall(state: State, seat: str, due: int, step: Step[ThroneBook]) -> None:
    realm, wishes, raven = state.realm, state.secrets[seat], step.book.data.raven
    stacks = {at: army for at, army in realm.armies.items() if army.troops and holdings.is_secure(realm, seat, at)}
    if not stacks:
        step.tell(events.WatchPaid(seat, None, NOBODY, None, False))
        return
    place = wishes.watch_from if wishes.watch_from in stacks else max(stacks, key=lambda at: stacks[at].troops)
    sent = stacks[place].cheapest(due, sorted(TROOPS, key=lambda unit: unit != wishes.watch_unit))
    realm.station(place, stacks[place] - sent)
    earned = sent.troops == due and not state.raven
    roll = step.dice.roll(raven.die, f"round {realm.round}, the Raven") if earned else None
    if won := bool(roll and roll >= raven.wins_on):
        state.raven = seat
    step.tell(events.WatchPaid(seat, place, sent, roll, won))


def _fight(
    state: State, place: str, seats: tuple[str, str], before: tuple[Army, Army], step: Step[ThroneBook], *, afloat: bool
) -> tuple[Army, Army]:
    """To the last troop, since there is no retreat."""
    bonuses = dict.fromkeys(step.book.data.bonuses, 0) if afloat else step.book.data.bonuses
    ties = not afloat and holdings.defender_wins_ties(step.book, state.realm, place)
    invader, defender = (combat.marching_order(bonuses, state.secrets[seat].front) for seat in seats)
    labels = [f"round {state.realm.round}, {place}{' harbour' * afloat}, {seat}" for seat in seats]

    def roll(side: int) -> int:
        return step.dice.roll(combat.DIE, labels[side])

    armies, exchanges = before, []
    while armies[0].troops and armies[1].troops:
        armies, dice = combat.exchange(armies, (invader, defender), bonuses, ties, roll)
        exchanges.append(dice)
    step.tell(events.Fought(place, afloat, seats, before, armies, ties, tuple(exchanges)))
    state.moves.append(Move(seats[0], None, place, "battle"))
    return armies


def _fight_for_harbour(state: State, port: str, step: Step[ThroneBook]) -> None:
    realm = state.realm
    defender, invader = realm.fleets.pop(port)
    before = Army(invader.ships), Army(defender.ships)
    after = _fight(state, port, (invader.seat, defender.seat), before, step, afloat=True)
    for fleet, left in zip((invader, defender), after, strict=True):
        afloat = Fleet(fleet.seat, left.troops, voyages.stow(step.book, fleet.cargo, left.troops))
        realm.moor(port, afloat)
        if sunk := fleet.cargo - afloat.cargo:
            step.tell(events.CargoSank(fleet.seat, port, sunk))
        if fleet.landing and afloat.cargo:
            try:
                step.tell(events.CameAshore(fleet.seat, port, voyages.put_ashore(step.book, realm, port, afloat)))
            except Illegal:
                step.tell(events.CameAshore(fleet.seat, port, None))


def _fight_for_territory(state: State, place: str, step: Step[ThroneBook]) -> None:
    realm = state.realm
    invader = realm.invaders.pop(place)
    seats, before = (invader.seat, realm.holders[place]), (invader.army, realm.armies[place])
    invaders, defenders = _fight(state, place, seats, before, step, afloat=False)
    if invaders:
        realm.hand_over(place, invader.seat, invaders)
    else:
        realm.station(place, defenders)
