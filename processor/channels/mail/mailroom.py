"""One arriving mail: screened, identified, read and answered in one transaction with its done mark."""

import dataclasses
import logging

from sqlalchemy.exc import OperationalError

from orders.players import Join
from processor.channels.mail import body, identify, keys, screen
from processor.channels.mail.identify import Sender
from processor.channels.mail.inbox import LARGEST_MESSAGE, Arrival
from processor.channels.mail.incoming import Mail
from processor.errors import locate
from processor.home import Home
from processor.intake import desk, receipt, signup
from processor.intake.message import Message
from processor.intake.quotes import TooMuch, Written
from processor.outbox import report_bounce
from processor.reports import letters
from processor.reports.rationing import queue_answer
from processor.store.records import Question
from processor.store.tables import Person, Received
from processor.turns.match import Match, Sitting
from processor.turns.publish import catch_up, publish

log = logging.getLogger("ravenpost")


def receive(home: Home, arrival: Arrival) -> None:
    mail = Mail(arrival, home.now())
    try:
        with home.sitting() as sitting:
            if sitting.session.get(Received, mail.fingerprint):
                return
            outcome = _deal_with(sitting, mail, home.settings.address)
            sitting.session.add(Received(fingerprint=mail.fingerprint, arrived_at=mail.arrived_at, outcome=outcome))
            if outcome != "answered":
                sitting.lines.append(f"mail from {mail.sender or 'nobody'}: {outcome}")
    except (OperationalError, OSError):  # The fault is the database's or the disk's, so the mail must be tried again.
        raise
    except Exception as error:
        _set_aside(home, mail, locate(error))


def _deal_with(sitting: Sitting, mail: Mail, game: str) -> str:
    if reason := screen.screened_out(mail, game):
        return _note_bounces(sitting, mail) or reason
    try:
        written = _read(mail)
    except TooMuch as limit:
        _tell_sender(sitting, mail, game, "too_much", limit=str(limit))
        return f"over the limit of {limit}"
    sender = identify.identify(sitting.session, mail, written.text, game)
    if sender.doubt == "other address" and (reason := _note_bounces(sitting, mail)):
        return reason
    written = written.without_overflow(sender.letter.markdown if sender.letter else "")
    written = dataclasses.replace(written, text=keys.scrubbed(written.text))
    for person in sender.exposed:
        _replace_keys(Match(sitting, person.campaign), person, tell=[person] != sender.people)
    if not sender.people or (sender.doubt == "no key" and _asks_to_join(mail, written)):
        return _hear_stranger(sitting, mail, written, sender)
    if len(sender.people) > 1:
        question = Question(unplaced=written.text or _subject(mail), unplaced_at=mail.arrived_at)
        _ask_which(sitting, mail, sender.people, question)
        return "asked which campaign"
    _answer(sitting, _placed(sitting, mail, _message(mail, written, sender)))
    return "answered"


def _read(mail: Mail) -> Written:
    if mail.oversized:
        raise TooMuch(f"{LARGEST_MESSAGE >> 20} MB")
    return body.written(body.parse(mail.raw))


def _subject(mail: Mail) -> str:
    return "" if mail.is_reply else keys.scrubbed(mail.subject)


def _message(mail: Mail, written: Written, sender: Sender) -> Message:
    (person,), letter = sender.people, sender.letter
    return Message(
        person,
        written.text,
        mail.arrived_at,
        mail.written_at,
        id=mail.id,
        doubt=sender.doubt,
        phase=letter.phase if letter else None,
        question=letter.question if letter else Question(),
        subject=_subject(mail),
        thread=letter.subject if letter else None,
        left_out=written.left_out,
        keys_killed=person in sender.exposed,
    )


def _answer(sitting: Sitting, message: Message | None) -> None:
    if message is None:
        return
    match = Match(sitting, message.person.campaign)
    if match.campaign.wake_at and match.campaign.wake_at < message.arrived_at:
        catch_up(match, message.arrived_at, binding_only=True)
    taken = desk.take(match, message)
    queue_answer(match.sitting, receipt.write(match, message, taken))
    publish(match)
    entered = len(taken.filed) + len(taken.done) + len(taken.requested)
    match.log(
        f"mail from {message.person.name}: {entered} entered, {len(taken.held)} held, {len(taken.refusals)} refused"
    )


