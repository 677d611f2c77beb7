"""Laying out a map of zones, for templates/map/zones.svg.j2."""

import math
from functools import lru_cache
from typing import Any

from engine.board.hexes import Hex
from engine.board.map import Board
from engine.board.picture import Move, Picture
from processor.reports.maps import pieces
from processor.reports.maps.outlines import RADIUS, WIDTH, Point, centre, outline, towards, wobble

_MARGIN = 2  # Hexes of border, in which the edge of the grid is carried on to the frame.


def layout(board: Board, picture: Picture) -> dict[str, Any]:
    land = _land(board)
    if picture.pieces:
        return {**land, **pieces.layout(board, picture, land["width"])}
    return {**land, "zones": board.zones, "arrows": [_arrow(move, land["labels"]) for move in picture.moves]}


@lru_cache(maxsize=8)
def _land(board: Board) -> dict[str, Any]:
    """All that stays the same from turn to turn."""
    columns, rows = (max(place[axis] for place in board.cells) + 1 for axis in (0, 1))

    def region(place: Hex) -> str | None:
        """A zone's name, "" for other land, or None for sea."""
        cell = board.cells[Hex(min(max(place.column, 0), columns - 1), min(max(place.row, 0), rows - 1))]
        return None if cell.terrain == "sea" or (cell.zone and place not in board.cells) else cell.zone or ""

    framed = (
        Hex(column, row) for column in range(-_MARGIN, columns + _MARGIN) for row in range(-_MARGIN, rows + _MARGIN)
    )
    labels = {zone: centre(place) for zone, place in board.holds.items()}
    features = [
        (cell.terrain, x + 6 * wobble(place, "x"), y + 5 * wobble(place, "y"))
        for place, cell in board.cells.items()
        for x, y in [centre(place)]
        if cell.terrain not in ("sea", "plain")
        and not any(abs(x - across) < 70 and -50 < y - down < 60 for across, down in labels.values())
    ]
    return {
        "left": -WIDTH / 2,
        "top": -RADIUS,
        "width": (columns + 0.5) * WIDTH,
        "height": (1.5 * rows + 0.5) * RADIUS,
        "coast": outline([place for place in framed if region(place) is not None], region),
        "outlines": {zone: outline(places, region) for zone, places in board.hexes.items()},
        "labels": labels,
        "features": features,
    }


def _arrow(move: Move, labels: dict[str, Point]) -> dict[str, Any]:
    """From beside one hold to just short of the other, bowed upwards to keep clear of the names beneath them."""
    x2, y2 = labels[move.target]
    arrow: dict[str, Any] = {"seat": move.seat, "kind": move.kind, "at": (x2, y2 - 16), "path": None}
    if move.origin:
        x1, y1 = labels[move.origin]
        length = math.dist((x1, y1), (x2, y2)) or 1
        dx, dy = (x2 - x1) / length, (y2 - y1) / length
        side = 1 if dx > 0 else -1
        bend = ((x1 + x2) / 2 + dy * side * 44, (y1 + y2) / 2 - 16 - dx * side * 44)
        (sx, sy), (ex, ey) = towards((x1, y1 - 16), bend, 26), towards((x2, y2 - 16), bend, 62)
        arrow["path"] = f"M{sx:.1f} {sy:.1f}Q{bend[0]:.1f} {bend[1]:.1f} {ex:.1f} {ey:.1f}"
        arrow["head"] = (ex, ey, math.degrees(math.atan2(ey - bend[1], ex - bend[0])))
    return arrow
