"""The options and numbers of a Warden campaign. The defaults are in data.toml and map.toml."""

from functools import cached_property
from typing import Annotated

import msgspec
from msgspec import Meta

from engine.battles.battle import Timing
from engine.board.map import Label, Map, connected
from engine.book import Book, Player, Points, Positive, Setting
from orders.names import Names, Vocabulary


class Options(Setting, frozen=True):
    mode: str = "step-by-step"
    boons: bool = False

    def __post_init__(self) -> None:
        if self.mode not in ("step-by-step", "forced-march"):
            raise ValueError('`mode` must be "step-by-step" or "forced-march"')


class Scoring(Setting, frozen=True):
    target: Positive
    winner_die: Positive
    loser: Points
    draw: Points
    claim: Points = 0


class Boon(Setting, frozen=True):
    roll: Label | None = None
    points: Points = 0


class Row(Setting, frozen=True):
    adds: tuple[Label, ...] = ()
    choice: Label | None = None
    character: bool = False

    def __post_init__(self) -> None:
        if bool(self.adds) == bool(self.choice):
            raise ValueError("a row needs either `adds` or `choice`")


class Table(Setting, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=3)]
    rows: tuple[Row, ...]


class Faction(Setting, frozen=True):
    starter: tuple[Label, ...] = ()
    tables: dict[Label, Table] = {}


class Data(Setting, frozen=True):
    game_modes: Annotated[tuple[Label, ...], Meta(min_length=1)]
    ladder: Annotated[tuple[Positive, ...], Meta(min_length=1)]
    idle_rounds: Positive
    step_by_step: Scoring = msgspec.field(name="step-by-step")
    forced_march: Scoring = msgspec.field(name="forced-march")
    battles: Timing
    boons: dict[str, Boon]
    factions: dict[Label, Faction]


class WardenPlayer(Player, frozen=True):
    faction: Label | None = None
    commander: Label | None = None
    starter: tuple[Label, ...] = ()


class WardenBook(Book, frozen=True, kw_only=True):
    players: tuple[WardenPlayer, ...] = ()
    options: Options = Options()
    data: Data
    map: Map

    def __post_init__(self) -> None:
        self._check_map()
        self._check_data()
        self._check_players()

    def _check_map(self) -> None:
        zones = list(self.board.zones)
        if len(zones) < (6 if self.marching else 2):
            raise ValueError(f"`map` has too few zones for {self.options.mode}")
        if self.marching and len(connected(zones[0], self.board.borders.__getitem__, zones)) < len(zones):
            raise ValueError("`map` has zones that no march could reach")

    def _check_data(self) -> None:
        for name, faction in self.data.factions.items():
            for title, table in faction.tables.items():
                if len(table.rows) != (rows := 5 * table.dice + 1):
                    raise ValueError(f"`data.factions.{name}.tables.{title}` needs {rows} `rows` for {table.dice}D6")
        for place, boon in self.data.boons.items():
            if self.options.boons and boon != Boon() and not self.board.names.exact(place):
                raise ValueError(f"`data.boons` names {place}, which is not on the map")
            if boon.roll and boon.roll not in self.names["table"].names:
                raise ValueError(f"`data.boons.{place}.roll`: no faction has a table called {boon.roll}")

    def _check_players(self) -> None:
        if not self.marching and len(self.players) > 2:
            raise ValueError('step-by-step is for 2 `players`; for more, set `mode = "forced-march"` under [options]')
        factions = self.names["faction"]
        for player in self.players:
            if self.marching and self.board.names.exact(player.name):
                raise ValueError(f"`players`: {player.name} is also a place on the map, so it cannot be a name")
            if player.faction and not factions.exact(player.faction) and (meant := factions.slips(player.faction)):
                raise ValueError(f"`players`: {player.name}'s `faction` is {player.faction}; did you mean {meant[0]}?")

    @property
    def marching(self) -> bool:
        return self.options.mode == "forced-march"

    @property
    def scoring(self) -> Scoring:
        return self.data.forced_march if self.marching else self.data.step_by_step

    @cached_property
    def boons(self) -> dict[str, Boon]:
        """The boons in force, by zone."""
        listed = self.data.boons.items() if self.options.boons else ()
        return {zone: boon for place, boon in listed if (zone := self.board.names.exact(place)) and boon != Boon()}

    def faction(self, name: str | None) -> Faction:
        return self.data.factions.get(name or "") or Faction()

    @cached_property
    def names(self) -> Vocabulary:
        factions, zones = self.data.factions, self.board.zones.values()
        tables = {name: table for faction in factions.values() for name, table in faction.tables.items()}
        rows = (row for faction in factions.values() for table in faction.tables.values() for row in table.rows)
        holds = {zone.hold: zone.name for zone in zones if zone.hold}
        return {
            "zone": self.board.names,
            "target": Names(self.board.zones, {seat: seat for seat in self.seats} | holds),
            "faction": Names(factions, {form: name for name in factions for form in (f"House {name}", f"{name}s")}),
            "table": Names(
                tables, {form: name for name in tables for form in (f"{name}s", f"unit {name}", f"{name} unit")}
            ),
            "recruit": Names(dict.fromkeys(name for row in rows for name in row.adds)),
        }