def _replace_keys(match: Match, person: Person, *, tell: bool) -> None:
    letters.kill_keys(match, person)
    if tell:
        letters.notice_with_hold(match, person, "new_key")
    match.log(f"{person.name}'s keys were seen by others, and are replaced")


def _asks_to_join(mail: Mail, written: Written) -> bool:
    return any(isinstance(entry.order, Join) for entry in signup.read_as_stranger(written.text, _subject(mail)).entries)


def _hear_stranger(sitting: Sitting, mail: Mail, written: Written, sender: Sender) -> str:
    question = sender.letter.question if sender.letter and not sender.doubt else Question()
    reading = signup.read_as_stranger(written.text, _subject(mail))
    answered = signup.hear_stranger(sitting, mail.sender or "", reading, question, mail.id)
    return "a stranger, answered" if answered else "a stranger, ignored"


def _ask_which(sitting: Sitting, mail: Mail, people: list[Person], question: Question) -> None:
    match = Match(sitting, people[0].campaign)
    campaigns = {person.campaign.name: person.campaign.title for person in people}
    letter = letters.compose_notice(match, people[0], "which_campaign", campaigns=campaigns, text=question.unplaced)
    letter.subject, letter.question, letter.answers = "Which campaign?", question, mail.id
    queue_answer(match.sitting, letter)


def _placed(sitting: Sitting, mail: Mail, message: Message) -> Message | None:
    """An answer to "which campaign?" stands for the mail that was asked about, which the question quoted."""
    question = message.question
    if question.unplaced is None or question.unplaced_at is None:
        return message
    people = identify.named_in(message.text, identify.members_at(sitting.session, message.person.address))
    if len(people) > 1:
        _ask_which(sitting, mail, people, question)
        return None
    (person,) = people
    return dataclasses.replace(
        message,
        person=person,
        text=f"{question.unplaced}\n\n{message.text}",
        written_at=question.unplaced_at.replace(microsecond=0),
        phase=person.campaign.phase if person.campaign.opened_at <= question.unplaced_at else -1,
        question=Question(),
        thread=None,
    )


def _note_bounces(sitting: Sitting, mail: Mail) -> str | None:
    delayed, failed = screen.bounced_addresses(mail)
    for address in sorted(failed)[:10]:
        for person in identify.members_at(sitting.session, address):
            report_bounce(Match(sitting, person.campaign), person)
    return "bounce" if delayed or failed else None


def _tell_sender(sitting: Sitting, mail: Mail, game: str, notice: str, **facts: object) -> list[Person]:
    sender = identify.identify(sitting.session, mail, "", game)
    for person in sender.exposed:
        _replace_keys(Match(sitting, person.campaign), person, tell=True)
    for person in sender.people[:1]:
        match = Match(sitting, person.campaign)
        letter = letters.compose_notice(match, person, notice, **facts)
        letter.answers = mail.id
        queue_answer(match.sitting, letter)
    return sender.people


def _set_aside(home: Home, mail: Mail, fault: str) -> None:
    """The mail is kept, and marked as done even if nobody can be told, so that it never blocks those behind it."""
    log.error("mail %s is set aside: %s", mail.fingerprint[:12], fault)
    mark = {
        "fingerprint": mail.fingerprint,
        "arrived_at": mail.arrived_at,
        "outcome": Received.SET_ASIDE,
        "raw": mail.raw,
    }
    try:
        with home.sitting() as sitting:
            sitting.session.add(Received(**mark))
            from_a_person = not screen.screened_out(mail, home.settings.address)
            for person in _tell_sender(sitting, mail, home.settings.address, "set_aside") if from_a_person else ():
                match = Match(sitting, person.campaign)
                for member in match.staff:
                    letters.notice(match, member, "set_aside_staff", sender=person.name, fault=fault)
    except (OperationalError, OSError):
        raise
    except Exception as error:
        log.error("nobody could be told of it: %s", locate(error))
        with home.sitting() as sitting:
            sitting.session.merge(Received(**mark))
