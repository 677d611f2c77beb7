"""What can happen to a request. templates/requests/events.md.j2 puts each into words."""

from datetime import datetime

import msgspec

from engine.events import Event
from engine.requests.orders import Approve
from engine.requests.request import Line, Request


class Docket(msgspec.Struct, frozen=True):
    """A request as one reader may see it, with the lines that they could send about it."""

    request: Request
    handles: bool  # The reader is one of the staff who decide it.
    lines: tuple[str, ...]
    override: bool = False  # No staff are impartial, so a decision must give its reason.


class Filed(Event, frozen=True):
    docket: Docket
    yes: Approve | None = None  # What a plain "yes" to this mail means.


class Replied(Event, frozen=True):
    docket: Docket
    yes: Approve | None = None


class Asked(Event, frozen=True):
    docket: Docket
    prose: str  # The order that an answer in plain prose is the text of.


class Noted(Event, frozen=True):
    request: str


class Taken(Event, frozen=True):
    request: str
    by: str


class Closed(Event, frozen=True):
    docket: Docket


class Chronicled(Event, frozen=True):
    """An approved change, for the report and the audit trail."""

    request: str
    by: str
    decided_by: str
    at: datetime
    houses: tuple[str, ...]
    changes: tuple[str, ...]
    lines: tuple[Line, ...]
    reverts: str | None
    reverted_by: str | None


class Overridden(Event, frozen=True):
    request: str
    by: str
    status: str
    reason: str


class QueueShown(Event, frozen=True):
    dockets: tuple[Docket, ...]


class RequestShown(Event, frozen=True):
    docket: Docket


class HistoryShown(Event, frozen=True):
    topic: str
    entries: tuple[Chronicled, ...]
    more: bool
