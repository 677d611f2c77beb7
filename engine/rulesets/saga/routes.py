"""Finding the way."""

from collections.abc import Collection
from functools import lru_cache

from engine.board.grid import Grid, Path, onward
from engine.rulesets.saga.book import CASTLE, SHIP, SagaBook
from engine.rulesets.saga.orders import Board, Chase, Land, Move, Plan, Sail


def hex_of(book: SagaBook, place: str, ship: str) -> str:
    return ship if place == SHIP else book.castle if place == CASTLE else book.villages.get(place, place)


def base(book: SagaBook, seat: str, ship: str) -> str:
    return ship if seat == book.viking else book.castle


@lru_cache(maxsize=4096)
def _route(
    grid: Grid, start: str, goal: str, going: tuple[tuple[str, float], ...], shut: frozenset[str]
) -> Path | None:
    costs = dict(going)
    if grid.terrain[goal] in costs:
        return grid.route(start, {goal}, costs, shut)
    # A ship is met from the nearest shore, and a village from the nearest water.
    passable = [place for place, terrain in grid.terrain.items() if terrain in costs]
    nearest = min(grid.distance(place, goal) for place in passable)
    return grid.route(start, {place for place in passable if grid.distance(place, goal) == nearest}, costs, shut)


def overland(book: SagaBook, start: str, goal: str, shut: Collection[str] = ()) -> Path | None:
    """By a bridge where the detour is short. The way to a ship that lies beside land ends on board."""
    path = () if start == goal else _route(book.grid, start, goal, book.going, frozenset(shut))
    if path is not None and goal in book.grid.neighbours[(start, *path)[-1]]:
        return (*path, goal)
    return path


def by_sea(book: SagaBook, start: str, goal: str) -> Path | None:
    return _route(book.grid, start, goal, (("sea", 1),), frozenset())


def ahead(
    book: SagaBook, plan: Plan, start: str, ship: str, quarry: str | None, shut: Collection[str] = ()
) -> Path | None:
    """The hexes that a plan has yet to enter, or None if there is no way. `quarry` is where a chased army is."""
    match plan:
        case Sail(path=written, goal=goal) | Move(path=written, goal=goal):
            path = onward(start, written or ())
            if not goal:
                return path
            last, end = (start, *path)[-1], hex_of(book, goal, ship)
            rest = by_sea(book, last, end) if isinstance(plan, Sail) else overland(book, last, end, shut)
            return path or None if rest is None else path + rest
        case Land(beach=beach):
            return onward(start, (hex_of(book, beach, ship),))
        case Board():
            return overland(book, start, ship, shut)
        case Chase():
            return overland(book, start, quarry, shut) if quarry else ()


def is_done(book: SagaBook, plan: Plan, at: str, ship: str) -> bool:
    match plan:
        case Move(path=path, goal=goal):
            return not onward(at, path or ()) and (not goal or hex_of(book, goal, ship) == at)
        case Land(beach=beach):
            return hex_of(book, beach, ship) == at
    return isinstance(plan, Board) and at == ship


def sits_out_voyage(plan: Plan) -> bool:
    """An army that was given no beach stays aboard until the ship's route is done."""
    return isinstance(plan, Chase) or (isinstance(plan, Move) and not plan.path)
