"""One arriving mail: screened, identified, read and answered in one transaction with its done mark."""

import dataclasses

from orders.players import Yes
from processor.channels.mail import body, identify, keys, screen
from processor.channels.mail.identify import Sender
from processor.channels.mail.inbox import LARGEST_MESSAGE, Arrival
from processor.channels.mail.incoming import Mail
from processor.home import Home
from processor.intake import answering, moving, placing, signup
from processor.intake.message import Message
from processor.intake.quotes import TooMuch, Written
from processor.intake.receipt import Refused
from processor.outbox import report_bounce
from processor.reports import letters
from processor.reports.rationing import queue_answer
from processor.store.records import Address, Question
from processor.store.tables import EMAIL, Person
from processor.turns.match import Match, Sitting


def receive(home: Home, arrival: Arrival, again: str | None = None) -> None:
    """`again` is the fingerprint of the mail, if it was set aside and is being tried once more."""
    mail = Mail(arrival, home.now())
    game = home.settings.address

    def deal_with(sitting: Sitting) -> str:
        if (outcome := _deal_with(sitting, mail, game)) != "answered":
            sitting.lines.append(f"mail from {mail.sender or 'nobody'}: {outcome}")
        return outcome

    def tell(sitting: Sitting) -> list[Person]:
        return [] if screen.screened_out(mail, game) else _tell_sender(sitting, mail, game, "set_aside")

    answering.once(home, again or mail.fingerprint, mail.arrived_at, mail.raw, deal_with, tell, again=bool(again))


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
    message = _message(mail, written, sender)
    if len(sender.people) > 1:
        placing.ask_which(sitting, message, sender.people)
        return "asked which campaign"
    answering.answer(sitting, message)
    return "answered"


def _read(mail: Mail) -> Written:
    if mail.oversized:
        raise TooMuch(f"{LARGEST_MESSAGE >> 20} MB")
    return body.written(body.parse(mail.raw))


def _subject(mail: Mail) -> str:
    return "" if mail.is_reply else keys.scrubbed(mail.subject)


def _message(mail: Mail, written: Written, sender: Sender) -> Message:
    person, letter = sender.people[0], sender.letter
    return Message(
        person,
        written.text,
        mail.arrived_at,
        mail.written_at,
        id=mail.id,
        channel=EMAIL,
        doubt=sender.doubt,
        phase=letter.phase if letter else None,
        question=letter.question if letter else Question(),
        subject=_subject(mail),
        thread=letter.subject if letter else None,
        left_out=written.left_out,
        keys_killed=person in sender.exposed,
    )


def _replace_keys(match: Match, person: Person, *, tell: bool) -> None:
    letters.kill_keys(match, person)
    if tell:
        letters.notice_with_hold(match, person, "new_key")
    match.log(f"{person.name}'s keys were seen by others, and are replaced")


def _asks_to_join(mail: Mail, written: Written) -> bool:
    return signup.asks_to_join(signup.read_as_stranger(written.text, _subject(mail)))


def _hear_stranger(sitting: Sitting, mail: Mail, written: Written, sender: Sender) -> str:
    question = sender.letter.question if sender.letter and not sender.doubt else Question()
    reading = signup.read_as_stranger(written.text, _subject(mail))
    if question.move and any(isinstance(entry.order, Yes) for entry in reading.entries):
        try:
            text = moving.confirm(sitting, question, from_new=True)
        except Refused as refused:
            text = refused.reason
        letters.answer_stranger(sitting, Address(EMAIL, mail.sender or ""), "moved", Question(), mail.id, text=text)
        return "a new address, answered"
    answered = signup.hear_stranger(sitting, Address(EMAIL, mail.sender or ""), reading, question, mail.id)
    return "a stranger, answered" if answered else "a stranger, ignored"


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
        letter.answers, letter.channel = mail.id, EMAIL
        queue_answer(match.sitting, letter)
    return sender.people
