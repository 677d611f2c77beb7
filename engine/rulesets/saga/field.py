"""What can befall one army on the map: a step, a ford, a retreat, its end."""

from itertools import takewhile

from engine.board.grid import Path
from engine.board.hexes import DIRECTIONS
from engine.events import only
from engine.protocol import Step
from engine.rulesets.saga import cards, events, routes
from engine.rulesets.saga.book import SagaBook
from engine.rulesets.saga.state import Army, State

_SWERVES = (0, 1, -1, 2, -2, 3)  # From straight away to straight back.


def is_fit(book: SagaBook, army: Army) -> bool:
    return army.points >= book.data.armies.least


def named(book: SagaBook, state: State, place: str) -> str:
    name = "the ship" if place == state.ship else book.sites.get(place)
    return f"{name} ({place})" if name else place


def leave_trail(state: State, seat: str, piece: str, origin: str, path: Path) -> None:
    state.trails[piece] = seat, (*state.trails.get(piece, (seat, (origin,)))[1], *path)
    state.stirred.append(piece)


def put(state: State, army: Army, place: str) -> None:
    leave_trail(state, army.seat, army.name, army.at, (place,))
    army.at = place


def fords(state: State, army: Army, place: str, occasion: str, step: Step[SagaBook]) -> bool:
    """Whether the army can enter this hex, which is in doubt only for a river with no bridge."""
    if step.book.grid.terrain[place] != "river" or cards.spend(state, army, ["free crossing"], step):
        return True
    roll, needed = step.dice.roll(6, f"{occasion}, {army.name} fords {place}"), step.book.data.moves.ford
    step.tell(events.Forded(army.name, place, roll, needed))
    return roll >= needed


def drop_plan(state: State, army: Army, why: str, step: Step[SagaBook]) -> None:
    if plan := state.plan(army.seat, army.letter):
        state.replan(army.seat, army.letter, None)
        step.tell(events.PlanDropped(str(plan), why), only(army.seat))


def destroy(state: State, army: Army, why: str, step: Step[SagaBook]) -> None:
    del state.armies[army.name]
    state.replan(army.seat, army.letter, None)
    state.eventful = True
    step.tell(events.Destroyed(army.name, why))


def _open_line(book: SagaBook, state: State, army: Army, direction: str) -> tuple[Path, bool]:
    """As far as the army could go that way, and whether that is all the way or aboard its ship."""
    home, length = routes.base(book, army.seat, state.ship), book.data.moves.retreat

    def is_open(place: str) -> bool:
        if place == home:
            return all(other.seat == army.seat for other in state.at(place))
        return book.grid.terrain[place] != "sea" and not state.at(place)

    line = tuple(takewhile(is_open, book.grid.line(army.at, direction, length)))
    if state.ship in line:
        return line[: line.index(state.ship) + 1], True
    return line, len(line) == length


def retreat(
    state: State, army: Army, away: str, occasion: str, step: Step[SagaBook], chased_by: str | None = None
) -> None:
    """Along the owner's line or straight away; else another line; else as far as it can.

    A failed ford stops a beaten army, and destroys one that is chased.
    """
    straight = DIRECTIONS.index(away)
    directions = [*filter(None, [army.line]), *(DIRECTIONS[(straight + swerve) % 6] for swerve in _SWERVES)]
    lines = {direction: _open_line(step.book, state, army, direction) for direction in directions}
    army.line, start = None, army.at
    drop_plan(state, army, "beaten", step)
    for direction in sorted(lines, key=lambda way: (0, 0) if lines[way][1] else (1, -len(lines[way][0]))):
        for place in lines[direction][0]:
            if not fords(state, army, place, occasion, step):
                if chased_by:
                    destroy(state, army, "ford", step)
                    return
                break
            put(state, army, place)
        if army.at != start:
            step.tell(events.Retreated(army.name, named(step.book, state, army.at), direction, chased_by))
            return
    destroy(state, army, "trapped", step)
