"""The options, map and numbers of the 1069 campaign. The defaults are in data.toml and map.toml."""

from functools import cached_property
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta

from engine.battles import orders as battle_orders
from engine.battles.battle import Timing
from engine.board.fields import coordinate
from engine.board.grid import Grid, grid_of
from engine.board.map import Map, board_of
from engine.book import Book, Points, Positive, Setting
from orders.names import Names, Vocabulary, letters

LETTERS = ("A", "B", "C")
SHIP, CASTLE = "ship", "castle"
Card = Literal["double move", "free crossing", "deploy last", "shift terrain"]
TABLE_CARDS = ("deploy last", "shift terrain")
NO_CARD = "none"
Face = Annotated[int, Meta(ge=1, le=7)]
Few = Annotated[int, Meta(ge=1, le=12)]
Banner = Annotated[str, Meta(pattern="^[A-Za-z]{2,8}$")]
_LAND = ("plain", "hills", "woods", "marsh", "bridge")


class Coast(Map, frozen=True, kw_only=True):
    """Each zone is a village, the hex marked * is the castle, and `ship` is where the Vikings begin."""

    ship: str

    def __post_init__(self) -> None:
        grid, board = grid_of(self), board_of(self)
        if len(grid.marked) != 1 or grid.marked[0] not in grid.land:
            raise ValueError(f"`grid` must mark one hex of land as the castle, with *; it marks {len(grid.marked)}")
        ship, castle = coordinate(self.ship) or "", grid.marked[0]
        if grid.terrain.get(ship) != "sea":
            raise ValueError(f"`ship` is {self.ship}, which is not a sea hex of the `grid`")
        if not self.zones:
            raise ValueError("`zones` must name at least one village")
        ashore = dict.fromkeys((*_LAND, "river"), 1)
        for name, places in board.hexes.items():
            if len(places) > 1 or places[0].coordinate == castle:
                raise ValueError(f"`grid` must give the village {name} one hex of its own")
            if coordinate(name) or letters(name) in (SHIP, CASTLE):
                raise ValueError(f"`zones` has a village called {name}, which in an order means something else")
            if grid.route(castle, {places[0].coordinate}, ashore) is None:
                raise ValueError(f"`grid` has no way by land from the castle to {name}")
        beaches = {at for at in grid.land if grid.route(at, {castle}, ashore) is not None}
        if grid.route(ship, {at for beach in beaches for at in grid.neighbours[beach]}, {"sea": 1}) is None:
            raise ValueError(f"`ship` is {ship}, from where it cannot sail to the castle's shore")


class Options(Setting, frozen=True):
    turns: Positive = 30


class Armies(Setting, frozen=True):
    total: Positive
    least: Few
    most: Few
    viking: tuple[Banner, Banner, Banner]
    norman: tuple[Banner, Banner, Banner]

    def __post_init__(self) -> None:
        if not len(LETTERS) * self.least <= self.total <= len(LETTERS) * self.most:
            raise ValueError("three armies from `least` to `most` points cannot make the `total`")
        names = [SHIP, *self.viking, *self.norman]
        if len(set(map(letters, names))) < len(names):
            raise ValueError("each army in `viking` and `norman` needs a name of its own")


class Moves(Setting, frozen=True):
    army: Few
    ship: Few
    retreat: Few
    ford: Face
    detour: Points


class Quiet(Setting, frozen=True):
    turns: Few
    within: Points


class Saves(Setting, frozen=True):
    winner: Face
    loser: Face
    draw: Face


class Quick(Setting, frozen=True):
    hit: Face
    card: Points


class Endgame(Setting, frozen=True):
    villages: Positive


class Data(Setting, frozen=True):
    armies: Armies
    moves: Moves
    quiet: Quiet
    saves: Saves
    cards: dict[Card, Points]
    quick: Quick
    ending: Endgame
    battles: Timing


class SagaBook(Book, frozen=True, kw_only=True):
    options: Options = Options()
    data: Data
    map: Coast

    @property
    def viking(self) -> str:
        return self.seats[0]

    @property
    def norman(self) -> str:
        return self.seats[1]

    def rival(self, seat: str) -> str:
        return self.norman if seat == self.viking else self.viking

    @cached_property
    def grid(self) -> Grid:
        return grid_of(self.map)

    @property
    def castle(self) -> str:
        return self.grid.marked[0]

    @cached_property
    def villages(self) -> dict[str, str]:
        """The hex of each."""
        return {name: place.coordinate for name, place in self.board.holds.items()}

    @cached_property
    def sites(self) -> dict[str, str]:
        """The name of each hex that has one."""
        return {place: name for name, place in self.villages.items()} | {self.castle: f"the {CASTLE}"}

    @cached_property
    def going(self) -> tuple[tuple[str, float], ...]:
        """What each terrain costs a route. A ford costs just more than the longest detour to a bridge."""
        return tuple({**dict.fromkeys(_LAND, 1), "river": 1.5 + self.data.moves.detour}.items())

    @cached_property
    def banners(self) -> dict[str, dict[str, str]]:
        """Each player's armies, by letter."""
        sides = zip(self.seats, (self.data.armies.viking, self.data.armies.norman), strict=False)
        return {seat: dict(zip(LETTERS, names, strict=True)) for seat, names in sides}

    def splits(self, total: int, armies: int, *, merging: bool = False) -> list[tuple[int, ...]]:
        """Every legal way to share out points. When `merging`, an army may be given none."""
        sizes = [*range(self.data.armies.most, self.data.armies.least - 1, -1), *[0] * merging]
        return [split for split in product(sizes, repeat=armies) if sum(split) == total]

    @cached_property
    def names(self) -> dict[str | None, Vocabulary]:
        """For each seat, and under None for anyone else."""
        sides = {name: seat for seat, banners in self.banners.items() for name in banners.values()}
        peoples = dict(zip(("Vikings", "Normans"), self.seats, strict=False))
        shared = {
            **battle_orders.vocabulary(self.seats),
            "army": Names((*LETTERS, SHIP)),
            "enemy": Names(sides, {f"{name} army": name for name in sides}),
            "side": Names(self.seats, sides | peoples),
            "place": Names((*self.villages, CASTLE, SHIP)),
            "card": Names((*self.data.cards, NO_CARD)),
        }
        names: dict[str | None, Vocabulary] = {None: shared}
        for seat, banners in self.banners.items():
            names[seat] = shared | {"army": Names((*LETTERS, SHIP), {name: letter for letter, name in banners.items()})}
        return names
