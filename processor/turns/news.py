"""Events from outside the rules. They share the log and the reports with the engine's own."""

from datetime import datetime

from engine.events import Event


class Said(Event, frozen=True):
    by: str
    text: str


class Silent(Event, frozen=True):
    seat: str


class SilentAgain(Event, frozen=True):
    seat: str
    phases: int


class NobodyWrote(Event, frozen=True):
    pass


class Paused(Event, frozen=True):
    by: str
    reason: str | None


class Resumed(Event, frozen=True):
    by: str


class DeadlineMoved(Event, frozen=True):
    by: str
    to: datetime


class ResolvedEarly(Event, frozen=True):
    by: str


class TimeMadeUp(Event, frozen=True):
    until: datetime
