"""What came of a message, gathered for the one answer that it gets."""

from dataclasses import dataclass, field

from engine.events import Event, plain
from orders.order import Kind, Order
from orders.reading import Refusal
from processor.intake.message import Doubt, Message
from processor.reports import letters
from processor.reports.facts import facts
from processor.store.records import Plain, Question
from processor.store.tables import Hold, Letter, Person
from processor.turns.match import Match

NOT_STARTED = "The campaign has not started yet."


class Refused(Exception):
    """An order that was read but cannot be carried out. It is raised before anything is changed."""

    def __init__(self, reason: str, fix: Order | str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fix = str(fix) if fix else None


def require_play(match: Match) -> None:
    if not match.started or match.standing.ending:
        raise Refused("The campaign is over." if match.started else NOT_STARTED)


@dataclass
class Receipt:
    refusals: list[Refusal] = field(default_factory=list)
    filed: list[Order] = field(default_factory=list)
    done: list[Order] = field(default_factory=list)
    requested: list[Order] = field(default_factory=list)
    guesses: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    held: list[Order] = field(default_factory=list)
    doubt: Doubt | None = None
    buried: str | None = None
    hold: Hold | None = None
    question: Question | None = None  # What else it asks.
    shows: set[str] = field(default_factory=set)  # The verbs of the queries to answer.
    help_on: list[Kind] = field(default_factory=list)
    answers: list[Event] = field(default_factory=list)  # To the queries that the engine answers.
    found_orders: bool = False

    @property
    def all_entered(self) -> bool:
        return self.found_orders and not self.refusals and not self.held


def _question(match: Match, person: Person, receipt: Receipt, events: list[Plain]) -> Question:
    if receipt.hold:
        return Question(hold=receipt.hold.id)
    if receipt.question:
        return receipt.question
    approvals = [event["yes"] for event in events if event.get("yes")]
    return Question(yes=approvals[0], chat=True) if len(approvals) == 1 else letters.rules_question(match, person)


def write(match: Match, message: Message, receipt: Receipt) -> Letter:
    """The receipt as a letter, which the channel may send or show."""
    person, viewer = message.person, match.viewer(message.person)
    tells_all = not (match.report_due or match.hides_results_from(person))
    events = [told.event for told in match.fresh if told.to.includes(viewer) and (told.fleeting or tells_all)]
    markdown = match.sitting.press.render(
        "receipt.md.j2",
        **facts(match, person),
        receipt=receipt,
        left_out=message.left_out,
        rehearsal=message.rehearsal,
        keys_killed=message.keys_killed,
        report_follows=match.report_due and not match.hides_results_from(person),
        events=events,
        answers=plain(receipt.answers),
        kinds=[kind for kind in match.language.kinds.values() if person.staff or not kind.staff],
    )
    in_thread = message.thread if message.phase == match.campaign.phase else None
    return letters.to_member(
        match,
        person,
        "answer",
        markdown=markdown,
        subject=f"Re: {in_thread.removeprefix('Re: ')}" if in_thread else letters.subject(match),
        question=_question(match, person, receipt, events),
        picture=match.sight(person).picture() if "MAP" in receipt.shows else None,
        answers=message.id,
        channel=message.channel,
    )
