"""The options and numbers of an Empires Rampant campaign. The defaults are in data.toml."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from engine.battles import orders as battle_orders
from engine.battles.battle import Timing
from engine.board.grid import grid_of
from engine.board.map import Label, Map
from engine.book import Book, Points, Positive, Setting
from engine.rulesets.empires.chart import FOR_BATTLE
from orders.names import Names, Vocabulary
from orders.wording import count, listing

CAMPAIGN = "campaign"
Share = Annotated[int, Meta(ge=0, le=40)]
Few = Annotated[int, Meta(ge=1, le=6)]


class Options(Setting, frozen=True):
    turns: Points = 10  # 0 for no limit.
    start_points: Points = 0


class Generated(Setting, frozen=True):
    hexes_per_player: Annotated[int, Meta(ge=8, le=24)]
    cities_apart: Annotated[int, Meta(ge=5, le=6)]
    mountains: Share
    rivers: Share


class Start(Setting, frozen=True):
    guards: Few
    within: Annotated[int, Meta(ge=1, le=2)]


class Warbands(Setting, frozen=True):
    campaign: Positive
    guard: Positive
    one_race: Annotated[int, Meta(ge=0, le=100)]
    new_unit: Points


class Moves(Setting, frozen=True):
    hexes: Few
    claims: Few
    claim: Points
    rough: Points


class Challenges(Setting, frozen=True):
    battles: Few
    prize_within: Few
    forfeit: Points
    assault: Points


class Pay(Setting, frozen=True):
    loss: Points
    draw: Points
    allied: Points


class Band(Setting, frozen=True):
    name: Label
    points: Points
    margin: Positive


class Events(Setting, frozen=True):
    people_want: Points
    plague: Points
    victory: Points
    mine: Points


class Quick(Setting, frozen=True):
    advantage: Positive
    modifiers: dict[str, int]

    def __post_init__(self) -> None:
        if unknown := [event for event in self.modifiers if event not in FOR_BATTLE]:
            raise ValueError(f"`modifiers` names {unknown[0]}; the events of battle are {listing(FOR_BATTLE)}")


class Data(Setting, frozen=True):
    scenarios: Annotated[tuple[Label, ...], Meta(min_length=1)]
    map: Generated
    start: Start
    warbands: Warbands
    moves: Moves
    challenges: Challenges
    points: Pay
    bands: Annotated[tuple[Band, ...], Meta(min_length=1)]
    events: Events
    quick: Quick
    battles: Timing


class EmpiresBook(Book, frozen=True, kw_only=True):
    options: Options = Options()
    data: Data

    def __post_init__(self) -> None:
        if self.map:
            self._check_map(self.map)

    def _check_map(self, drawn: Map) -> None:
        grid, start = grid_of(drawn), self.data.start
        if len(grid.marked) < len(self.players):
            raise ValueError(
                f"`map` marks {count(len(grid.marked), 'site')} for cities with *, "
                f"but there are {len(self.players)} players"
            )
        cities = grid.marked[: len(self.players)]
        for city in cities:
            if city not in grid.land:
                raise ValueError(f"`map` has the city at {city} in the sea")
            shared = {at for other in cities if other != city for at in (other, *grid.within(other, start.within))}
            if len(set(grid.within(city, start.within)) - shared) < start.guards:
                raise ValueError(
                    f"`map`: the city at {city} needs {start.guards} hexes of land within {start.within} "
                    "that are not as near to another city"
                )

    @cached_property
    def warbands(self) -> dict[str, int]:
        """Each Warband's name, and the most points that it may have."""
        sizes, guards = self.data.warbands, range(1, self.data.start.guards + 1)
        return {CAMPAIGN: sizes.campaign} | {f"guard {number}": sizes.guard for number in guards}

    @cached_property
    def names(self) -> Vocabulary:
        also = {form: name for name in self.warbands for form in (f"{name} warband", name.replace("uard ", ""))}
        return {**battle_orders.vocabulary(self.seats), "warband": Names(self.warbands, also)}
