"""The orders with which requests are filed, discussed and decided."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from orders.fields import MOST_ENTRIES, Context, Flag, FreeText, Reference
from orders.misread import Misread
from orders.order import Kind, Order, Timing

# What a link leaves for its sender to write over.
YOUR_REASON, YOUR_QUESTION, YOUR_ANSWER = PLACEHOLDERS = "(your reason)", "(your question)", "(your answer)"
_REQUEST = Reference("R", "request")
_JOINER = r"\s*(?:(?:,|&|\+|\band\b)\s*)*"
_LETTERED = re.compile(rf"{_JOINER}(?=r[ -]?\d)", re.I)
_BARE = re.compile(rf"{_JOINER}(?=#?\d+\s*(?:$|[,&+;.]|and\b))", re.I)
_RANGE = re.compile(r"\s*(?:[-–—]|to\b|through\b|\.\.+)\s*r?\d|\s*(?:,|&|and\b)\s*#?\d", re.I)


@dataclass(frozen=True)
class References(Reference):
    """Ids in a row. A bare number counts only where it could not be the start of a note."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        ids: list[str] = []
        while len(ids) < MOST_ENTRIES:
            id, text = super().take(text, context, whole=whole)
            ids.append(id)
            if not (joiner := _LETTERED.match(text) or _BARE.match(text)):
                break
            text = text[joiner.end() :]
        else:
            raise Misread(f"A list may have at most {MOST_ENTRIES} entries.", near=True)
        if _RANGE.match(text):
            raise Misread(f"Name each {self.noun}, as in {self.letter}7, {self.letter}8.", near=True)
        return tuple(dict.fromkeys(ids)), re.sub(r"(?i)^\s*(?:[.;,]|(?:and|then)\s*$)", "", text)

    def write(self, value: Any) -> str:
        return ", ".join(value)

    def usage(self, name: str) -> str:
        return f"{self.letter}7, {self.letter}8, …"


class Change(Order, frozen=True):
    """Something that waits for staff. The changes in one message form one request."""

    by_request = True

    @property
    def slot(self) -> None:
        return None


class Request(Change, frozen=True):
    """Ask staff for anything that no other order covers. If they approve it, it is published."""

    text: Annotated[str, FreeText()]

    everyday = True
    examples = ("REQUEST A tourney at the harvest feast.",)


class Story(Order, frozen=True):
    """Give the story behind the changes in this mail, or a link to it. It runs on over blank lines, so put it last."""

    text: Annotated[str, FreeText(paragraphs=True)]

    everyday = True
    examples = ("STORY All winter they drilled in the yard.",)

    @property
    def slot(self) -> None:
        return None


class Queue(Order, frozen=True):
    """List the requests that wait, oldest first; or see one in full."""

    request: Annotated[str | None, _REQUEST] = None

    timing = Timing.QUERY
    everyday = True
    synonyms = ("requests",)
    examples = ("QUEUE", "QUEUE R7")

    @property
    def slot(self) -> str:
        return str(self)


class Audit(Order, frozen=True):
    """A rule set's query for the approved changes to one thing; by default, to the sender's House."""

    topic: str | None = None

    timing = Timing.QUERY

    @property
    def slot(self) -> str:
        return str(self)


class RequestOrder(Order, frozen=True):
    request: Annotated[str, _REQUEST]

    everyday = True

    @property
    def slot(self) -> str | None:
        return None


class Reply(RequestOrder, frozen=True):
    """Answer a question from staff, or add to a request of your House."""

    text: Annotated[str, FreeText(paragraphs=True)]

    synonyms = ("answer",)
    examples = ("REPLY R7 The smith was paid from the harvest tithe.",)


class Withdraw(RequestOrder, frozen=True):
    """Take back a request of yours that still waits."""

    destroys = True
    examples = ("WITHDRAW R7",)


class Take(RequestOrder, frozen=True):
    """Show other staff that you are dealing with a request."""

    staff = True
    examples = ("TAKE R7",)


class Approve(Order, frozen=True):
    """Apply requests, each whole or not at all. The word override is for when all staff have an interest."""

    requests: Annotated[tuple[str, ...], References("R", "request")]
    override: Annotated[bool, Flag("override")] = False
    note: Annotated[str | None, FreeText()] = None

    staff = True
    destroys = True
    synonyms = ("approved", "accept")
    examples = ("APPROVE R7", "APPROVE R7, R8 Well told.")

    @property
    def request(self) -> str:
        (only,) = self.requests
        return only

    @property
    def slot(self) -> str:
        return ", ".join(self.requests)

    def singly(self) -> list["Approve"]:
        """So that one request which cannot be approved holds up no other."""
        return [Approve((request,), self.override, self.note) for request in self.requests]


class Deny(RequestOrder, frozen=True):
    """Turn a request down, with a reason for its House."""

    override: Annotated[bool, Flag("override")]
    reason: Annotated[str, FreeText()]

    staff = True
    everyday = False
    synonyms = ("denied", "reject")
    examples = ("DENY R7 The House cannot afford it this year.",)

    @property
    def slot(self) -> str:
        return self.request


class Ask(RequestOrder, frozen=True):
    """Put a question to whoever filed a request. It waits for their REPLY."""

    text: Annotated[str, FreeText()]

    staff = True
    examples = ("ASK R7 Who pays the smith?",)


class Note(RequestOrder, frozen=True):
    """Add a note to a request, for staff alone."""

    text: Annotated[str, FreeText()]

    staff = True
    secret = True
    examples = ("NOTE R7 Their third purchase this month.",)


class Revert(RequestOrder, frozen=True):
    """Undo an approved request with a new entry, unless later ones depend on it."""

    override: Annotated[bool, Flag("override")]
    reason: Annotated[str, FreeText()]

    staff = True
    everyday = False
    destroys = True
    examples = ("REVERT R7 It was meant for another unit.",)


KINDS: tuple[Kind, ...] = (Request, Story, Reply, Withdraw, Queue, Take, Approve, Deny, Ask, Note, Revert)
QueueOrder = RequestOrder | Approve | Queue | Audit
