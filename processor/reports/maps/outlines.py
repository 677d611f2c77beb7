"""The geometry of a drawn map: hexes merged into outlines, and roughened so that they look like coasts and borders."""

import math
import zlib
from collections.abc import Callable, Collection, Hashable, Iterable

from engine.board.hexes import Hex

Point = tuple[float, float]
Corner = tuple[int, int]  # On a lattice of half-widths across and half-radii down, so that neighbours share corners.
Region = Callable[[Hex], Hashable]

WIDTH = 48.0
RADIUS = WIDTH / math.sqrt(3)
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))  # Side n, clockwise from east, runs from corner n.


def wobble(*seed: object) -> float:
    """From -1 to 1, and always the same for the same seed."""
    return (zlib.crc32(repr(seed).encode()) * 2654435761 % 2**32) / 2**31 - 1


def centre(place: Hex) -> Point:
    return (place.column + place.row % 2 / 2) * WIDTH, place.row * 1.5 * RADIUS


def towards(start: Point, end: Point, distance: float) -> Point:
    part = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def edges(places: Collection[Hex]) -> list[list[Corner]]:
    onward: dict[Corner, Corner] = {}
    for place in places:
        corners = [(2 * place.column + place.row % 2 + across, 3 * place.row + down) for across, down in _CORNERS]
        for side, neighbour in enumerate(place.neighbours()):
            if neighbour not in places:
                onward[corners[side]] = corners[(side + 1) % 6]
    loops = []
    while onward:
        loop = [next(iter(onward))]
        while loop[-1] in onward:
            loop.append(onward.pop(loop[-1]))
        loops.append(loop[:-1])
    return loops


def _hexes_at(corner: Corner) -> list[Hex]:
    centres = ((corner[0] - across, corner[1] - down) for across, down in _CORNERS)
    return [Hex((x - y // 3 % 2) // 2, y // 3) for x, y in centres if y % 3 == 0]


def _eased(before: Corner, corner: Corner, after: Corner, region: Region) -> Point:
    """A corner, drawn towards its neighbours so that the honeycomb does not show. Where three regions meet it stays."""
    pull = 0 if len({region(place) for place in _hexes_at(corner)}) == 3 else 0.2
    x, y = (corner[axis] + pull * (before[axis] + after[axis] - 2 * corner[axis]) for axis in (0, 1))
    return x * WIDTH / 2 + 5 * wobble(corner, "x"), y * RADIUS / 2 + 5 * wobble(corner, "y")


def _ragged(start: Point, end: Point) -> list[Point]:
    """The same line whichever way it is walked, so that two zones agree on their border."""
    (x1, y1), (x2, y2) = ends = sorted((start, end))
    between = [
        (x1 + (x2 - x1) * part + 2.4 * wobble(ends, part, "x"), y1 + (y2 - y1) * part + 2.4 * wobble(ends, part, "y"))
        for part in (1 / 3, 2 / 3)
    ]
    return [start, *(between if start == ends[0] else reversed(between))]


def outline(places: Collection[Hex], region: Region) -> str:
    """An SVG path around a set of hexes. `region` tells apart all the areas that are outlined on the same map."""
    path = []
    for loop in edges(set(places)):
        corners = [_eased(loop[at - 2], loop[at - 1], corner, region) for at, corner in enumerate(loop)]
        points = (point for at, corner in enumerate(corners) for point in _ragged(corners[at - 1], corner))
        path.append(polyline(points) + "Z")
    return "".join(path)
