"""Moving a request from state to state, and telling those whom it concerns."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.events import NOBODY, Event, only, plain
from engine.impossible import Impossible
from engine.protocol import File, Step
from engine.requests import events, orders
from engine.requests.checks import own_words
from engine.requests.office import Office, chronicled
from engine.requests.request import Decision, Line, Remark, Request, Status
from orders.language import language_of
from orders.order import Order

MOST_WAITING_EACH = 20


@dataclass(frozen=True)
class Clerk:
    """`office.viewer` is whoever sent the order."""

    office: Office
    step: Step[Any]

    def file(self, filing: File) -> None:
        """Raises `Impossible`."""
        office, ledger = self.office, self.office.ledger
        if not office.viewer.all_staff:
            raise Impossible("This campaign has no staff to decide a request.")
        changes = [ledger.prepare(office.state, change, self.step) for change in filing.changes]
        request = self._new(changes, story=filing.story, as_staff=changes[0].staff)
        request = replace(request, proposal=ledger.propose(office.book, office.state, request, changes, office.archive))
        if type(changes[0]) in ledger.edits and not office.has_interest(office.name, request):
            office.queue.filed += 1
            self._enact(request, changes)
            return
        self._check_room(request)
        office.queue.filed += 1
        office.queue.open[request.id] = request
        self._circulate(request, events.Filed)

    def _new(self, changes: list[Order], **more: Any) -> Request:
        id = f"R{self.office.queue.filed + 1}"
        return Request(
            id, self.office.name, self.step.now, "pending", tuple(map(str, changes)), tuple(plain(changes)), **more
        )

    def _check_room(self, request: Request) -> None:
        waiting = self.office.queue.open.values()
        for other in waiting:
            same_people = other.by == request.by or (other.as_staff and request.as_staff)
            if other.orders == request.orders and same_people:
                raise Impossible(f"{other.id} asks for just this, and still waits.")
        if sum(other.by == request.by for other in waiting) >= MOST_WAITING_EACH:
            raise Impossible(f"You have {MOST_WAITING_EACH} requests waiting, which is the limit.")

    def hear(self, order: orders.RequestOrder | orders.Approve) -> None:
        request = self.office.find(order.request)
        assert request, "the order has been checked"
        match order:
            case orders.Approve(note=note):
                self._approve(request, own_words(note))
            case orders.Deny(reason=reason):
                self._close(request, "denied", own_words(reason))
            case orders.Withdraw():
                self._close(request, "withdrawn")
            case orders.Revert():
                self._revert(request, order)
            case orders.Ask(text=text):
                request = self._remark(request, "question", text, "needs-info")
                asked = events.Asked(self.office.docket(request, handles=False), f"{orders.Reply.verb} {request.id}")
                self.step.flash(asked, only(*self.office.parties(request)))
            case orders.Reply(text=text):
                self._circulate(self._remark(request, "reply", text, "pending"), events.Replied)
            case orders.Note(text=text):
                self._remark(request, "note", text, request.status)
                self.step.flash(events.Noted(request.id), self.office.to_handlers(request), alert=NOBODY)
            case orders.Take():
                self.office.queue.open[request.id] = replace(request, taken_by=self.office.name)
                self.step.flash(events.Taken(request.id, self.office.name), self.office.to_handlers(request))

    def _remark(self, request: Request, kind: Any, text: str, status: Status) -> Request:
        remark = Remark(kind, self.office.name, self.step.now, own_words(text))
        self.office.queue.open[request.id] = request = replace(
            request, status=status, remarks=(*request.remarks, remark)
        )
        return request

    def _circulate(self, request: Request, event: Callable[..., Event]) -> None:
        office = self.office
        yes = orders.Approve((request.id,)) if office.impartial(request) else None
        self.step.flash(event(office.docket(request, handles=True), yes), office.to_handlers(request))
        handlers = office.handlers(request)
        others = (person for person in office.parties(request) if person not in handlers)
        self.step.flash(event(office.docket(request, handles=False)), only(*others))

    def _approve(self, request: Request, note: str) -> None:
        office, ledger = self.office, self.office.ledger
        changes = [language_of((orders.Request, *ledger.kinds)).restore(order) for order in request.orders]
        try:
            ledger.recheck(office.book, office.state, request, changes)
        except Impossible as impossible:
            self._close(request, "stale", str(impossible))
            self.step.refusal = f"{request.id} has gone stale, so it was not approved. {request.by} is told why."
        else:
            self._enact(request, changes, note)

    def _enact(self, request: Request, changes: list[Order], note: str = "") -> None:
        override = self.office.has_interest(self.office.name, request)  # Before the request changes who is in a House.
        done = self.office.ledger.enact(self.office.state, request, changes, self.step)
        self._chronicle(self._close(replace(request, proposal=done), "approved", note, override))

    def _revert(self, earlier: Request, order: orders.Revert) -> None:
        office = self.office
        override, reason = office.has_interest(office.name, earlier), own_words(order.reason)
        told = office.parties(earlier)
        try:
            undone = office.ledger.undo(office.state, earlier, self.step)
        except Impossible as impossible:
            self.step.refusal = str(impossible)
            return
        entry = self._new([replace(order, reason=reason)], proposal=undone, as_staff=True, reverts=earlier.id)
        office.queue.filed += 1
        office.archive.put(replace(earlier, status="reverted", reverted_by=entry.id))
        self._chronicle(self._close(entry, "approved", reason, override, also=told))

    def _close(
        self, request: Request, status: Status, note: str = "", override: bool = False, also: tuple[str, ...] = ()
    ) -> Request:
        office = self.office
        override |= status == "denied" and office.has_interest(office.name, request)
        office.queue.decided += 1
        decision = Decision(office.queue.decided, office.name, self.step.now, note, override)
        request = replace(request, status=status, decision=decision, orders=())
        office.queue.open.pop(request.id, None)
        office.archive.put(request)
        closed, parties = events.Closed(office.docket(request, handles=False)), (*office.parties(request), *also)
        handlers = office.to_handlers(request)
        self.step.flash(closed, replace(handlers, seats=parties), alert=only(*parties))
        if override:
            self.step.tell(events.Overridden(request.id, office.name, status, note))
        return request

    def _chronicle(self, request: Request) -> None:
        office, proposal = self.office, request.proposal
        by_secret: dict[str | None, list[Line]] = defaultdict(list)
        for line in proposal.lines:
            by_secret[line.secret_of].append(line)
        if (public := by_secret.pop(None, [])) or not proposal.secret:
            touched = only(*office.members_of(proposal.against if proposal.houses else ()))
            self.step.tell(chronicled(request, public, with_changes=not proposal.secret), alert=touched)
        for house, lines in by_secret.items() or [
            (house, []) for house in proposal.houses if proposal.secret and not public
        ]:
            audience = replace(office.to_handlers(request), seats=tuple(office.members_of([house or ""])))
            self.step.tell(chronicled(request, lines, with_changes=True), audience)
