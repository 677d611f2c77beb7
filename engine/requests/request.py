"""A request, from its filing to its decision."""

from datetime import datetime
from typing import Any, Literal

import msgspec

from engine.impossible import Impossible as Impossible

Status = Literal["pending", "needs-info", "approved", "denied", "withdrawn", "stale", "reverted"]


class Line(msgspec.Struct, frozen=True):
    """What happens to one thing, in words."""

    topic: str  # What HISTORY finds it by.
    subject: str
    text: str
    secret_of: str | None = None  # The House that alone may know it, besides staff.


class Edit(msgspec.Struct, frozen=True, array_like=True):
    """One value, in plain form. With no `field` it is a whole record, made or removed."""

    table: str
    id: str
    field: str | None
    before: Any
    after: Any

    @property
    def key(self) -> str:
        return key(self.table, self.id, self.field)


def key(table: str, id: str, field: str | None = None) -> str:
    return f"{table}/{id}.{field}" if field else f"{table}/{id}"


class Proposal(msgspec.Struct, frozen=True):
    """What a request's changes would do, as things stand."""

    lines: tuple[Line, ...] = ()
    houses: tuple[str, ...] = ()  # Whose request it is. Their members see it.
    against: tuple[str, ...] = ()  # Whom else it touches. They learn of it once it is approved.
    significant: bool = False
    secret: bool = False  # Once approved, the changes as typed are still only for its Houses and staff.
    brief: tuple[str, ...] = ()  # What else staff should know when they decide.
    edits: tuple[Edit, ...] = ()
    relies_on: tuple[str, ...] = ()  # The keys of all that it reads or writes.
    topics: tuple[str, ...] = ()  # What else it is looked up by, besides its lines' topics and its Houses.


class Remark(msgspec.Struct, frozen=True):
    kind: Literal["question", "reply", "note"]
    by: str
    at: datetime
    text: str


class Decision(msgspec.Struct, frozen=True):
    number: int  # Counts the campaign's decisions, which are not made in the order of filing.
    by: str
    at: datetime
    note: str = ""
    override: bool = False


class Request(msgspec.Struct, frozen=True):
    id: str
    by: str
    at: datetime
    status: Status
    changes: tuple[str, ...]
    orders: tuple[dict[str, Any], ...] = ()  # The same in plain form, to be run again on approval.
    story: str = ""
    proposal: Proposal = Proposal()
    as_staff: bool = False  # It was filed in the line of duty, so its filer has no interest in it.
    taken_by: str | None = None
    remarks: tuple[Remark, ...] = ()
    decision: Decision | None = None
    reverts: str | None = None
    reverted_by: str | None = None

    @property
    def topics(self) -> set[str]:
        proposal = self.proposal
        listed = (*proposal.houses, *proposal.against, *proposal.relies_on, *proposal.topics)
        return {*listed, *(line.topic for line in proposal.lines)}


class Queue(msgspec.Struct):
    """The requests that wait, oldest first. Closed ones go to the archive."""

    open: dict[str, Request] = {}
    filed: int = 0
    decided: int = 0
