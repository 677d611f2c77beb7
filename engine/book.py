"""A campaign's rule book: its options, players, map and numbers. It is public, and fixed when play starts."""

from functools import cached_property
from typing import Annotated, Literal

import msgspec

from engine.board.map import Board, Map, board_of

Positive = Annotated[int, msgspec.Meta(ge=1, le=1000)]
Points = Annotated[int, msgspec.Meta(ge=0, le=1000)]


class Setting(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the campaign file, in which a misspelt key is an error."""


class Player(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str


class Book(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """A rule set extends this with `options` and `data`. The field names are those of the campaign file."""

    battles: Literal["tabletop", "auto"] = "tabletop"
    players: tuple[Player, ...] = ()
    map: Map | None = None  # A rule set with a board narrows this to its own kind of map.

    @cached_property
    def board(self) -> Board:
        assert self.map, "this rule set has no board"
        return board_of(self.map)

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)
