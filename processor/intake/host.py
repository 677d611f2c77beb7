"""The command line as a channel. Whoever can run it can read the database, so it needs no key."""

from processor.errors import UserError
from processor.intake import desk, receipt, staff_orders
from processor.intake.message import Message
from processor.intake.quotes import Written
from processor.intake.receipt import Refused
from processor.store.records import Question
from processor.store.tables import Person
from processor.turns.match import Match
from processor.turns.publish import publish


def submit(match: Match, person: Person, written: Written) -> tuple[str, bool]:
    """The receipt, and whether every order was entered. A YES answers the person's latest hold, or else their EMAIL."""
    hold = person.latest_hold
    move = (person.id, person.move.id) if person.move and not (hold or person.move.old_agrees) else None
    message = Message(
        person,
        written.text,
        arrived_at=match.now,
        written_at=match.now.replace(microsecond=0),
        question=Question(hold=hold.id if hold else None, move=move),
        left_out=written.left_out,
    )
    taken = desk.take(match, message)
    markdown = receipt.write(match, message, taken).markdown
    publish(match)
    return markdown, taken.all_entered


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
