"""What a message says, given who sent it, what they were asked, and whether others were listening."""

import dataclasses
import re

from orders.names import Names, Vocabulary
from orders.order import Order, Timing, has_free_text, has_open_name, has_reference, stands_alone
from orders.players import Help, Yes
from orders.reader import read
from orders.reading import Entry, Expecting, Reading
from processor.intake import denials, signup
from processor.intake.message import Message
from processor.reports.facts import prompt_for
from processor.store.tables import Person
from processor.turns.match import Match


def vocabulary(match: Match, person: Person) -> Vocabulary:
    return {
        **(match.sight(person).names() if match.started else {}),
        "order": match.language.verbs,
        "person": Names(person.name for person in match.campaign.people),
        "applicant": Names(signup.applicants(match) if person.staff and match.takes_applications else ()),
    }


def read_message(match: Match, message: Message) -> Reading:
    if message.orders:
        return Reading([Entry(line, str(order), order) for line, order in enumerate(message.orders, 1)])
    question, names = message.question, vocabulary(match, message.person)
    on_file = match.on_file(message.person)
    if not message.private:
        return _overheard(match, message, read(message.text, match.language, names))
    due = () if question.chat else prompt_for(match, message.person).due
    reading = read(message.text, match.language, names, Expecting(due, question.stem), on_file)
    if question.prose and message.text.strip() and not _is_meant_as_orders(match, reading):
        return read(f"{question.prose} {message.text.strip()}", match.language, names)
    reading = denials.heard(reading, match.language.restore(question.yes) if question.yes else None)
    if message.subject and not (reading.entries or reading.refusals):
        in_subject = read(message.subject, match.language, names, on_file=on_file)
        if in_subject.entries or in_subject.refusals:
            return dataclasses.replace(in_subject, unread=reading.unread)
    return reading


def _in_capitals(match: Match, typed: str) -> bool:
    verb = match.language.opening(re.sub(r"^[\W\d_]+", "", typed))
    return bool(verb and verb.in_capitals)


def _is_meant_as_orders(match: Match, reading: Reading) -> bool:
    """An answer to a question from staff may be a mere "yes", or open with a word that is also a verb."""
    typed = [each.typed for each in reading.entries if not isinstance(each.order, Yes)]
    refused = [each.typed for each in reading.refusals]
    return bool(typed and not reading.unread) or any(_in_capitals(match, line) for line in (*typed, *refused))


def _overheard(match: Match, message: Message, reading: Reading) -> Reading:
    """Most of a thread is talk. A line there is an order if its verb is in capitals, or it could be nothing else."""
    changes: list[Order] = []

    def is_meant(entry: Entry) -> bool:
        order, kind = entry.order, type(entry.order)
        if isinstance(order, Yes):
            return False
        if _in_capitals(match, entry.typed) or (has_reference(kind) and not entry.guesses):
            return True
        loose = has_free_text(kind) or has_open_name(kind) or stands_alone(kind) or order.timing is Timing.QUERY
        if loose or not match.started or kind not in match.rules.kinds(match.book):
            return False
        return order.timing is Timing.SEALED or not match.sight(message.person).check(order, changes)

    entries = []
    for entry in filter(is_meant, reading.entries):
        entries.append(entry)
        changes += [entry.order] * entry.order.by_request
    earnest = (each for each in reading.refusals if "!" not in each.typed and each.kind is not Help)
    return Reading(entries, [refusal for refusal in earnest if _in_capitals(match, refusal.typed)])
