"""Laying out a map of single hexes, for templates/map/hexes.svg.j2."""

import math
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import product
from typing import Any

from engine.board.hexes import Hex
from engine.board.map import Board
from engine.board.picture import Move, Picture, Piece
from processor.reports.maps.outlines import RADIUS, WIDTH, Point, centre, edges, outline, polyline, wobble

_WET = ("river", "bridge")
_LEAST_COLUMNS = 9  # A narrower map is given more sea, so that its hexes do not dwarf the legend.
_MARGIN = 10
_BORDER = 2.75  # The width of the line inside a realm's edge.
_BEYOND = 5  # Hexes, enough to reach the frame.
_CORNERS = [
    (RADIUS * math.cos(angle), RADIUS * math.sin(angle)) for n in range(6) for angle in [math.pi * (n - 0.5) / 3]
]


def layout(board: Board, picture: Picture) -> dict[str, Any]:
    places = {place.coordinate: place for place in board.cells}
    held, standing = defaultdict[str, list[Hex]](list), defaultdict[str, list[Piece]](list)
    for place, seat in picture.holders.items():
        held[seat].append(places[place])
    for piece in picture.pieces:
        standing[piece.at].append(piece)
    afloat = any(board.cells[places[place]].terrain == "sea" for place in standing)
    return {
        **_land(board, afloat),
        "afloat": afloat,
        "realms": {seat: _outline(hexes, inset=_BORDER / 2) for seat, hexes in held.items()},
        "border": _BORDER,
        "crossed": {name for move in picture.moves for name in (move.origin, *move.via, move.target) if move.origin},
        # The sea has coordinates only where something sails on it.
        "cells": [
            (name, *_rounded(centre(place)), terrain, standing.get(name, []))
            for name, place in places.items()
            if (terrain := board.cells[place].terrain) != "sea" or afloat
        ],
        "arrows": [_arrow(move, places) for move in picture.moves],
    }


@lru_cache(maxsize=8)
def _land(board: Board, afloat: bool) -> dict[str, Any]:
    """All that stays the same from turn to turn. Sea that nothing sails on is cropped, to leave the hexes larger."""
    dry = {place for place, cell in board.cells.items() if cell.terrain != "sea"}
    across, down = zip(*map(centre, board.cells if afloat else dry), strict=True)
    west, east, north, south = min(across), max(across), min(down), max(down)
    width = max(east - west + WIDTH, _LEAST_COLUMNS * WIDTH) + 2 * _MARGIN
    heading = width / 10
    return {
        "left": (west + east - width) / 2,
        "top": north - RADIUS - heading,
        "width": width,
        "height": south - north + 2 * RADIUS + heading + 1.5 * _MARGIN,
        "hexagon": polyline(_CORNERS) + "Z",
        "shoals": outline(dry, dry.__contains__),
        "coast": _outline(dry),
        "inland": _outline(_inland(dry, max(board.cells))),
        "grid": _grid(dry),
        "rivers": _rivers(board),
    }


def _inland(dry: set[Hex], last: Hex) -> list[Hex]:
    """The land at the edge, carried on to the frame so that it is not taken for a coast that a ship could reach."""
    framed = product(range(-_BEYOND, last.column + _BEYOND), range(-_BEYOND, last.row + _BEYOND))
    return [Hex(x, y) for x, y in framed if (min(max(x, 0), last.column), min(max(y, 0), last.row)) in dry]


def _rounded(point: Point) -> Point:
    return round(point[0], 1), round(point[1], 1)


def _outline(places: Collection[Hex], inset: float = 0) -> str:
    """The outer edges of a set of hexes, or a line that far inside them, which is much quicker than clipping."""
    loops = ([(x * WIDTH / 2, y * RADIUS / 2) for x, y in loop] for loop in edges(set(places)))
    return "".join(
        polyline(_inside(loop[at - 2], loop[at - 1], after, inset) for at, after in enumerate(loop)) + "Z"
        for loop in loops
    )


def _inside(before: Point, corner: Point, after: Point, inset: float) -> Point:
    """An outline runs clockwise, so the inside is to its right. A corner's neighbours are one hex's width apart."""
    part = inset / math.sin(math.pi / 3) / WIDTH
    return corner[0] - (after[1] - before[1]) * part, corner[1] + (after[0] - before[0]) * part


def _grid(places: Collection[Hex]) -> list[str]:
    """A path for each row: three sides of each hex, the others being drawn by its neighbours or the coast."""
    rows = defaultdict[int, str](str)
    for place in sorted(places):
        x, y = centre(place)
        corners = [(x + across, y + down) for across, down in _CORNERS]
        rows[place.row] += polyline(corners[:4])
    return list(rows.values())


def _between(one: Point, other: Point, part: float) -> Point:
    return one[0] + (other[0] - one[0]) * part, one[1] + (other[1] - one[1]) * part


def _rivers(board: Board) -> str:
    """Each is a tree of bends from hex to hex, carried on to the sea or the edge at its ends."""
    wet = [place for place, cell in board.cells.items() if cell.terrain in _WET]
    links: dict[Hex, list[Hex]] = {}
    for source in wet:
        reached = [] if source in links else [source]
        links.setdefault(source, [])
        for here in reached:
            for there in here.neighbours():
                if there in wet and there not in links:
                    links[here].append(there)
                    links[there] = [here]
                    reached.append(there)
    bends = []
    for here, joined in links.items():
        outside = [at for at in here.neighbours() if at not in board.cells or board.cells[at].terrain == "sea"]
        if len(joined) < 2 and outside:
            upstream = centre(joined[0] if joined else here)
            joined.append(max((math.dist(centre(at), upstream), at) for at in outside)[1])
        x, y = centre(here)
        middle = x + 4 * wobble(here), y + 9
        ends = [_between((x, y), centre(there), 0.5) for there in joined]
        ends += [(x - 12, y + 12), (x + 12, y + 6)][len(ends) :]
        bends += [f"{polyline(ends[:1])}Q{middle[0]:.1f} {middle[1]:.1f} {end[0]:.1f} {end[1]:.1f}" for end in ends[1:]]
    return "".join(bends)


def _arrow(move: Move, places: dict[str, Hex]) -> dict[str, Any]:
    """Through the lower part of each hex, clear of its coordinate, and stopping short of what stands at the end."""
    names = filter(None, (move.origin, *move.via, move.target))
    points = [(x, y + 9) for x, y in (centre(places[name]) for name in names)]
    arrow: dict[str, Any] = {"seat": move.seat, "kind": move.kind, "at": _rounded(points[-1]), "path": None}
    if len(points) > 1:
        (x1, y1), (x2, y2) = points[-2:]
        points[0], points[-1] = _between(points[0], points[1], 0.12), _between(points[-2], points[-1], 0.6)
        arrow |= {"path": polyline(points), "head": (*_rounded(points[-1]), math.degrees(math.atan2(y2 - y1, x2 - x1)))}
        arrow["at"] = _rounded(_between((x1, y1), (x2, y2), 0.42)) if move.kind == "battle" else arrow["at"]
    return arrow
