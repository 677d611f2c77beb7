"""A message as every channel hands it in."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from orders.order import Order
from processor.store.records import Question
from processor.store.tables import Person

# Why orders are held. templates/receipt.md.j2 explains each.
Doubt = Literal[
    "no key", "forged", "other address", "closed phase", "out of order", "buried", "final", "restored", "retried"
]


@dataclass(frozen=True)
class Message:
    person: Person
    text: str  # Without quotes or signature.
    arrived_at: datetime
    written_at: datetime
    id: str | None = None
    channel: str | None = None  # By which it is answered.
    private: bool = True
    link: str = ""  # Where a public post can be read.
    doubt: Doubt | None = None  # Set when the channel cannot vouch for the sender.
    phase: int | None = None  # The phase of the letter that it answers, if that is known.
    question: Question = field(default_factory=Question)
    subject: str = ""  # Read for orders if the text has none.
    thread: str | None = None  # The subject of the letter that it answers.
    left_out: frozenset[str] = frozenset()  # What the channel did not read: "quote", "signature", "attachment".
    keys_killed: bool = False
    orders: tuple[Order, ...] = ()  # From a form, in place of any text.
    rehearsal: bool = False  # Its sender is to see the receipt, and may then not send it.
