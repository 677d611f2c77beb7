"""Laying out a crowded map of zones with pieces in them, for templates/map/pieces.svg.j2."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import Any

from engine.board.hexes import Hex
from engine.board.map import Board
from engine.board.picture import Move, Picture, Piece
from processor.reports.maps.outlines import WIDTH, Point, centre, towards

_DRAWN_WIDTH = 888  # Pieces and names keep their size at this width, however many hexes the map has.
_OFFSHORE = ("port", "fleet")
_LONGEST_LINE = 12  # Letters of a name.
_LONGEST_ROW = 2  # Pieces. A longer row runs into the next zone or a harbour.


def layout(board: Board, picture: Picture, width: float) -> dict[str, Any]:
    scale, middles = width / _DRAWN_WIDTH, _middles(board)
    ashore: dict[str, list[Piece]] = {zone: [] for zone in board.zones}
    afloat: dict[str, list[Piece]] = defaultdict(list)
    for piece in picture.pieces:
        (afloat if piece.kind in _OFFSHORE else ashore)[piece.at].append(piece)
    harbours = _harbours(board, tuple(afloat), picture.routes, scale)
    return {
        "camps": [{"at": middles[zone], **_camp(zone, pieces, picture)} for zone, pieces in ashore.items()],
        "harbours": [
            {"at": centre(harbours[zone]), "quay": _quay(board, zone, harbours[zone]), "pieces": pieces}
            for zone, pieces in afloat.items()
        ],
        "routes": [_path(_crossing(board, *route)) for route in picture.routes],
        "arrows": [_arrow(board, move, harbours, scale) for move in picture.moves if move.origin],
    }


def _camp(zone: str, pieces: list[Piece], picture: Picture) -> dict[str, Any]:
    """A zone's name, under a row of its castle and banners. The rest join that row, or stand above it."""
    castles = [piece for piece in pieces if piece.kind in ("citadel", "castle")]
    banners = [piece for piece in pieces if piece.kind == "army"]
    if not banners and zone in picture.holders:
        banners = [Piece(zone, "army", picture.holders[zone])]
    row, above = castles + banners, [piece for piece in pieces if piece.kind == "siege"]
    if any(move.kind == "battle" and move.target == zone for move in picture.moves):
        above.append(Piece(zone, "battle"))
    if len(row + above) <= _LONGEST_ROW:
        row, above = row + above, []
    lines = _lines(zone)
    drop = (10 if above else 0 if row else -14) - 9 * (len(lines) - 1)  # In pixels, to keep it all centred.
    return {"lines": lines, "row": row, "above": above, "drop": drop}


def _lines(name: str) -> list[str]:
    first, _, last = (name[0].upper() + name[1:]).removeprefix("The ").rpartition(" ")
    return [first, last] if first and len(first + last) >= _LONGEST_LINE else [f"{first} {last}".strip()]


@lru_cache(maxsize=8)
def _middles(board: Board) -> dict[str, Point]:
    """Halfway from each hold to the middle of its zone, since a whole hex is too coarse a step for a name."""
    middles = {}
    for zone, places in board.hexes.items():
        points, (x, y) = [centre(place) for place in places], centre(board.holds[zone])
        across, down = (sum(point[axis] for point in points) / len(points) for axis in (0, 1))
        middles[zone] = (x + across) / 2, (y + down) / 2
    return middles


def _is_sea(board: Board, place: Hex) -> bool:
    return place in board.cells and board.cells[place].terrain == "sea"


