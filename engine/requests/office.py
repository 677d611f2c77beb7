"""Who may see a request, and who may decide it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.book import Book
from engine.events import Audience, Event, Viewer
from engine.protocol import Ledger
from engine.requests import events, orders
from engine.requests.archive import Archive
from engine.requests.request import Line, Queue, Request
from orders.order import Order

MOST_IN_A_HISTORY = 50


@dataclass(slots=True)
class Office:
    """The queue of one game, as it looks to `viewer`."""

    ledger: Ledger[Any, Any]
    book: Book
    state: object
    queue: Queue
    archive: Archive
    viewer: Viewer

    @property
    def name(self) -> str:
        return self.viewer.name or ""

    def house_of(self, person: str) -> str | None:
        return self.ledger.members(self.state).get(person)

    def members_of(self, houses: Iterable[str]) -> list[str]:
        wanted = set(houses)
        return [person for person, house in self.ledger.members(self.state).items() if house in wanted]

    def has_interest(self, person: str, request: Request) -> bool:
        """It is theirs, their House's, against their House, or that of a House with which theirs is at war."""
        if person == request.by and not request.as_staff:
            return True
        if not (house := self.house_of(person)):
            return False
        proposal, concerned = request.proposal, [house, *self.ledger.enemies(self.state, house)]
        return house in proposal.against or any(each in proposal.houses for each in concerned)

    def is_party(self, person: str, request: Request) -> bool:
        return self.house_of(person) in request.proposal.houses or (
            person == request.by and self.has_interest(person, request)
        )

    def impartial(self, request: Request) -> list[str]:
        return [person for person in self.viewer.all_staff if not self.has_interest(person, request)]

    def handlers(self, request: Request) -> list[str]:
        """Staff with an interest handle a request only when nobody else can."""
        return self.impartial(request) or list(self.viewer.all_staff)

    def to_handlers(self, request: Request) -> Audience:
        handlers = self.handlers(request)
        return Audience(staff=True, recused=tuple(each for each in self.viewer.all_staff if each not in handlers))

    def parties(self, request: Request) -> tuple[str, ...]:
        filer = [request.by] if self.is_party(request.by, request) else []
        return tuple(dict.fromkeys([*filer, *self.members_of(request.proposal.houses)]))

    def may_see(self, request: Request) -> bool:
        return self.name in self.handlers(request) or self.is_party(self.name, request)

    def find(self, id: str) -> Request | None:
        """None also for one that is not the viewer's to see."""
        request = self.queue.open.get(id) or self.archive.get(id)
        return request if request and self.may_see(request) else None

    def docket(self, request: Request, *, handles: bool) -> events.Docket:
        proposal = request.proposal
        shown = replace(
            request,
            orders=(),
            proposal=replace(proposal, edits=(), relies_on=(), topics=(), brief=proposal.brief if handles else ()),
            remarks=tuple(remark for remark in request.remarks if handles or remark.kind != "note"),
        )
        override = handles and not self.impartial(request)
        return events.Docket(shown, handles, tuple(map(str, self._offered(request, handles, override))), override)

    def _offered(self, request: Request, handles: bool, override: bool) -> list[Order]:
        if request.decision:
            return []
        if not handles:
            return [orders.Reply(request.id, orders.YOUR_ANSWER)] if request.status == "needs-info" else []
        return [
            orders.Approve((request.id,), override, orders.YOUR_REASON if override else None),
            orders.Deny(request.id, override, orders.YOUR_REASON),
            orders.Ask(request.id, orders.YOUR_QUESTION),
        ]

    def _own_docket(self, request: Request) -> events.Docket:
        return self.docket(request, handles=self.name in self.handlers(request))

    def waiting(self) -> list[events.Docket]:
        return [self._own_docket(request) for request in self.queue.open.values() if self.may_see(request)]

    def answer(self, order: orders.Queue | orders.Audit) -> Event:
        if isinstance(order, orders.Audit):
            return self._history(order.topic or self.house_of(self.name) or "")
        request = self.find(order.request) if order.request else None
        return events.RequestShown(self._own_docket(request)) if request else events.QueueShown(tuple(self.waiting()))

    def _history(self, topic: str) -> events.HistoryShown:
        entries, own = [], self.house_of(self.name)
        for request in self.archive.about([topic], most=MOST_IN_A_HISTORY + 1):
            proposal, insider = request.proposal, self.may_see(request)
            known = [line for line in proposal.lines if insider or line.secret_of in (None, own)]
            lines = known if topic in proposal.houses else [line for line in known if line.topic == topic] or known
            if lines or not proposal.secret or insider:
                entries.append(chronicled(request, lines, with_changes=insider or not proposal.secret))
        return events.HistoryShown(
            topic, tuple(reversed(entries[:MOST_IN_A_HISTORY])), len(entries) > MOST_IN_A_HISTORY
        )


def chronicled(request: Request, lines: Iterable[Line], *, with_changes: bool) -> events.Chronicled:
    assert request.decision
    return events.Chronicled(
        request.id,
        request.by,
        request.decision.by,
        request.decision.at,
        request.proposal.houses,
        request.changes if with_changes else (),
        tuple(lines),
        request.reverts,
        request.reverted_by,
    )
