"""Gathering the changes and the story in one message, and filing them as one Story Request."""

import dataclasses
from collections.abc import Iterable

from engine.protocol import File
from engine.requests.orders import Approve, Note, Story
from engine.requests.request import Impossible
from orders.fields import LONGEST_TEXT
from orders.order import Order
from orders.reading import Entry, Refusal
from processor.intake.receipt import Receipt, Refused
from processor.store.tables import Person
from processor.turns import phases
from processor.turns.match import Match


def singly(entries: Iterable[Entry]) -> list[Entry]:
    """Notes come first, since a decision in the same message would close their request."""
    return [
        dataclasses.replace(entry, order=order)
        for entry in sorted(entries, key=lambda entry: not isinstance(entry.order, Note))
        for order in (entry.order.singly() if isinstance(entry.order, Approve) else [entry.order])
    ]


def is_part(order: Order) -> bool:
    return order.by_request or isinstance(order, Story)


class Tray:
    def __init__(self, match: Match, person: Person, receipt: Receipt) -> None:
        self.match = match
        self.person = person
        self.receipt = receipt
        self.entries: list[Entry] = []

    @property
    def changes(self) -> list[Order]:
        return [entry.order for entry in self.entries if entry.order.by_request]

    @property
    def story(self) -> str:
        return "\n\n".join(entry.order.text for entry in self.entries if isinstance(entry.order, Story))

    def add(self, entry: Entry) -> None:
        """What staff send in the line of duty is a request to each order. Raises `Refused`."""
        order = entry.order
        if order.staff:
            self._file([order], "")
        elif isinstance(order, Story) and len(self.story) + len(order.text) > LONGEST_TEXT:
            raise Refused(f"The story of a request may have at most {LONGEST_TEXT:,} characters.")
        else:
            self.entries.append(entry)

    def hand_in(self, default_story: str) -> Refusal | None:
        if not self.entries:
            return None
        first = next((entry for entry in self.entries if entry.order.by_request), self.entries[0])
        try:
            if not self.changes:
                how = "Send it again below them, or add it to a request that waits with REPLY and its number."
                raise Refused(f"A story goes with the changes in the same mail, and none was entered. {how}")
            self._file(self.changes, self.story or default_story)
        except Refused as refused:
            return Refusal(first.line, first.typed, None, refused.reason)
        return None

    def _file(self, changes: list[Order], story: str) -> None:
        try:
            phases.step(self.match, File(self.match.viewer(self.person), tuple(changes), story))
        except Impossible as impossible:
            raise Refused(str(impossible)) from None
        self.receipt.requested += changes
