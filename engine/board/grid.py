"""A board on which play is hex by hex, each known by its coordinate."""

import heapq
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from engine.board.hexes import COLUMNS, DIRECTIONS
from engine.board.map import Map, board_of

Path = tuple[str, ...]


class Grid:
    def __init__(self, written: Map) -> None:
        cells = board_of(written).cells
        if max(cells).column >= len(COLUMNS):
            raise ValueError(f"`grid` may have at most {len(COLUMNS)} columns, one for each letter")
        names = {place: place.coordinate for place in cells}
        self.hexes = {name: place for place, name in names.items()}
        self.terrain = {names[place]: cell.terrain for place, cell in cells.items()}
        self.land = tuple(name for name, terrain in self.terrain.items() if terrain != "sea")
        self.marked = tuple(names[place] for place, cell in cells.items() if cell.marked)
        # Clockwise from east, with None beyond the edge.
        self._around = {name: [names.get(other) for other in place.neighbours()] for place, name in names.items()}
        self.neighbours = {name: tuple(filter(None, around)) for name, around in self._around.items()}
        self._within: dict[tuple[str, int], Path] = {}

    def distance(self, here: str, there: str) -> int:
        return self.hexes[here].distance(self.hexes[there])

    def within(self, centre: str, radius: int) -> Path:
        """The land around a hex, nearest first."""
        if (centre, radius) not in self._within:
            reached = {centre: None}
            for _ in range(radius):
                reached |= {there: None for here in reached for there in self.neighbours[here]}
            self._within[centre, radius] = tuple(at for at in reached if at != centre and self.terrain[at] != "sea")
        return self._within[centre, radius]

    def direction(self, here: str, neighbour: str) -> str:
        return DIRECTIONS[self._around[here].index(neighbour)]

    def line(self, start: str, direction: str, length: int) -> Path:
        """Straight on from a hex, as far as the edge."""
        side, line = DIRECTIONS.index(direction), [start]
        while len(line) <= length and (onward := self._around[line[-1]][side]):
            line.append(onward)
        return tuple(line[1:])

    def route(
        self, start: str, goals: Collection[str], costs: Mapping[str, float], shut: Collection[str] = ()
    ) -> Path | None:
        """The cheapest way to any goal, if there is one. `costs` prices each terrain that can be entered."""
        frontier: list[tuple[float, str, Path]] = [(0, start, ())]
        seen = {start, *shut}
        while frontier:
            cost, here, path = heapq.heappop(frontier)
            if here in goals:
                return path
            for there in self.neighbours[here]:
                if there not in seen and self.terrain[there] in costs:
                    seen.add(there)  # The price is the hex's own, so the first way into it is the cheapest.
                    heapq.heappush(frontier, (cost + costs[self.terrain[there]], there, (*path, there)))
        return None

    def off_the_map(self, places: Sequence[str]) -> str | None:
        """Why these are not all hexes of the map."""
        for place in places:
            if place not in self.hexes:
                return f"There is no hex {place}: the map runs from A1 to {max(self.hexes.values()).coordinate}."
        return None

    def gap(self, start: str, path: Sequence[str]) -> str | None:
        """Why a path cannot be walked from `start`, one hex after another."""
        for here, there in zip((start, *path), path, strict=False):
            if there not in self.neighbours[here]:
                return f"{there} is not next to {here}, whose neighbours are {', '.join(self.neighbours[here])}."
        return None


@lru_cache(maxsize=64)
def grid_of(written: Map) -> Grid:
    """Raises `ValueError`, naming the field at fault."""
    return Grid(written)


def onward(start: str, path: Path) -> Path:
    """People often begin a path with the hex that they are in."""
    return path[1:] if path[:1] == (start,) else path
