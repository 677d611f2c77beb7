"""The muster, and turns: initiative, the moves in order, plunder, and on through quiet ones."""

from engine.events import only
from engine.protocol import Sheets, Step
from engine.rulesets.saga import endings, events, field, marches, routes
from engine.rulesets.saga.book import LETTERS, SHIP, SagaBook
from engine.rulesets.saga.orders import Armies, ArmyOrder, Plan, Regroup, Sail
from engine.rulesets.saga.state import State


def muster(state: State, orders: Sheets, step: Step[SagaBook]) -> None:
    """Silence is public, so its default is drawn in secret."""
    book = step.book
    for seat in book.seats:
        order = next((order for order in orders.get(seat, ()) if isinstance(order, Armies)), None)
        if order:
            shares = dict(order.shares)
        else:
            split = step.dice.draw(book.splits(book.data.armies.total, len(LETTERS)), f"armies of {seat}")
            shares = dict(zip(LETTERS, split, strict=True))
        for letter, army in state.of(seat).items():
            army.points = shares[letter]
        step.tell(events.Mustered(shares, at_random=not order), only(seat))


def take_orders(state: State, orders: Sheets, step: Step[SagaBook]) -> None:
    """New orders go first, as written, and then the routes that carry on."""
    state.turns_run = 0
    for seat in step.book.seats:
        sheet = orders.get(seat, ())
        ordered = {order.army for order in sheet if isinstance(order, ArmyOrder | Sail)}
        old = [plan for plan in state.plans[seat] if plan.army not in ordered]
        state.plans[seat] = [order for order in sheet if isinstance(order, Plan)] + old
        for order in sheet:
            if isinstance(order, Regroup):
                _regroup(state, seat, dict(order.shares), step)
    _tidy_plans(state, step)


def _tidy_plans(state: State, step: Step[SagaBook]) -> None:
    for army in state.armies.values():
        marches.tidy_plan(state, army, step)


def _regroup(state: State, seat: str, shares: dict[str, int], step: Step[SagaBook]) -> None:
    step.tell(events.Regrouped(shares), only(seat))
    for letter, army in state.of(seat).items():
        army.points = shares.get(letter, army.points)
        if not army.points:
            field.destroy(state, army, "disbanded", step)


def begin_turn(state: State, step: Step[SagaBook]) -> None:
    """The winner of the initiative moves everything first. Broken armies go last, and need no order."""
    state.turn, state.turns_run = state.turn + 1, state.turns_run + 1
    state.stirred, state.carded, state.eventful = [], [], False
    initiative = step.dice.roll_off(step.book.seats, f"turn {state.turn} initiative")
    step.tell(events.TurnBegan(state.turn, initiative))
    for seat in initiative.ranking:
        broken = [letter for letter, army in state.of(seat).items() if not field.is_fit(step.book, army)]
        state.to_move += [
            (seat, letter) for letter in dict.fromkeys([plan.army for plan in state.plans[seat]] + broken)
        ]


def play_on(state: State, step: Step[SagaBook]) -> None:
    """From wherever the turn stands, until a battle freezes it or the players must be asked again."""
    while not state.battle and not state.ending:
        if state.to_move:
            _move(state, *state.to_move.pop(0), step)
            continue
        _tidy_plans(state, step)
        endings.plunder(state, step)
        endings.judge_turn(state, step)
        if state.ending or not _runs_on(state, step.book):
            break
        begin_turn(state, step)
    state.stage = "over" if state.ending else "battle" if state.battle else "orders"


def _move(state: State, seat: str, letter: str, step: Step[SagaBook]) -> None:
    if letter == SHIP:
        marches.sail(state, step)
        return
    army = state.armies.get(step.book.banners[seat][letter])
    # One that has just been driven back has had its move.
    if army and (state.plan(seat, letter) or army.name not in state.stirred):
        marches.march(state, army, step)


def _runs_on(state: State, book: SagaBook) -> bool:
    """Turns in which nothing moved do not run on, or two players who hold would lose three at a time."""
    quiet = book.data.quiet
    if state.eventful or not state.stirred or state.turns_run >= quiet.turns:
        return False
    vikings, normans = (
        {routes.base(book, seat, state.ship), *(army.at for army in state.of(seat).values())} for seat in book.seats
    )
    return all(book.grid.distance(here, there) > quiet.within for here in vikings for there in normans)
