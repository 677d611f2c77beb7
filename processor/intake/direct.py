"""The ways in that need no key: the command line, whose user can read the database, and a signed-in page."""

from collections.abc import Sequence

from orders.order import Order
from processor.errors import UserError
from processor.intake import desk, receipt, staff_orders
from processor.intake.message import Message
from processor.intake.quotes import Written
from processor.intake.receipt import Refused
from processor.store.records import Question
from processor.store.tables import Letter, Person
from processor.turns.match import Match
from processor.turns.publish import publish


def submit(
    match: Match, person: Person, written: Written, *, orders: Sequence[Order] = (), rehearsal: bool = False
) -> tuple[Letter, bool]:
    """The receipt, and whether every order was entered. A YES answers the person's latest hold, or else their EMAIL.

    After a rehearsal the caller must roll back.
    """
    hold = person.latest_hold
    move = (person.id, person.move.id) if person.move and not (hold or person.move.old_agrees) else None
    message = Message(
        person,
        written.text,
        arrived_at=match.now,
        written_at=match.now.replace(microsecond=0),
        question=Question(hold=hold.id if hold else None, move=move),
        left_out=written.left_out,
        orders=tuple(orders),
        rehearsal=rehearsal,
    )
    taken = desk.take(match, message)
    letter = receipt.write(match, message, taken)
    if not rehearsal:
        publish(match)
    return letter, taken.all_entered


def resolve(match: Match, phase: int) -> str:
    """Resolves `phase`, unless something else has just done so."""
    name = match.campaign.name
    if match.campaign.phase == phase:
        if match.status in ("signup", "finished"):
            raise UserError(f"{name} {'is over' if match.started else 'has not started: staff begin it with START'}.")
        try:
            staff_orders.resolve(match, "The host")
        except Refused as refused:
            return f"{name}: nothing to resolve. {refused.reason}"
        publish(match)
    return f"{name}: resolved. Now: {match.standing.title}. `ravenpost run` sends the reports."
