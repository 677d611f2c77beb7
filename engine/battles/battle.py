"""An open battle, and the events of deciding it."""

from datetime import datetime
from typing import Literal

import msgspec

from engine.events import Event
from engine.protocol import Timer

Outcome = Literal["won", "lost", "draw"]
Method = Literal["agreed", "admitted", "conceded", "unopposed", "ruled", "auto", "asked", "unplayed"]


class Timing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    days_to_play: int = 14
    days_to_confirm: int = 3
    days_after_warning: int = 7

    def __post_init__(self) -> None:
        if not all(1 <= days <= 365 for days in msgspec.structs.astuple(self)):
            raise ValueError("each number of days must be from 1 to 365")


class Battle(msgspec.Struct):
    """All of it is public. `reports` holds each side's word on who won, with None for a draw."""

    id: str
    attacker: str
    defender: str
    next_date: datetime | None  # None while it is frozen: disputed, or waiting for staff.
    reports: dict[str, str | None] = {}
    auto: list[str] = []
    warned: bool = False
    corrected: bool = False  # A side has changed its report, so a bare CONFIRM may be an answer to the old one.

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender

    @property
    def frozen(self) -> bool:
        return self.next_date is None

    @property
    def awaited(self) -> tuple[str, ...]:
        return tuple(side for side in self.sides if side not in self.reports or self.frozen)

    @property
    def timers(self) -> tuple[Timer, ...]:
        return (Timer(self.id, self.next_date),) if self.next_date else ()

    def rival(self, side: str) -> str:
        return self.defender if side == self.attacker else self.attacker

    def winner_if(self, side: str, outcome: str) -> str | None:
        return {"won": side, "lost": self.rival(side), "draw": None}[outcome]

    def outcome_for(self, side: str, winner: str | None) -> Outcome:
        return "draw" if winner is None else "won" if winner == side else "lost"

    def copy(self) -> "Battle":
        return msgspec.structs.replace(self, reports=dict(self.reports), auto=list(self.auto))


class Verdict(msgspec.Struct, frozen=True):
    winner: str | None
    method: Method


class ResultReported(Event, frozen=True):
    battle: str
    by: str
    winner: str | None
    loser: str | None


class ResultsDiffer(Event, frozen=True):
    battle: str
    reports: dict[str, str | None]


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
    reports: dict[str, str | None]


class Ruled(Event, frozen=True):
    battle: str
    by: str
    winner: str | None
    reason: str
    override: bool
