"""A person's sealed orders on file, and the held orders that would replace them."""

import math
from collections.abc import Iterable
from datetime import datetime

import msgspec

from orders.order import Numbered, Order, Timing
from orders.players import Cancel, Clear, Pass
from processor.intake.message import Message
from processor.store.tables import Hold, Person
from processor.turns import phases
from processor.turns.match import Match

EVERY_SLOT = "*"
MOST_HOLDS = 20  # For one person. Anyone can forge a From line, and each later mail must look through them all.


def slot_on_file(order: Order) -> str | None:
    """The slot that an order fills or empties, if it touches the file at all."""
    if isinstance(order, Pass | Cancel | Clear):
        return EVERY_SLOT
    return order.slot if order.timing is Timing.SEALED else None


def _overlap(slot: str | None, other: str | None) -> bool:
    return slot is not None and other is not None and (slot == other or EVERY_SLOT in (slot, other))


def is_overtaken(message: Message, order: Order) -> bool:
    """Whether a mail written later has already filled this order's slot."""
    written = message.person.sheet.written
    return any(_overlap(slot_on_file(order), slot) and message.written_at < at for slot, at in written.items())


def _place_on_file(order: Order) -> float:
    """Numbered orders come first, in their own order. The rest stay as they were written."""
    return order.number or 0 if isinstance(order, Numbered) else math.inf


def by_number(on_file: list[Order]) -> dict[int, Order]:
    """As receipts show them, and CANCEL takes them: a numbered order keeps its own, and the rest follow."""
    numbered = {order.number: order for order in on_file if isinstance(order, Numbered) and order.number}
    rest = (order for order in on_file if order not in numbered.values())
    return {**numbered, **dict(enumerate(rest, max(numbered, default=0) + 1))}


def put(match: Match, message: Message, order: Order) -> None:
    slot = slot_on_file(order)
    others = [other for other in match.on_file(message.person) if not _overlap(slot, slot_on_file(other))]
    _refile(match, message, sorted([*others, order], key=_place_on_file), [slot])
    if match.campaign.paused_at and not match.staff:
        phases.resume(match, message.person.name)  # With no staff, nobody else could.


def remove(match: Match, message: Message, gone: list[Order]) -> None:
    kept = [order for order in match.on_file(message.person) if order not in gone]
    _refile(match, message, kept, [slot_on_file(order) for order in gone] or [EVERY_SLOT])


def _refile(match: Match, message: Message, orders: list[Order], slots: Iterable[str | None]) -> None:
    person, campaign = message.person, match.campaign
    match.file(person, orders)
    match.amend(person, written=person.sheet.written | {slot: message.written_at for slot in slots if slot})
    campaign.last_order_at = max(campaign.last_order_at or message.arrived_at, message.arrived_at)


def hold(match: Match, message: Message, orders: list[Order]) -> Hold:
    held = Hold(orders=msgspec.to_builtins(orders), arrived_at=message.arrived_at)
    message.person.holds = [*message.person.holds, held][-MOST_HOLDS:]
    match.session.flush()
    return held


def drop_holds(match: Match, person: Person, entered: list[Order], before: datetime) -> None:
    """A held order dies when a newer one fills its slot."""
    for held in [held for held in person.holds if held.arrived_at <= before]:
        if kept := [old for old in match.held(held) if not any(replaces(new, old) for new in entered)]:
            held.orders = msgspec.to_builtins(kept)
        else:
            person.holds.remove(held)


def replaces(new: Order, old: Order) -> bool:
    return _overlap(slot_on_file(new), slot_on_file(old)) or (new.slot is not None and new.slot == old.slot)
