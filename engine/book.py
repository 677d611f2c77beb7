"""A campaign's rule book: its options, players, map and numbers. It is public, and fixed when play starts."""

from functools import cached_property
from typing import Literal

import msgspec

from engine.board.map import Board, Map, board_of


class Player(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str


class Book(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """A rule set extends this with `options` and `data`. The field names are those of the campaign file."""

    battles: Literal["tabletop", "auto"] = "tabletop"
    players: tuple[Player, ...] = ()
    map: Map

    @cached_property
    def board(self) -> Board:
        return board_of(self.map)

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)
