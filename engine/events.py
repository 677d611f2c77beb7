"""What happened, and who may know it."""

import re
from typing import Any, Generic, TypeVar

import msgspec

from engine.dice import Roll


def plain(value: object) -> Any:
    """As JSON would give it back: only dicts, lists, strings and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))


class Viewer(msgspec.Struct, frozen=True):
    """Whoever is looking: a seat, one of the staff, both, or (by default) the public."""

    name: str | None = None
    plays: bool = False
    staff: bool = False
    colleagues: tuple[str, ...] = ()  # The staff, other than this viewer.

    @property
    def seat(self) -> str | None:
        return self.name if self.plays else None

    @property
    def all_staff(self) -> tuple[str, ...]:
        return (*self.colleagues, self.name) if self.staff and self.name else self.colleagues


PUBLIC = Viewer()


class Audience(msgspec.Struct, frozen=True, omit_defaults=True):
    """Staff may hold seats, so nothing that a seat must keep from its rivals is ever addressed to all staff."""

    everyone: bool = False
    seats: tuple[str, ...] = ()
    staff: bool = False
    recused: tuple[str, ...] = ()  # Those who, in this matter, do not count as staff.

    def includes(self, viewer: Viewer) -> bool:
        as_staff = self.staff and viewer.staff and viewer.name not in self.recused
        return self.everyone or viewer.seat in self.seats or as_staff


EVERYONE = Audience(everyone=True)
STAFF = Audience(staff=True)
NOBODY = Audience()


def only(*seats: str, staff: bool = False) -> Audience:
    return Audience(seats=seats, staff=staff)


def _macro_name(class_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", class_name).lower()


class Event(msgspec.Struct, frozen=True, tag=_macro_name, tag_field="event"):
    """A fact. `ZoneClaimed` is put into words by the template macro `zone_claimed`."""


class Stalled(Event, frozen=True):
    """Play is going nowhere. The campaign pauses, and staff are told."""

    passes: int


E = TypeVar("E")


class Told(msgspec.Struct, Generic[E], frozen=True, omit_defaults=True):
    """An event, who may know it, who is told at once instead of in the next report, and the dice behind it."""

    event: E
    to: Audience
    alert: Audience = NOBODY
    rolls: tuple[Roll, ...] = ()
    fleeting: bool = False  # It is told at once, and left out of the next report.
