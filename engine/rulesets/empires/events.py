"""What can happen in Empires Rampant. templates/empires/events.md.j2 puts each into words."""

import msgspec

from engine.battles.battle import Method
from engine.dice import RollOff
from engine.events import Event
from engine.rulesets.empires.chart import Pick
from engine.rulesets.empires.state import Unit


class CitiesFounded(Event, frozen=True):
    cities: dict[str, str]


class HomesClashed(Event, frozen=True):
    roll_off: RollOff


class HomeSettled(Event, frozen=True):
    seat: str
    hexes: tuple[str, ...]
    unasked: tuple[str, ...]


class TurnBegan(Event, frozen=True):
    turn: int
    order: tuple[str, ...]


class EventPicked(Event, frozen=True):
    seat: str
    pick: Pick
    repeated: bool  # It had fallen on that player already.
    amount: int  # Its number: the points paid or promised, or the hexes allowed.


class PicksGone(Event, frozen=True):
    gone: tuple[str, ...]
    all_of_them: bool


class Marched(Event, frozen=True):
    seat: str
    path: tuple[str, ...]
    storm: str | None


class Barred(Event, frozen=True):
    place: str
    holder: str
    fallback: tuple[str, ...]


class Claimed(Event, frozen=True):
    seat: str
    place: str
    cost: int
    rough: bool
    bargain: bool


class OrderFailed(Event, frozen=True):
    """All or part of an order could not be carried out. Only its owner hears of it."""

    order: str
    reason: str


class BattleCalled(Event, frozen=True):
    battle: str
    kind: str
    attackers: tuple[str, ...]
    defender: str
    prizes: dict[str, str]
    mutual: bool
    scenario: str
    paid: int


class QuickBattle(Event, frozen=True):
    battle: str
    throws: dict[str, tuple[int, int]]
    modifiers: dict[str, dict[str, int]]
    totals: dict[str, int]


class Pay(msgspec.Struct, frozen=True):
    """One player's Empire points from a battle, and the sum that gives them."""

    base: int
    allied: int
    halved: bool
    victory: int | None  # What event 4 added; 0 if it cost the player everything.
    total: int


class BattleDecided(Event, frozen=True):
    battle: str
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    method: Method
    band: str | None
    killed: int | None
    fielded: int | None
    pay: dict[str, Pay]


class Conquered(Event, frozen=True):
    seat: str
    place: str
    loser: str
    guard: bool
    returned: bool  # The conqueror's own Guard is back on it.


class ForfeitCalled(Event, frozen=True):
    battle: str
    by: str
    of: str


class Accepted(Event, frozen=True):
    battle: str
    by: str


class Refused(Event, frozen=True):
    battle: str
    by: str
    challenger: str
    paid: int
    silent: bool
    again: bool


class AssaultPlanned(Event, frozen=True):
    planned: dict[str, str]


class Besieged(Event, frozen=True):
    seat: str
    by: str


class Eliminated(Event, frozen=True):
    seat: str
    by: str


class Lapsed(Event, frozen=True):
    battle: str


class CarriedOver(Event, frozen=True):
    battles: tuple[str, ...]


class RosterChanged(Event, frozen=True):
    warband: str
    units: tuple[Unit, ...]
    limit: int


class Recruited(Event, frozen=True):
    seat: str
    paid: int


class Crowned(Event, frozen=True):
    winners: tuple[str, ...]
    ending: str
