"""An open battle, and the events of deciding it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

import msgspec

from engine.events import Event
from engine.protocol import Standing, Timer

Outcome = Literal["won", "lost", "draw"]
Method = Literal["agreed", "admitted", "conceded", "unopposed", "ruled", "auto", "asked", "unplayed"]
BY_DICE = ("auto", "asked", "unplayed")


class Timing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    days_to_play: int = 14
    days_to_confirm: int = 3
    days_after_warning: int = 7

    def __post_init__(self) -> None:
        if not all(1 <= days <= 365 for days in msgspec.structs.astuple(self)):
            raise ValueError("each number of days must be from 1 to 365")


class Report(msgspec.Struct, frozen=True):
    """How a battle went: the side that won, or None for a draw, and the points lost by each side that counts them."""

    winner: str | None
    losses: dict[str, int] = {}


class Battle(msgspec.Struct):
    """All of it is public. A side goes by the name of its leader, and an ally speaks for the attacker's."""

    id: str
    attacker: str
    defender: str
    next_date: datetime | None = None  # None while it is frozen: disputed, or waiting for staff.
    ally: str | None = None
    fielded: dict[str, int] = {}  # Each side's points, where a result has figures.
    counts: Literal["nothing", "loser", "both"] = "nothing"  # Whose losses a result must give.
    reports: dict[str, Report] = {}
    auto: list[str] = []
    warned: bool = False
    corrected: bool = False  # A side has changed its report, so a bare CONFIRM may be an answer to the old one.

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender

    @property
    def players(self) -> tuple[str, ...]:
        return (self.attacker, self.ally, self.defender) if self.ally else (self.attacker, self.defender)

    @property
    def frozen(self) -> bool:
        return self.next_date is None

    @property
    def awaited(self) -> tuple[str, ...]:
        if self.frozen or not self.reports:
            return self.players
        return tuple(seat for seat in self.players if self.side(seat) not in self.reports)

    @property
    def timers(self) -> tuple[Timer, ...]:
        return (Timer(self.id, self.next_date),) if self.next_date else ()

    def side(self, seat: str) -> str:
        return self.attacker if seat == self.ally else seat

    def team(self, side: str) -> tuple[str, ...]:
        return (side, self.ally) if self.ally and side == self.attacker else (side,)

    def rival(self, seat: str) -> str:
        return self.attacker if seat == self.defender else self.defender

    def winner_if(self, seat: str, outcome: str) -> str | None:
        """`outcome` is how it went for `seat`, unless it names someone, as in "Bo won"."""
        named, _, outcome = outcome.rpartition(" ")
        return {"won": self.side(named or seat), "lost": self.rival(named or seat), "draw": None}[outcome]

    def outcome_for(self, seat: str, winner: str | None) -> Outcome:
        return "draw" if winner is None else "won" if winner == self.side(seat) else "lost"

    def counted(self, winner: str | None) -> tuple[str, ...]:
        """The sides whose losses go with this result."""
        if self.counts == "loser" and winner:
            return (self.rival(winner),)
        return self.sides if self.counts == "both" else ()

    def standing(self, phase: int, turn: int, out: tuple[str, ...] = ()) -> Standing:
        """Of a campaign that stops until this battle is decided."""
        title = f"Turn {turn}, battle {self.id}"
        return Standing(
            phase, title, at_table=self.awaited, frozen=frozen([self]), out=out, timed=False, timers=self.timers
        )

    def copy(self) -> "Battle":
        return msgspec.structs.replace(self, reports=dict(self.reports), auto=list(self.auto))


def frozen(battles: Iterable[Battle]) -> tuple[str, ...]:
    return tuple(battle.id for battle in battles if battle.frozen)


class Verdict(msgspec.Struct, frozen=True):
    winner: str | None
    method: Method
    losses: dict[str, int] = {}  # Empty for a battle that was conceded.


class ResultReported(Event, frozen=True):
    battle: str
    by: str
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    losses: dict[str, int]


class ResultsDiffer(Event, frozen=True):
    battle: str
    reports: dict[str, Report]


class Disputed(Event, frozen=True):
    battle: str
    by: str
    reason: str


class AutoAsked(Event, frozen=True):
    battle: str
    by: str


class Overdue(Event, frozen=True):
    battle: str
    until: datetime


class Referred(Event, frozen=True):
    """Silence cannot decide a battle that could end the campaign or put someone out of it."""

    battle: str
    sides: tuple[str, str]
    reports: dict[str, Report]


class Ruled(Event, frozen=True):
    battle: str
    by: str
    report: Report
    reason: str
    override: bool