@lru_cache(maxsize=8)
def _harbours(
    board: Board, ports: tuple[str, ...], routes: tuple[tuple[str, str], ...], scale: float
) -> dict[str, Hex]:
    """For each port, the hex off its coast that is clearest of names, routes, other coasts and other harbours."""
    middles, found = _middles(board), dict[str, Hex]()
    crossings = [_crossing(board, *route) for route in routes]

    def awkwardness(port: str, place: Hex) -> float:
        x, y = centre(place)
        covers = sum(abs(x - a) < 84 * scale and abs(y - b) < 46 * scale for a, b in middles.values())
        crowds = sum(math.dist((x, y), centre(other)) < 2.5 * WIDTH for other in found.values())
        crowds += sum(math.dist(a, (x, y)) + math.dist((x, y), b) < math.dist(a, b) + WIDTH for a, b in crossings)
        around = [board.cells.get(other) for other in place.neighbours()]
        strangers = sum(not cell or cell.zone not in (None, port) for cell in around)
        return 10 * covers + 6 * crowds + 2 * strangers + math.dist((x, y), middles[port]) / WIDTH

    for port in ports:
        coast = sorted({sea for place in board.hexes[port] for sea in place.neighbours() if _is_sea(board, sea)})
        found[port] = min((awkwardness(port, place), place) for place in coast or board.hexes[port])[1]
    return found


def _quay(board: Board, zone: str, harbour: Hex) -> Point:
    return min(map(centre, board.hexes[zone]), key=lambda point: math.dist(point, centre(harbour)))


@lru_cache(maxsize=256)
def _crossing(board: Board, one: str, other: str) -> list[Point]:
    """From shore to shore, where the two zones face each other."""
    ends, middles = ((centre(a), centre(b)) for a in board.hexes[one] for b in board.hexes[other]), _middles(board)
    start, end = min(
        ends,
        key=lambda pair: 3 * math.dist(*pair) + math.dist(pair[0], middles[one]) + math.dist(pair[1], middles[other]),
    )
    return [towards(start, end, WIDTH / 5), towards(end, start, WIDTH / 5)]


@lru_cache(maxsize=256)
def _course(board: Board, start: Hex, end: Hex) -> list[Point]:
    """The shortest way by water, or else a straight line."""
    came_from, reached = {start: start}, [start]
    for here in reached:
        for there in here.neighbours():
            if there not in came_from and _is_sea(board, there):
                came_from[there] = here
                reached.append(there)
    way = [end]
    while way[-1] != start:
        way.append(came_from.get(way[-1], start))
    return [centre(place) for place in reversed(way)] if start != end else [centre(start)] * 2


def _clearance(middle: Point, other: Point) -> float:
    """How far an arrow stops short, in pixels. Pieces and a name take more room across than down."""
    return 46 + 22 * abs(other[0] - middle[0]) / (math.dist(middle, other) or 1)


def _arrow(board: Board, move: Move, harbours: dict[str, Hex], scale: float) -> dict[str, Any]:
    assert move.origin
    if move.kind == "sail" and move.origin in harbours and move.target in harbours:
        points, clear = list(_course(board, harbours[move.origin], harbours[move.target])), (0.0, 30 * scale)
    else:
        start, *via, end = (_middles(board)[zone] for zone in (move.origin, *move.via, move.target))
        # Bowed to its own right, so that a march and a march back do not hide each other.
        bend = (start[0] + end[0]) / 2 - (end[1] - start[1]) / 7, (start[1] + end[1]) / 2 + (end[0] - start[0]) / 7
        points = [start, *(via or [bend]), end]
        clear = (0.6 * _clearance(start, points[1]) * scale, _clearance(end, points[-2]) * scale)
    points[0] = towards(points[0], points[1], min(clear[0], 0.6 * math.dist(*points[:2])))
    points[-1] = towards(points[-1], points[-2], min(clear[1], 0.85 * math.dist(*points[-2:])))
    (x1, y1), (x2, y2) = points[-2:]
    heading = math.degrees(math.atan2(y2 - y1, x2 - x1))
    return {"seat": move.seat, "kind": move.kind, "path": _path(points), "head": (x2, y2, heading)}


def _path(points: list[Point]) -> str:
    """A curve from the first point to the last, drawn towards those between."""
    path = "M{:.1f} {:.1f}".format(*points[0])
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        end = (next_x, next_y) if (next_x, next_y) == points[-1] else ((x + next_x) / 2, (y + next_y) / 2)
        path += "Q{:.1f} {:.1f} {:.1f} {:.1f}".format(x, y, *end)
    return path + "L{:.1f} {:.1f}".format(*points[-1])
