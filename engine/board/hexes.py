"""Pointy-topped hexes in rows, every second row shifted half a hex to the right."""

from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

DIRECTIONS = ("E", "SE", "SW", "W", "NW", "NE")
COLUMNS = ascii_uppercase
# Column and row steps, clockwise from east, for an even row and for an odd one.
_STEPS = (
    ((1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)),
    ((1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)),
)


class Hex(NamedTuple):
    column: int
    row: int

    @property
    def coordinate(self) -> str:
        """Its column's letter and its row's number. A1 is at the top left."""
        return f"{COLUMNS[self.column]}{self.row + 1}"

    def neighbours(self) -> tuple["Hex", ...]:
        """Clockwise from east."""
        return _neighbours(self)

    def distance(self, other: "Hex") -> int:
        down = other.row - self.row
        across = other.column - other.row // 2 - self.column + self.row // 2
        return max(abs(across), abs(down), abs(across + down))


@lru_cache(maxsize=8192)
def _neighbours(place: Hex) -> tuple[Hex, ...]:
    return tuple(Hex(place.column + across, place.row + down) for across, down in _STEPS[place.row % 2])
