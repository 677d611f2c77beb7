"""The options, numbers and map of an Iron Throne campaign. The defaults are in data.toml and map.toml."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from engine.board.map import Label, Map, Zone
from engine.book import Book, Points, Positive, Setting
from engine.rulesets.throne import hand
from engine.rulesets.throne.army import ITEMS, UNITS, Item, Unit
from engine.rulesets.throne.fields import OPEN_SEA, can_be_typed
from orders.names import Names, Vocabulary

Change = Annotated[int, Meta(ge=-1000, le=1000)]


class Options(Setting, frozen=True):
    pace: Literal["round", "card"] = "round"
    open_castles: bool = False
    events: bool = False


class Territory(Zone, frozen=True):
    castle: Literal["great", "lesser"] | None = None
    tax: Annotated[int, Meta(ge=2, le=5)] | None = None
    start: bool = True  # False for a great castle that nobody may have as their capital.
    aliases: tuple[Label, ...] = ()

    def __post_init__(self) -> None:
        if bool(self.castle) != bool(self.tax):
            raise ValueError(f"{self.name} needs both `castle` and `tax`, or neither")
        if not can_be_typed(self.name):
            raise ValueError(f"the `name` {self.name} could not be told from the other words of an order")


class Realms(Map, frozen=True):
    zones: tuple[Territory, ...]
    ports: tuple[str, ...] = ()  # In the order of the ring.
    sea_routes: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        names = {zone.name for zone in self.zones}
        for key, places in (("ports", self.ports), ("sea_routes", sum(self.sea_routes, ()))):
            if unknown := [place for place in places if place not in names]:
                raise ValueError(f"`{key}` names {unknown[0]}, which is not in `zones`")
        if len(set(self.ports)) < len(self.ports):
            raise ValueError("`ports` names a port twice")


class Season(Setting, frozen=True):
    name: Label
    rounds: Positive
    sea_risk: Annotated[int, Meta(ge=0, le=5)]
    tax_divisor: Positive = 1


class Ships(Setting, frozen=True):
    places: Positive
    siege_places: Positive


class BoughtCastles(Setting, frozen=True):
    in_the_box: Points
    tax: Points


class Raven(Setting, frozen=True):
    die: Positive
    wins_on: Positive


class Sigil(Setting, frozen=True):
    crowns: Points = 1
    siege_to_enter: Points = 1
    musters_anywhere: bool = False
    watch: Points = 0
    second_heir: bool = False
    curse_die: Points = 0
    ship_price: Positive | None = None
    ports_a_move: Positive = 1
    open_sea: bool = False
    must_land: bool = False
    knights_on_tax: Points = 0
    knights_on_spend: Points = 0
    wins_ties: bool = False


class EventCard(Setting, frozen=True):
    stags: Change = 0
    alms: Points = 0
    levy: Points = 0
    plague: Points = 0
    castle_tax: Change = 0
    sea_risk: Change = 0
    prices: dict[Item, Change] = {}


NO_SIGIL, NO_EVENT = Sigil(), EventCard()


class Data(Setting, frozen=True):
    crowns_to_win: Positive
    lives: Positive
    starting_footmen: Positive
    starting_stags: Points
    stags_to_a_dragon: Positive
    land_tax: Points
    deck: Annotated[tuple[str, ...], Meta(min_length=hand.A_ROUND, max_length=60)]
    seasons: Annotated[tuple[Season, ...], Meta(min_length=1)]
    prices: dict[Item, Positive]
    bonuses: dict[Unit, Points]
    ships: Ships
    bought_castles: BoughtCastles
    raven: Raven
    sigils: dict[str, Sigil]
    events: dict[Label, EventCard]

    def __post_init__(self) -> None:
        if unknown := [card for card in self.deck if card not in hand.FACES_OF]:
            raise ValueError(f"`deck` has the card {unknown[0]}; choose from {', '.join(hand.FACES_OF)}")
        if len(self.deck) % hand.A_ROUND:
            raise ValueError(f"`deck` must have a multiple of {hand.A_ROUND} cards")
        if len(self.prices) < len(ITEMS) or len(self.bonuses) < len(UNITS):
            raise ValueError("`prices` and `bonuses` must name every piece")


class ThroneBook(Book, frozen=True, kw_only=True):
    options: Options = Options()
    data: Data
    map: Realms

    def __post_init__(self) -> None:
        if len(self.capitals) < max(4, min(len(self.players), 12)):
            raise ValueError("`map` needs a great castle to start in for each player, and at least 4")

    @cached_property
    def territories(self) -> dict[str, Territory]:
        return {zone.name: zone for zone in self.map.zones}

    @cached_property
    def castles(self) -> dict[str, int]:
        """Each castle of the map, and its tax."""
        return {zone.name: zone.tax for zone in self.map.zones if zone.tax}

    @cached_property
    def great_castles(self) -> tuple[str, ...]:
        return tuple(zone.name for zone in self.map.zones if zone.castle == "great")

    @cached_property
    def capitals(self) -> tuple[str, ...]:
        return tuple(castle for castle in self.great_castles if self.territories[castle].start)

    @cached_property
    def sigils(self) -> dict[str, Sigil]:
        return {castle: sigil for castle, sigil in self.data.sigils.items() if castle in self.castles}

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        """By a border or a sea route."""
        joined = {place: set(beside) for place, beside in self.board.borders.items()}
        for one, other in self.map.sea_routes:
            joined[one].add(other)
            joined[other].add(one)
        return {place: tuple(sorted(beside)) for place, beside in joined.items()}

    @cached_property
    def distances(self) -> dict[str, dict[str, int]]:
        """From each territory, the steps to each that can be reached without ships."""
        table = {}
        for start in self.territories:
            table[start], reached = {start: 0}, [start]
            for here in reached:
                fresh = [there for there in self.neighbours[here] if there not in table[start]]
                table[start] |= dict.fromkeys(fresh, table[start][here] + 1)
                reached += fresh
        return table

    @cached_property
    def calendar(self) -> tuple[Season, ...]:
        """The season of each round."""
        return tuple(season for season in self.data.seasons for _ in range(season.rounds))

    @cached_property
    def names(self) -> Vocabulary:
        aliases = {alias: zone.name for zone in self.map.zones for alias in (zone.hold, *zone.aliases) if alias}
        return {
            "territory": Names(self.territories, aliases),
            "port": Names([*self.territories, OPEN_SEA], aliases | {"sea": OPEN_SEA}),
            "card": hand.NAMES,
        }

    def cards(self, held: hand.Hand) -> str:
        return hand.in_words(held)

    def money(self, stags: int) -> str:
        dragons, rest = divmod(stags, self.data.stags_to_a_dragon)
        if not dragons:
            return f"{stags} stag{'s' * (stags != 1)}"
        return f"{dragons} dragon{'s' * (dragons != 1)}{f' {rest}' if rest else ''}"
