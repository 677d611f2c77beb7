"""One post or private message: identified, read and answered in one transaction with its done mark."""

import dataclasses
import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from processor.channels.forums import rooms
from processor.channels.forums.forum import Place, Post
from processor.home import Home
from processor.intake import answering, desk, pasted, placing, signup
from processor.intake.message import Message
from processor.intake.quotes import MOST_BYTES, TooMuch, Written
from processor.reports import letters
from processor.reports.rationing import queue_answer
from processor.store.records import Address, Question
from processor.store.tables import Letter, Person, Received, Unplaced
from processor.turns.match import Match, Sitting

ANSWERED, A_STRANGER_ANSWERED = "answered", "a stranger, answered"
_BARE_JOIN = re.compile(r"^[ \t]*JOIN(?: as (.+?))?[. ]*$", re.M)


@dataclass
class Arrival:
    channel: str
    place: Place
    post: Post
    campaign: str | None  # Whose thread it is in.
    text: str = ""
    private: bool = False

    @property
    def at(self) -> datetime:
        """An edit made before we first read it is when it came to say what it says."""
        return self.post.edited_at or self.post.at

    @property
    def id(self) -> str:
        return f"{self.channel}/{'room' if self.place.private else 'thread'} {self.place.id}/{self.post.number}"

    @property
    def version(self) -> str:
        return f"{self.id}, edited {self.post.edited_at.timestamp()}" if self.post.edited_at else self.id

    @property
    def sender(self) -> Address:
        return Address(self.channel, self.post.author, self.post.author_name)

    def is_done(self, sitting: Sitting) -> bool:
        return sitting.session.get(Received, self.version) is not None


def receive(home: Home, arrival: Arrival) -> None:
    def deal_with(sitting: Sitting) -> str:
        first_reading = sitting.session.get(Received, arrival.id)
        outcome = _deal_with(sitting, arrival, first_reading)
        if arrival.version != arrival.id and not first_reading:
            sitting.session.add(Received(fingerprint=arrival.id, arrived_at=arrival.at, outcome=outcome))
        return outcome

    def tell(sitting: Sitting) -> list[Person]:
        return _tell(sitting, arrival, "set_aside")

    answering.once(home, arrival.version, arrival.at, arrival.text.encode(errors="replace"), deal_with, tell)


def _people(sitting: Sitting, arrival: Arrival) -> list[Person]:
    people = placing.members_at(sitting.session, arrival.sender)
    if arrival.campaign:
        return [person for person in people if person.campaign.name == arrival.campaign]
    return [person for person in people if Match(sitting, person.campaign).status != "finished"] or people[-1:]


def _tell(sitting: Sitting, arrival: Arrival, notice: str, **facts: object) -> list[Person]:
    people = _people(sitting, arrival)[:1]
    for person in people:
        letter = letters.compose_notice(Match(sitting, person.campaign), person, notice, **facts)
        letter.channel = arrival.channel
        queue_answer(sitting, letter)
    return people


def _deal_with(sitting: Sitting, arrival: Arrival, first_reading: Received | None) -> str:
    if arrival.private:
        room = rooms.row(sitting, arrival.channel, arrival.place)
        room.user, room.user_name, room.used_at = arrival.post.author, arrival.post.author_name, sitting.now
    try:
        written = pasted.post(arrival.text, lazy_quotes=arrival.post.lazy_quotes, public=not arrival.private)
    except TooMuch as limit:
        _tell(sitting, arrival, "too_much", limit=str(limit))
        return f"over the limit of {limit}"
    people = _people(sitting, arrival)
    if first_reading:
        had_orders = first_reading.outcome == ANSWERED
        if first_reading.outcome == A_STRANGER_ANSWERED:
            letters.answer_stranger(sitting, arrival.sender, "edited", Question(), None)
        if had_orders or (people and _has_orders(sitting, _message(sitting, arrival, written, people[0]))):
            _tell(sitting, arrival, "edited")
        return "an edit"
    if _hear_as_stranger(sitting, arrival, written, people):
        return A_STRANGER_ANSWERED
    if not people:
        return "a stranger, ignored"
    if arrival.private:
        _answer_in_private(sitting, arrival, written, people)
        return ANSWERED
    # Orders that were left out as the tail of a quote get a receipt too, which says so.
    for person in people:
        readings = (
            _message(sitting, arrival, each, person)
            for each in (written, pasted.post(arrival.text, lazy_quotes=False, public=True))
        )
        if any(_has_orders(sitting, message) for message in readings):
            answering.answer(sitting, _message(sitting, arrival, written, person))
            return ANSWERED
    return "chat"


