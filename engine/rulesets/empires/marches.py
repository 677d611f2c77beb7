"""The move phase: each Campaign Warband's path, and the hexes that it claims on the way."""

from itertools import takewhile

from engine.board import picture
from engine.board.grid import Path, onward
from engine.events import only
from engine.protocol import Sheets, Step
from engine.rulesets.empires import chart, events
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.orders import Claim, Move
from engine.rulesets.empires.state import Empire, State, World


def allowance(book: EmpiresBook, empire: Empire) -> int:
    return book.data.events.plague if chart.PLAGUE in empire.fate else book.data.moves.hexes


def is_open(world: World, seat: str, place: str) -> bool:
    return world.holders.get(place, seat) == seat and world.grid.terrain[place] != "sea"


def walk(world: World, seat: str, path: Path) -> Path:
    """A Warband stops at the sea and at a rival's border."""
    return tuple(takewhile(lambda place: is_open(world, seat, place), path))


def paths(world: World, seat: str, order: Move) -> tuple[Path, Path]:
    """The path and the fallback. A fallback that cannot start from the Warband replaces only the last step."""
    start = world.empires[seat].warband
    path, fallback = onward(start, order.path), onward(start, order.fallback or ())
    if len(fallback) == 1 and fallback[0] not in world.grid.neighbours[start]:
        fallback = path[:-1] + fallback
    return path, fallback


def blown(book: EmpiresBook, world: World, seat: str) -> Path:
    empire = world.empires[seat]
    return walk(world, seat, world.grid.line(empire.warband, empire.storm or "", allowance(book, empire)))


def is_rough(world: World, place: str) -> bool:
    return world.grid.terrain[place] in ("hills", "river", "bridge")


def price(book: EmpiresBook, world: World, seat: str, place: str, *, first: bool) -> int:
    moves = book.data.moves
    bargain = book.data.events.mine if first and chart.MINE in world.empires[seat].fate else 0
    return max(0, moves.claim + moves.rough * is_rough(world, place) - bargain)


def claims(book: EmpiresBook, world: World, seat: str, order: Claim, path: Path) -> dict[str, int | str]:
    """For each hex tried, its price, or else why it cannot be had."""
    empire, spent = world.empires[seat], list[int]()
    tried: dict[str, int | str] = {}
    for place in dict.fromkeys(filter(None, (*order.hexes, order.fallback))):
        if len(spent) == len(order.hexes):
            break
        cost, left = price(book, world, seat, place, first=not spent), empire.points - sum(spent)
        if place in world.holders:
            tried[place] = f"{place} is held by {world.holders[place]}."
        elif place != empire.warband and place not in path:
            tried[place] = f"{place} is not on your Warband's path."
        elif cost > left:
            tried[place] = f"{place} costs {cost} EP, and you have {left} left."
        else:
            tried[place] = cost
            spent.append(cost)
    return tried


def march(state: State, orders: Sheets, step: Step[EmpiresBook]) -> None:
    for seat in state.order:
        empire, sheet = state.empires[seat], orders.get(seat, ())
        if empire.out:
            continue
        move = next((order for order in sheet if isinstance(order, Move)), None)
        path = blown(step.book, state, seat) if empire.storm else _chosen(state, seat, move, step) if move else ()
        if path or empire.storm:
            step.tell(events.Marched(seat, path, empire.storm))
        for order in sheet:
            if isinstance(order, Claim):
                _claim(state, seat, order, path, step)
        if path:
            state.moves += (picture.Move(seat, empire.warband, path[-1], via=path[:-1]),)
            empire.warband = path[-1]


def _chosen(state: State, seat: str, order: Move, step: Step[EmpiresBook]) -> Path:
    """With both ways barred, the Warband goes as far as it can along the first."""
    path, fallback = paths(state, seat, order)
    walked = walk(state, seat, path)
    if walked == path:
        return path
    border, fallback = path[len(walked)], fallback if walk(state, seat, fallback) == fallback else ()
    step.tell(events.Barred(border, state.holders[border], fallback), only(seat))
    return fallback or walked


def _claim(state: State, seat: str, order: Claim, path: Path, step: Step[EmpiresBook]) -> None:
    empire = state.empires[seat]
    bargain = chart.MINE in empire.fate
    for place, cost in claims(step.book, state, seat, order, path).items():
        if isinstance(cost, str):
            step.tell(events.OrderFailed(str(order), cost), only(seat))
            continue
        empire.points -= cost
        state.holders[place] = seat
        step.tell(events.Claimed(seat, place, cost, is_rough(state, place), bargain))
        bargain = False
