"""What to draw on the board. A rule set fills it in from a view; one renderer draws it.

A place is a zone's name or, in a picture of `hexes`, a coordinate such as C4.
"""

from typing import Literal

import msgspec

from engine.board.map import Map


class Move(msgspec.Struct, frozen=True, omit_defaults=True):
    """An arrow in a seat's colour. With no origin, only the mark at its head is drawn."""

    seat: str
    origin: str | None
    target: str
    kind: Literal["march", "battle", "plan", "sail"] = "march"
    via: tuple[str, ...] = ()


class Piece(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that stands in a place: an army, a ship, a castle. `kind` names its symbol in the map's template."""

    at: str
    kind: str
    seat: str | None = None
    label: str = ""


class Picture(msgspec.Struct, frozen=True, omit_defaults=True):
    seats: dict[str, str]  # Each seat, in the order that gives it its colour, and its note in the legend.
    holders: dict[str, str]
    capitals: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    pieces: tuple[Piece, ...] = ()
    keys: dict[str, str] = {}  # The symbols that the legend explains, and its word for each.
    routes: tuple[tuple[str, str], ...] = ()  # Pairs of places that are joined across the sea.
    hexes: bool = False  # Play is on single hexes, so they and their coordinates are drawn.
    map: Map | None = None  # In place of the book's, for a map that was made when play began.
