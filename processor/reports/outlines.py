"""The geometry of a drawn map: hexes merged into outlines, and roughened so that they look like coasts and borders."""

import math
import zlib
from collections.abc import Collection
from itertools import pairwise

from engine.board.hexes import Hex

Point = tuple[float, float]
Corner = tuple[int, int]  # On a lattice of half-widths across and half-radii down, so that neighbours share corners.

WIDTH = 48.0
RADIUS = WIDTH / math.sqrt(3)
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))  # Side n, clockwise from east, runs from corner n.


def wobble(*seed: object) -> float:
    """From -1 to 1, and always the same for the same seed."""
    return (zlib.crc32(repr(seed).encode()) * 2654435761 % 2**32) / 2**31 - 1


def centre(place: Hex) -> Point:
    return (place.column + place.row % 2 / 2) * WIDTH, place.row * 1.5 * RADIUS


def _loops(places: Collection[Hex]) -> list[list[Corner]]:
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
        loops.append(loop)
    return loops


def _drifted(corner: Corner) -> Point:
    """A corner, moved towards the line between its neighbours so that the honeycomb does not show."""
    x, y = corner
    flattening = 0.16 * RADIUS * (-1 if y % 3 == 2 else 1)
    return x * WIDTH / 2 + 7 * wobble(x, y, "x"), y * RADIUS / 2 + 6 * wobble(x, y, "y") + flattening


def _side(start: Corner, end: Corner) -> list[Point]:
    """The same ragged line whichever way it is walked, so that two zones agree on their border."""
    first, last = sorted((start, end))
    (x1, y1), (x2, y2) = _drifted(first), _drifted(last)
    between = [
        (
            x1 + (x2 - x1) * part + 3 * wobble(first, last, part, "x"),
            y1 + (y2 - y1) * part + 3 * wobble(first, last, part, "y"),
        )
        for part in (1 / 3, 2 / 3)
    ]
    return [_drifted(start), *(between if first == start else reversed(between))]


def outline(places: Collection[Hex]) -> str:
    """An SVG path around a set of hexes."""
    loops = ([point for start, end in pairwise(loop) for point in _side(start, end)] for loop in _loops(set(places)))
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z" for points in loops)
