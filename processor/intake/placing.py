"""Which campaign a message is for, when its sender is in several."""

import dataclasses
import re

from sqlalchemy import select
from sqlalchemy.orm import Session

from processor.intake.message import Message
from processor.reports import letters
from processor.reports.rationing import queue_answer
from processor.store.records import Address, Question
from processor.store.tables import Contact, Person
from processor.turns.match import Match, Sitting


def members_at(session: Session, address: Address) -> list[Person]:
    ids = select(Contact.person_id).filter_by(channel=address.channel, address=address.id)
    return list(session.scalars(select(Person).where(Person.id.in_(ids)).order_by(Person.id)).unique())


def named_in(text: str, members: list[Person]) -> list[Person]:
    """Those whose campaign the text names; or all of them, if it names none."""
    if len(members) == 1:
        return members
    text = text.casefold()
    for label in ("title", "name"):
        named = [
            person
            for person in members
            if re.search(rf"(?<![\w-]){re.escape(getattr(person.campaign, label).casefold())}(?![\w-])", text)
        ]
        if len(named) == 1:
            return named
    return members


def without_name(message: Message) -> str:
    """Its text, less the campaign's name that it opens with."""
    campaign = message.person.campaign
    names = "|".join(map(re.escape, (campaign.title, campaign.name)))
    return re.sub(rf"(?i)\A\s*(?:{names})[ \t]*(?:[:,.-][ \t]*|$|(?=\n))", "", message.text)


def ask_which(sitting: Sitting, message: Message, people: list[Person], question: Question | None = None) -> None:
    question = question or Question(unplaced=message.text or message.subject, unplaced_at=message.arrived_at)
    match = Match(sitting, people[0].campaign)
    campaigns = {person.campaign.name: person.campaign.title for person in people}
    letter = letters.compose_notice(match, people[0], "which_campaign", campaigns=campaigns, text=question.unplaced)
    letter.subject, letter.question, letter.answers = "Which campaign?", question, message.id
    letter.channel = people[0].contact(message.channel).channel
    queue_answer(sitting, letter)


def placed(sitting: Sitting, message: Message) -> Message | None:
    """An answer to "which campaign?" stands for the message that was asked about, which the question quoted."""
    question = message.question
    if question.unplaced is None or question.unplaced_at is None:
        return message
    people = named_in(message.text, members_at(sitting.session, message.person.contact(message.channel).as_address))
    if len(people) > 1:
        ask_which(sitting, message, people, question)
        return None
    (person,) = people
    message = dataclasses.replace(message, person=person)
    return dataclasses.replace(
        message,
        text=f"{question.unplaced}\n\n{without_name(message)}",
        written_at=question.unplaced_at.replace(microsecond=0),
        phase=person.campaign.phase if person.campaign.opened_at <= question.unplaced_at else -1,
        question=Question(),
        thread=None,
    )
