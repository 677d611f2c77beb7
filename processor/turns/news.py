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


class Extended(Event, frozen=True):
    by: str
    to: datetime


class WentAway(Event, frozen=True):
    seat: str
    until: datetime


class CameBack(Event, frozen=True):
    seat: str


class Absent(Event, frozen=True):
    seat: str


class Resigned(Event, frozen=True):
    seat: str
    autopilot: bool


class AutopilotSet(Event, frozen=True):
    by: str
    seat: str
    on: bool
    reason: str | None


class Replaced(Event, frozen=True):
    by: str
    old: str
    newcomer: str
    seat: str
    reason: str | None


class AddressChanged(Event, frozen=True):
    by: str
    person: str


class Announced(Event, frozen=True):
    by: str
    text: str


class CalledOff(Event, frozen=True):
    by: str
    reason: str | None


class Undone(Event, frozen=True):
    by: str
    reason: str
    title: str
    agreed: tuple[str, ...]


class Retaken(Event, frozen=True):
    same_dice: bool


class Restored(Event, frozen=True):
    pass
