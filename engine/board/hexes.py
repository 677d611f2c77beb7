"""Pointy-topped hexes in rows, every second row shifted half a hex to the right."""

from typing import NamedTuple

# Column and row steps, clockwise from east, for an even row and for an odd one.
_STEPS = (
    ((1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)),
    ((1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)),
)


class Hex(NamedTuple):
    column: int
    row: int

    def neighbours(self) -> list["Hex"]:
        """Clockwise from east."""
        return [Hex(self.column + across, self.row + down) for across, down in _STEPS[self.row % 2]]
