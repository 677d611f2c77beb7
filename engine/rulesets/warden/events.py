"""What can happen in a Warden campaign. templates/warden/events.md.j2 puts each into words."""

from engine.battles.battle import Method
from engine.dice import RollOff
from engine.events import Event


class DraftRound(Event, frozen=True):
    picks: dict[str, str]
    at_random: tuple[str, ...]
    clash: RollOff | None


class LastZone(Event, frozen=True):
    zone: str
    roll_off: RollOff


class SeatsClashed(Event, frozen=True):
    wanted: dict[str, str]
    roll_off: RollOff


class Seated(Event, frozen=True):
    seat: str
    zone: str
    at_random: bool


class OrderRolled(Event, frozen=True):
    roll_off: RollOff


class Passed(Event, frozen=True):
    seat: str
    no_target: bool


class ZoneClaimed(Event, frozen=True):
    seat: str
    zone: str
    points: int


class FellBack(Event, frozen=True):
    """An attack's first target was out of reach. Only its owner learns what that was."""

    first: str
    fallback: str


class PlanStopped(Event, frozen=True):
    order: str
    why: str  # "gone", "threat" or "seat"


class BattleCalled(Event, frozen=True):
    battle: str
    attacker: str
    defender: str
    zone: str | None
    points: int
    game_mode: str


class QuickBattle(Event, frozen=True):
    battle: str
    throws: dict[str, tuple[int, int]]


class BattleDecided(Event, frozen=True):
    battle: str
    attacker: str
    defender: str
    winner: str | None
    method: Method
    zone: str | None
    holder: str | None
    points: dict[str, int]


class BoonScored(Event, frozen=True):
    seat: str
    zone: str
    points: int


class BoonGranted(Event, frozen=True):
    seat: str
    zone: str
    table: str


class Qualified(Event, frozen=True):
    seat: str
    points: int


class Eliminated(Event, frozen=True):
    seat: str
    by: str


class Crowned(Event, frozen=True):
    seat: str
    ending: str


class BannerRaised(Event, frozen=True):
    seat: str
    faction: str | None = None
    commander: str | None = None
    starter: tuple[str, ...] = ()


class Recruited(Event, frozen=True):
    seat: str
    table: str
    totals: tuple[int, ...]  # All but the last were rerolled.
    adds: tuple[str, ...]
    choice: str | None


class Chosen(Event, frozen=True):
    seat: str
    name: str
    choice: str | None


class ListsRevealed(Event, frozen=True):
    battle: str
    lists: dict[str, tuple[str, ...]]
