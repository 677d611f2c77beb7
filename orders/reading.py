"""What a text was found to say."""

from dataclasses import dataclass, field

from orders.order import Kind, Order


@dataclass(frozen=True, slots=True)
class Expecting:
    """What the writer was asked for, which gives a meaning to lines that have no verb."""

    due: tuple[Kind, ...] = ()  # When one kind is due, a bare list is that kind.
    stem: str = ""  # With the stem "RESULT B7", the line "we drew" is an order.


@dataclass(slots=True)
class Entry:
    line: int
    typed: str
    order: Order
    guesses: tuple[tuple[str, str], ...] = ()


@dataclass(slots=True)
class Refusal:
    line: int
    typed: str
    kind: Kind | None
    reason: str
    fix: str | None = None


@dataclass(slots=True)
class Reading:
    entries: list[Entry] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    # A secret order found inside free text. It is read as an order, but the writer must be asked before any is obeyed.
    buried: str | None = None
