"""What to draw on the board. A rule set fills it in from a view; one renderer draws it."""

from typing import Literal

import msgspec


class Move(msgspec.Struct, frozen=True):
    """An arrow in a seat's colour. With no origin, only the mark at its head is drawn."""

    seat: str
    origin: str | None
    target: str
    kind: Literal["march", "battle"] = "march"


class Picture(msgspec.Struct, frozen=True):
    seats: dict[str, str]  # Each seat, in the order that gives it its colour, and its note in the legend.
    holders: dict[str, str]
    capitals: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
