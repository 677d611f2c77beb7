"""What can happen in an Iron Throne campaign. templates/throne/events.md.j2 puts each into words."""

from typing import Literal

import msgspec

from engine.dice import RollOff
from engine.events import Event
from engine.rulesets.throne.army import Army, Item, Unit
from engine.rulesets.throne.book import EventCard


class Arrival(msgspec.Struct, frozen=True):
    """Troops entering a territory. `rival` held it, or is being fought for it."""

    place: str
    army: Army
    outcome: Literal["own", "reinforced", "taken", "invaded", "drowned"]
    rival: str | None = None
    wrecked: int = 0  # Siege weapons that stood there with no troops.
    sea_risk: int | None = None
    drowned: Army | None = None


class Marched(Event, frozen=True):
    origin: str
    arrivals: tuple[Arrival, ...]


class Sailed(Event, frozen=True):
    origin: str
    target: str
    ships: int
    cargo: Army
    rival: str | None  # Whose ships lie there.
    landing: bool
    arrival: Arrival | None


class Landed(Event, frozen=True):
    arrival: Arrival


class Taxed(Event, frozen=True):
    stags: int
    from_land: int
    from_castles: int
    knights: dict[str, int]


class Bought(msgspec.Struct, frozen=True):
    number: int
    item: Item
    site: str


class Spent(Event, frozen=True):
    stags: int
    bought: tuple[Bought, ...]
    knights: dict[str, int]


class TookFirst(Event, frozen=True):
    pass


Deed = Marched | Sailed | Landed | Taxed | Spent | TookFirst


class CapitalsClashed(Event, frozen=True):
    castle: str
    roll_off: RollOff


class CapitalTaken(Event, frozen=True):
    seat: str
    castle: str
    at_random: bool


class Seated(Event, frozen=True):
    order: tuple[str, ...]


class CardsLocked(Event, frozen=True):
    pass


class CardsFlipped(Event, frozen=True):
    round: int
    number: int
    order: tuple[str, ...]


class Played(Event, frozen=True):
    seat: str
    card: str
    deed: Deed | None


class FellShort(Event, frozen=True):
    """Why an action failed, or did less than it said. Only its owner learns what it was."""

    action: str
    reasons: tuple[str, ...]
    fell_back: bool


class BattlesBegan(Event, frozen=True):
    harbours: tuple[str, ...]
    territories: tuple[str, ...]


class WatchPaid(Event, frozen=True):
    seat: str
    place: str | None
    army: Army
    roll: int | None
    raven: bool


class Die(msgspec.Struct, frozen=True):
    unit: Unit
    total: int  # With the bonus.
    bonus: int
    lost: bool


class Fought(Event, frozen=True):
    """Each pair is the invader's and then the defender's. In a harbour, ships are counted as footmen."""

    place: str
    harbour: bool
    seats: tuple[str, str]
    before: tuple[Army, Army]
    after: tuple[Army, Army]
    defender_wins_ties: bool
    exchanges: tuple[tuple[tuple[Die, ...], tuple[Die, ...]], ...]


class CargoSank(Event, frozen=True):
    seat: str
    port: str
    army: Army


class CameAshore(Event, frozen=True):
    """The landing that waited for a harbour's battle."""

    seat: str
    port: str
    arrival: Arrival | None


class CurseRolled(Event, frozen=True):
    seat: str
    castle: str
    roll: int
    victim: Literal["second heir", "Heir", "King"] | None


class Eliminated(Event, frozen=True):
    seat: str
    cause: Literal["castles", "lives"]
    had_raven: bool


class CrownsTied(Event, frozen=True):
    seats: tuple[str, ...]
    crowns: int


class Ended(Event, frozen=True):
    how: Literal["crowns", "last survivor", "raven", "the Others"]
    winner: str | None
    crowns: int


class SeasonTurned(Event, frozen=True):
    name: str
    sea_risk: int
    tax_divisor: int


class EventDrawn(Event, frozen=True):
    name: str
    card: EventCard
    poorest: tuple[str, ...]
    dead: dict[str, Army]


class OddsGiven(Event, frozen=True):
    invaders: str
    defenders: str
    chance: float
    defender_wins_ties: bool
