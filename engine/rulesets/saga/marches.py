"""One move of the ship or of an army."""

from msgspec.structs import replace

from engine.board.grid import Path, onward
from engine.events import only
from engine.protocol import Step
from engine.rulesets.saga import battle, cards, events, field, routes
from engine.rulesets.saga.book import CASTLE, SHIP, SagaBook
from engine.rulesets.saga.orders import Board, Chase, Move, Plan, Sail
from engine.rulesets.saga.state import Army, State


def sail(state: State, step: Step[SagaBook]) -> None:
    viking = step.book.viking
    plan = state.plan(viking, SHIP)
    route = (routes.ahead(step.book, plan, state.ship, state.ship, None) if plan else None) or ()
    path, rest = route[: step.book.data.moves.ship], route[step.book.data.moves.ship :]
    if path:
        for army in state.at(state.ship):
            army.at = path[-1]
        field.leave_trail(state, viking, SHIP, state.ship, path)
        state.ship = path[-1]
        step.tell(events.Sailed(path))
    state.replan(viking, SHIP, Sail(rest) if rest else None)


def way_home(book: SagaBook, seat: str, letter: str) -> Plan:
    return Board(letter) if seat == book.viking else Move(letter, goal=CASTLE)


def march(state: State, army: Army, step: Step[SagaBook]) -> None:
    """A landing, a boarding, a failed ford or a battle ends the move."""
    pace, battles = step.book.data.moves.army, state.battles_called
    for hexes in range(2 * pace):
        if not (place := _next_hex(state, army, step, quietly=hexes > 0)):
            return
        afloat = state.ship in (army.at, place)
        if (afloat and hexes) or (hexes == pace and not cards.spend(state, army, ["double move"], step)):
            return
        if not field.fords(state, army, place, f"turn {state.turn}", step):
            return
        battle.enter(state, army, place, step)
        if afloat or state.battles_called > battles or state.ending:
            return


def _next_hex(state: State, army: Army, step: Step[SagaBook], *, quietly: bool) -> str | None:
    """Friends share only a base. A route that was not given hex by hex goes round them."""
    book, fit = step.book, field.is_fit(step.book, army)
    tidy_plan(state, army, step)
    plan = state.plan(army.seat, army.letter) if fit else way_home(book, army.seat, army.letter)
    if not plan or (army.at == state.ship and routes.sits_out_voyage(plan) and state.plan(army.seat, SHIP)):
        return None
    home = routes.base(book, army.seat, state.ship)
    friends = {other.at for other in state.armies.values() if other.seat == army.seat} - {home}
    shut = friends if fit else friends | {other.at for other in state.armies.values() if other.seat != army.seat}
    path = _ahead(book, state, army, plan, ())
    if path and path[0] in shut:
        path = _ahead(book, state, army, plan, tuple(shut - {path[-1]})) or path
    if path and path[0] not in shut and path[0] in book.grid.neighbours[army.at]:
        return path[0]
    if path != () and not quietly:
        why = "no way" if not path else "friend" if path[0] in friends else "enemy" if path[0] in shut else "ship"
        why = "ship" if not path and army.at == state.ship else why
        step.tell(events.Waited(army.name, why, path[0] if path else None), only(army.seat))
    return None


def _ahead(book: SagaBook, state: State, army: Army, plan: Plan, shut: tuple[str, ...]) -> Path | None:
    quarry = state.armies.get(plan.enemy) if isinstance(plan, Chase) else None
    return routes.ahead(book, plan, army.at, state.ship, quarry.at if quarry else None, shut)


def tidy_plan(state: State, army: Army, step: Step[SagaBook]) -> None:
    """Strikes off what has been done of an army's plan, and drops a plan that no longer makes sense."""
    book, plan = step.book, state.plan(army.seat, army.letter)
    if not plan:
        return
    if not field.is_fit(book, army):
        field.drop_plan(state, army, "broken", step)
    elif isinstance(plan, Chase):
        if plan.enemy not in state.armies:
            field.drop_plan(state, army, "gone", step)
    elif routes.is_done(book, plan, army.at, state.ship):
        state.replan(army.seat, army.letter, None)
    elif isinstance(plan, Move) and plan.path and plan.path[0] == army.at:
        state.replan(army.seat, army.letter, replace(plan, path=onward(army.at, plan.path) or None))
