"""ADJUST, with which staff put right a figure or a holder. Each rule set says which there are, and their bounds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from engine.events import Event
from engine.impossible import Impossible
from orders.fields import Context, Field, FreeText, Name
from orders.misread import Misread
from orders.names import LONGEST_NAME, Names
from orders.order import Order
from orders.wording import excerpt, listing

if TYPE_CHECKING:
    from engine.protocol import Step

NOBODY = "nobody"
MOST = 9999
_SHIFT = re.compile(r"([a-z]+):? *(?:by )?(\+|[-−–]|to |=) ?(\d{1,6})(?![.,]?\d|\w)", re.I)
_HOLDER = re.compile(r"(?:holder|owner|held by)\b:? *(?:to |= ?)?", re.I)
_NOBODY = re.compile(r"(?:nobody|none|no[ -]?one)\b", re.I)
_SUBJECT = re.compile(rf"(.{{1,{LONGEST_NAME}}}?)(?:['’]s)?[:,]? (?={_HOLDER.pattern}|{_SHIFT.pattern})", re.I)


class Shift(msgspec.Struct, frozen=True):
    figure: str
    number: int
    absolute: bool = False

    def applied_to(self, before: int) -> int:
        return self.number if self.absolute else before + self.number

    def __str__(self) -> str:
        return f"{self.figure} to {self.number}" if self.absolute else f"{self.figure} {self.number:+}"


@dataclass(frozen=True)
class Shifted(Field):
    figure: Name

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := _SHIFT.match(text)):
            raise Misread(f"“{excerpt(text, 40)}” needs a figure and then a sign, as in -1, +2 or to 3.", near=True)
        sign = -1 if found[2] in "-−–" else 1
        figure = self.figure.one(found[1], context)
        return Shift(figure, sign * int(found[3]), found[2].lower() in ("to ", "=")), text[found.end() :].lstrip(".")

    def usage(self, name: str) -> str:
        return "figure +1"


@dataclass(frozen=True)
class _ShiftOrHolder(Shifted):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (lead := _HOLDER.match(text)):
            return super().take(text, context, whole=whole)
        if nobody := _NOBODY.match(text, lead.end()):
            return NOBODY, text[nobody.end() :].lstrip(".")
        if not text[lead.end() :].strip():
            raise Misread(f"Name the new holder, or write {NOBODY}.", near=True)
        return Name("person", guess=False).take(text[lead.end() :], context, whole=False)

    def write(self, value: Any) -> str:
        return str(value) if isinstance(value, Shift) else f"holder {value}"


@dataclass(frozen=True)
class _Subject(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := _SUBJECT.match(text)):
            raise Misread("Say whose figure changes and how, as in Ana points +2, or give a place's holder.", near=True)
        return found[1], text[found.end() :]


class Adjust(Order, frozen=True):
    """Put right a figure, or who holds a place. The change and its reason are published."""

    subject: Annotated[str, _Subject()]
    change: Annotated[Shift | str, _ShiftOrHolder(Name("figure", open=True))]
    reason: Annotated[str, FreeText()]

    staff = True
    destroys = True
    examples = ("ADJUST Umbers holder Bo They swapped at the club.", "ADJUST Ana points +2 B3 was entered wrongly.")

    @property
    def slot(self) -> None:
        return None


class Adjusted(Event, frozen=True):
    by: str
    subject: str
    figure: str
    before: str | None  # None for a secret figure, of which only the shift is told.
    after: str
    reason: str


@dataclass(slots=True)
class Adjustment:
    """One ADJUST being carried out. Its methods raise `Impossible`, or tell of the change and give the new value."""

    by: str
    order: Adjust
    step: "Step[Any]"

    def subject(self, names: Names, noun: str) -> str:
        if not (name := names.exact(self.order.subject)):
            raise Impossible(names.unknown(self.order.subject, noun).reason)
        return name

    def figure(self, figures: Names, hint: str) -> str | None:
        """None if the order gives a holder. `hint` says what these rules let staff adjust."""
        change = self.order.change
        figure = figures.exact(change.figure if isinstance(change, Shift) else "holder")
        if not figure:
            raise Impossible(f"Here staff can adjust {hint}.")
        return figure if isinstance(change, Shift) else None

    def player(self, playing: Iterable[str]) -> str:
        return self.subject(Names(playing), "player still in the campaign")

    @property
    def shift(self) -> Shift:
        assert isinstance(self.order.change, Shift)
        return self.order.change

    def number(self, subject: str, figure: str, before: int) -> int:
        after = self.shift.applied_to(before)
        if not 0 <= after <= MOST:
            raise Impossible(f"That would take {subject}'s {figure} from {before} to {after}: it must be 0 to {MOST}.")
        self.tell(subject, figure, str(before), str(after))
        return after

    def holder(self, place: str, before: str | None, playing: Iterable[str]) -> str | None:
        after, allowed = str(self.order.change), (*playing, NOBODY)
        if after not in allowed:
            raise Impossible(f"{after} is not a player who is still in the campaign: give {listing(allowed, 'or')}.")
        self.tell(place, "holder", before or NOBODY, after)
        return None if after == NOBODY else after

    def tell(self, subject: str, figure: str, before: str | None, after: str) -> None:
        if before == after:
            raise Impossible(f"That changes nothing: {subject} has {figure} {before} already.")
        self.step.tell(Adjusted(self.by, subject, figure, before, after, self.order.reason))
