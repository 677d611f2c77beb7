"""The campaign from start to end: a round is three cards each in seat order, the battles, and the reckoning."""

from functools import partial

from msgspec.structs import replace

from engine.board.picture import Move
from engine.events import only
from engine.protocol import Close, Input, Sheets, Standing, Step
from engine.rulesets.throne import actions, battles, combat, events, fortune, hand, holdings, opening, reckoning
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command
from engine.rulesets.throne.fields import OPEN_SEA
from engine.rulesets.throne.orders import Action, Cards, Front, Watch
from engine.rulesets.throne.state import House, Realm, Secrets, State


def setup(step: Step[ThroneBook]) -> State:
    seats, data = step.book.seats, step.book.data
    return State(
        houses=dict.fromkeys(seats, House(data.deck, data.lives)),
        secrets=dict.fromkeys(seats, Secrets()),
        realm=Realm(stags=dict.fromkeys(seats, data.starting_stags)),
        order=seats,
    )


def step(state: State, input: Input, step: Step[ThroneBook]) -> None:
    if not isinstance(input, Close):
        return
    written = {seat: actions.by_number(input.orders.get(seat, ())) for seat in state.order}
    _note_standing_orders(state, input.orders)
    if state.stage == "capitals":
        opening.choose_capitals(state, input.orders, step)
        opening.draw_seats(state, step)
        _begin_round(state, step)
    elif state.stage == "lock":
        _lock_cards(state, input.orders, written)
        step.tell(events.CardsLocked())
        state.stage = "card"
    elif state.stage == "card":
        _flip_cards(state, written, step)
    else:
        _lock_cards(state, input.orders, written)
        for _ in actions.NUMBERS:
            _flip_cards(state, written, step)
    if state.card > hand.A_ROUND:
        battles.battle_round(state, step)
        reckoning.reckon(state, step)
        _end_round(state, step)
    state.phase += 1
    state.title = _title(state, step.book)


def _note_standing_orders(state: State, orders: Sheets) -> None:
    for seat in state.order:
        for order in orders.get(seat, ()):
            if isinstance(order, Front):
                state.secrets[seat] = replace(state.secrets[seat], front=order.units)
            elif isinstance(order, Watch):
                state.secrets[seat] = replace(state.secrets[seat], watch_unit=order.unit, watch_from=order.territory)


def _lock_cards(state: State, orders: Sheets, written: dict[str, dict[int, Action]]) -> None:
    for seat in state.order:
        named = next((order.cards for order in orders.get(seat, ()) if isinstance(order, Cards)), None)
        held, wanted = state.houses[seat].hand, written[seat]
        # A mail that is partly refused can leave actions on file that no three cards play. The last gives way.
        while not (cards := named or actions.cards_for(held, wanted)):
            wanted = {number: action for number, action in wanted.items() if number < max(wanted)}
        state.secrets[seat] = replace(state.secrets[seat], locked=cards)


def _flip_cards(state: State, written: dict[str, dict[int, Action]], step: Step[ThroneBook]) -> None:
    realm, number = state.realm, state.card
    if number == 1:
        state.moves = []
    step.tell(events.CardsFlipped(realm.round, number, state.order))
    for seat in state.order:
        card, house = state.secrets[seat].locked[number - 1], state.houses[seat]
        state.houses[seat] = replace(house, hand=hand.without(house.hand, card) or step.book.data.deck)
        action = written[seat].get(number) or actions.default(card)
        if not action.fits(card):
            step.tell(events.FellShort(str(action), ("You had no card left to play it with.",), False), only(seat))
            action = actions.default(card)
        sea_die = partial(step.dice.roll, combat.DIE, f"round {realm.round}, card {number}, {seat} on a sea route")
        outcome = actions.play(Command(step.book, realm, seat, sea_die), action)
        step.tell(events.Played(seat, card, outcome.deed))
        if outcome.failures or outcome.shortfalls:
            step.tell(events.FellShort(str(action), outcome.reasons, outcome.fell_back), only(seat))
        state.moves += _arrows(seat, outcome.deed)
    state.card += 1


def _arrows(seat: str, deed: events.Deed | None) -> list[Move]:
    if isinstance(deed, events.Marched):
        return [Move(seat, deed.origin, arrival.place) for arrival in deed.arrivals]
    if isinstance(deed, events.Sailed) and OPEN_SEA not in (deed.origin, deed.target):
        return [Move(seat, deed.origin, deed.target, "sail")]
    return []


def _end_round(state: State, step: Step[ThroneBook]) -> None:
    book, realm = step.book, state.realm
    if state.ending:
        state.stage = "over"
        return
    if realm.next_first in state.order:
        at = state.order.index(realm.next_first)
        state.order = state.order[at:] + state.order[:at]
    before = holdings.season(book, realm)
    realm.round, realm.next_first = realm.round + 1, None
    if (season := holdings.season(book, realm)) != before:
        step.tell(events.SeasonTurned(season.name, season.sea_risk, season.tax_divisor))
    if book.options.events and book.data.events:
        fortune.draw(state, step)
    _begin_round(state, step)


def _begin_round(state: State, step: Step[ThroneBook]) -> None:
    state.stage, state.card = "lock" if step.book.options.pace == "card" else "round", 1
    state.secrets = {seat: replace(secrets, locked=()) for seat, secrets in state.secrets.items()}


def _title(state: State, book: ThroneBook) -> str:
    if state.ending:
        return "The end"
    part = {"lock": ": the cards", "card": f": card {state.card}"}.get(state.stage, "")
    return f"{holdings.season(book, state.realm).name}, round {state.realm.round}{part}"


def standing(state: State) -> Standing:
    out = tuple(seat for seat, house in state.houses.items() if house.out)
    if state.ending:
        return Standing(state.phase, state.title, out=out, timed=False, ending=state.ending)
    return Standing(state.phase, state.title, state.order, out=out)