def _answer_in_private(sitting: Sitting, arrival: Arrival, written: Written, people: list[Person]) -> None:
    """Whatever names no campaign is kept until a message does."""
    waiting = sitting.session.get(Unplaced, (arrival.channel, arrival.post.author))
    named = placing.named_in(written.text, people)
    if len(named) > 1 and not waiting and (letter := _last_letter(sitting, arrival, people)) and letter.question.hold:
        named = [person for person in people if person.id == letter.person_id]
    message = _message(sitting, arrival, written, named[0])
    if len(named) > 1:
        waiting = waiting or Unplaced(channel=arrival.channel, user=arrival.post.author, text="", at=arrival.at)
        waiting.text = f"{waiting.text}\n\n{written.text}".strip()[-MOST_BYTES:]
        sitting.session.add(waiting)
        placing.ask_which(sitting, message, people, Question(unplaced=waiting.text))
    elif waiting:
        sitting.session.delete(waiting)
        answering.answer(
            sitting, dataclasses.replace(message, question=Question(unplaced=waiting.text, unplaced_at=waiting.at))
        )
    else:
        answering.answer(
            sitting, dataclasses.replace(message, text=placing.without_name(message) if people[1:] else message.text)
        )


def _has_orders(sitting: Sitting, message: Message) -> bool:
    return desk.has_orders(Match(sitting, message.person.campaign), message)


def _hear_as_stranger(sitting: Sitting, arrival: Arrival, written: Written, people: list[Person]) -> bool:
    """In a campaign's thread, JOIN needs neither the campaign nor a name."""
    text = written.text
    if arrival.campaign:
        text = _BARE_JOIN.sub(lambda join: f"JOIN {arrival.campaign} as {join[1] or arrival.post.author_name}", text)
    reading = signup.read_as_stranger(text, "")
    if (people or not arrival.private) and not signup.asks_to_join(reading):
        return False
    return signup.hear_stranger(sitting, arrival.sender, reading, Question(), None)


def _last_letter(sitting: Sitting, arrival: Arrival, people: list[Person]) -> Letter | None:
    """A private message is taken as the answer to the last thing that we had said there."""
    theirs = Letter.person_id.in_([person.id for person in people]), Letter.channel == arrival.channel
    query = (
        select(Letter).where(*theirs, Letter.sent_at <= arrival.at).order_by(Letter.sent_at.desc(), Letter.id.desc())
    )
    return sitting.session.scalar(query.limit(1)) if arrival.private else None


def _message(sitting: Sitting, arrival: Arrival, written: Written, person: Person) -> Message:
    letter, campaign = _last_letter(sitting, arrival, [person]), person.campaign
    question = letter.question if letter else Question()
    if question.chat:  # Several requests may have come in a row, so a bare "yes" could mean any of them.
        question = Question(prose=question.prose, chat=True)
    return Message(
        person,
        written.text,
        arrival.at,
        arrival.at,
        channel=arrival.channel,
        private=arrival.private,
        phase=-1 if arrival.at < campaign.opened_at else letter.phase if letter else None,
        question=question,
        left_out=written.left_out,
        link=arrival.post.link,
    )
