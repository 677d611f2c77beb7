"""All that is live in an Empires Rampant campaign."""

from datetime import datetime
from typing import Literal

import msgspec

from engine.battles.battle import Battle
from engine.board.grid import Grid, grid_of
from engine.board.map import Map
from engine.board.picture import Move
from engine.protocol import Ending

Stage = Literal["homes", "events", "moves", "battles", "over"]


class Unit(msgspec.Struct, frozen=True):
    name: str
    points: int
    race: str | None = None

    def __str__(self) -> str:
        return f"{self.name} {self.points} {self.race or ''}".rstrip()


class Win(msgspec.Struct, frozen=True):
    """A win that has not been followed by an assault."""

    battle: str
    over: tuple[str, ...]


class Empire(msgspec.Struct):
    """What everyone knows of one player. Its values are replaced and never changed, so a shallow copy is enough."""

    city: str
    warband: str  # Where the Campaign Warband stands.
    points: int
    posts: tuple[str, ...] = ()  # The Guards' hexes. A Guard stands for as long as its hex is held.
    wins: int = 0
    out: bool = False
    fate: tuple[str, ...] = ()  # The events that have fallen on this player this turn.
    storm: str | None = None
    barred: tuple[str, ...] = ()  # Those whom diplomacy shields from this player.
    effects: dict[str, str | None] = {}  # Events that wait for a battle, and the opponent named for each.
    assaults: tuple[Win, ...] = ()
    refused: tuple[str, ...] = ()  # The challengers whose last challenge this player refused.
    besieger: str | None = None  # Who took the last Guard's hex, and is owed the Great Battle.


class Council(msgspec.Struct, frozen=True):
    """What only that player knows."""

    rosters: dict[str, tuple[Unit, ...]] = {}
    types: dict[str, tuple[str, ...]] = {}  # For each Warband that has fought with a roster, the unit types it has had.
    planned: dict[str, str] = {}  # The Guard's hex to assault on beating each rival.


class Stakes(msgspec.Struct, frozen=True):
    kind: Literal["challenge", "assault", "great"]
    turn: int
    prizes: dict[str, str] = {}  # The hex that each player takes by winning.
    shares: dict[str, int] = {}  # The allies' points.
    second: tuple[str, ...] = ()  # The players for whom it is not the first battle of the turn.
    mutual: bool = False
    scenario: str = ""
    effects: dict[str, tuple[str, ...]] = {}
    rosters: dict[str, tuple[Unit, ...]] = {}
    forfeit: bool = False  # The challenger has called for a forfeit, and the challenged has not answered.


class World(msgspec.Struct, kw_only=True):
    """The public part, which the state and every view have alike."""

    map: Map
    stage: Stage
    turn: int = 0
    order: tuple[str, ...] = ()
    holders: dict[str, str]
    empires: dict[str, Empire]
    battles: dict[str, Battle] = {}
    stakes: dict[str, Stakes] = {}
    window: datetime | None = None  # When the battle window closes at the latest.
    moves: tuple[Move, ...] = ()
    ending: Ending | None = None

    @property
    def grid(self) -> Grid:
        return grid_of(self.map)

    @property
    def playing(self) -> list[str]:
        return [seat for seat, empire in self.empires.items() if not empire.out]

    def size(self, seat: str) -> int:
        return list(self.holders.values()).count(seat)

    def rank(self, seat: str) -> tuple[int, int, int]:
        """Most hexes, then Empire points, then wins."""
        return self.size(seat), self.empires[seat].points, self.empires[seat].wins

    def guards(self, seat: str) -> list[str]:
        return [post for post in self.empires[seat].posts if self.holders.get(post) == seat]

    def contest_for(self, place: str) -> str | None:
        """The open battle that has this hex as a prize."""
        return next((battle for battle, stakes in self.stakes.items() if place in stakes.prizes.values()), None)


class State(World, kw_only=True):
    councils: dict[str, Council]
    phase: int = 1
    battles_called: int = 0
