"""A map as it is written, and the board that follows from it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, TypeVar

import msgspec

from engine.board.hexes import Hex
from orders.names import LONGEST_NAME, Names, letters

SEA, WILDS, HOLD = "~", ".", "*"
TERRAIN = {"": "plain", HOLD: "plain", "^": "hills", "!": "woods", ",": "marsh", "=": "river", "#": "bridge"}
LARGEST_GRID = 60
Label = Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
T = TypeVar("T")


class Zone(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    symbol: Annotated[str, msgspec.Meta(pattern="^[A-Za-z0-9]{1,3}$")]
    name: Label
    hold: Label | None = None


class Map(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each cell of the grid is a zone's symbol, `~` for sea or `.` for land out of play, and then any terrain mark.

    Where play is on single hexes, `.` is open land, and may be left out before a mark.
    """

    grid: str
    zones: tuple[Zone, ...] = ()
    title: str = ""

    def __post_init__(self) -> None:
        board_of(self)


@dataclass(frozen=True, slots=True)
class Cell:
    zone: str | None
    terrain: str
    marked: bool = False  # It has the mark of a hold.


@dataclass(frozen=True, eq=False)
class Board:
    cells: dict[Hex, Cell]
    zones: dict[str, Zone]
    hexes: dict[str, list[Hex]]
    holds: dict[str, Hex]  # Where each zone's hold stands, or failing that its middle.
    borders: dict[str, frozenset[str]]
    names: Names


@lru_cache(maxsize=32)
def board_of(written: Map) -> Board:
    """Raises `ValueError`, naming the field at fault."""
    _check_legend(written.zones)
    cells, holds = _read_grid(written)
    hexes: dict[str, list[Hex]] = {zone.name: [] for zone in written.zones}
    for place, cell in cells.items():
        if cell.zone:
            hexes[cell.zone].append(place)
    borders = {}
    for name, places in hexes.items():
        if not places:
            raise ValueError(f"`grid` has no hex of the zone {name}")
        holds.setdefault(name, _middle(places))
        beside = (cells.get(other) for place in places for other in place.neighbours())
        borders[name] = frozenset(cell.zone for cell in beside if cell and cell.zone and cell.zone != name)
    names = Names(hexes, {zone.hold: zone.name for zone in written.zones if zone.hold})
    return Board(cells, {zone.name: zone for zone in written.zones}, hexes, holds, borders, names)


def _check_legend(zones: tuple[Zone, ...]) -> None:
    symbols: set[str] = set()
    owners: dict[str, Zone] = {}
    for zone in zones:
        if zone.symbol in symbols:
            raise ValueError(f"`zones` gives the symbol {zone.symbol} twice")
        symbols.add(zone.symbol)
        for name in filter(None, (zone.name, zone.hold)):
            if not letters(name) or set(name) & set(",;?\n"):
                raise ValueError(f"`zones` has the name {name!r}, which could not be typed in an order")
            if owners.setdefault(letters(name), zone) is not zone:
                raise ValueError(f"`zones` gives the name {name} to two zones")


def _read_grid(written: Map) -> tuple[dict[Hex, Cell], dict[str, Hex]]:
    legend = {zone.symbol: zone.name for zone in written.zones}
    rows = [line.split() for line in written.grid.splitlines() if line.strip()]
    if not rows or max(len(rows), len(rows[0])) > LARGEST_GRID:
        raise ValueError(f"`grid` must have 1 to {LARGEST_GRID} rows and columns")
    cells: dict[Hex, Cell] = {}
    holds: dict[str, Hex] = {}
    for row, line in enumerate(rows):
        if len(line) != len(rows[0]):
            raise ValueError(f"`grid` row {row + 1} has {len(line)} cells, but row 1 has {len(rows[0])}")
        for column, text in enumerate(line):
            symbol, mark = (text[:-1] or WILDS, text[-1]) if text[-1] in TERRAIN else (text, "")
            if symbol not in legend and symbol not in (SEA, WILDS):
                known = " ".join([*legend, SEA, WILDS, *filter(None, TERRAIN)])
                raise ValueError(
                    f"`grid` row {row + 1} has the cell {text!r}, which is no zone's symbol or terrain mark. "
                    f"Use {known}, with spaces between cells"
                )
            place, zone = Hex(column, row), legend.get(symbol)
            cells[place] = Cell(zone, "sea" if symbol == SEA else TERRAIN[mark], mark == HOLD)
            if mark == HOLD and zone and holds.setdefault(zone, place) != place:
                raise ValueError(f"`grid` row {row + 1} marks a second hold in the zone {zone}")
    return cells, holds


def _middle(places: list[Hex]) -> Hex:
    column = sum(place.column for place in places) / len(places)
    row = sum(place.row for place in places) / len(places)
    return min(places, key=lambda place: (place.column - column) ** 2 + (place.row - row) ** 2)


def connected(start: T, neighbours: Callable[[T], Iterable[T]], within: Collection[T]) -> list[T]:
    """All of `within` that can be reached from `start`."""
    reached = [start]
    for here in reached:
        reached += [there for there in neighbours(here) if there in within and there not in reached]
    return reached
