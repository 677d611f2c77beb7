"""All that is live in a Warden campaign."""

from typing import Literal

import msgspec

from engine.battles.battle import Battle
from engine.board.picture import Move
from engine.protocol import Ending

Stage = Literal["draft", "seats", "turn", "battle", "over"]


class Reward(msgspec.Struct, frozen=True):
    """An addition to an army pool, not yet taken: a roll on any table, on the one named, or a free choice."""

    source: str
    table: str | None = None
    choice: str | None = None


class House(msgspec.Struct):
    """One player's side. All of it is public, and its values are replaced and never changed."""

    faction: str | None = None
    commander: str | None = None
    starter: tuple[str, ...] = ()  # Empty for the faction's own.
    recruits: tuple[str, ...] = ()
    rewards: tuple[Reward, ...] = ()
    points: int = 0
    battles: int = 0
    seat: str | None = None
    qualified: bool = False
    out: bool = False


class Stakes(msgspec.Struct, frozen=True):
    zone: str | None
    points: int
    game_mode: str


class State(msgspec.Struct):
    houses: dict[str, House]
    holders: dict[str, str | None]
    stage: Stage
    phase: int = 1
    turn: int = 0
    order: tuple[str, ...] = ()
    active: str = ""
    passes: int = 0
    battles_called: int = 0
    battle: Battle | None = None
    stakes: Stakes | None = None
    lists: dict[str, tuple[str, ...]] = {}  # The one secret: the army lists lodged for the open battle.
    decider_missed: bool = False  # A qualified player has fought and not won, so others may qualify too.
    moves: list[Move] = []
    ending: Ending | None = None
