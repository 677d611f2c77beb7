"""Sign-up: someone sends JOIN and confirms it by reply, and staff ADMIT them."""

import msgspec
from sqlalchemy import delete, select

from engine.book import Player
from engine.rulesets import RULE_SETS
from orders.language import language_of
from orders.names import Names, letters
from orders.players import Help, Join, Yes
from orders.reader import read
from orders.reading import Reading
from orders.staff import Admit
from processor.campaign_file import name_problem
from processor.intake.receipt import Refused
from processor.reports import letters as post
from processor.reports.rationing import queue_answer
from processor.store.records import Address, Question
from processor.store.tables import EMAIL, Application, Campaign, Contact, Person
from processor.turns.match import Match, Sitting

_LANGUAGE = language_of((Join, Help, Yes))
_ENDLESS = [name for name, rules in RULE_SETS.items() if rules.endless]


def open_campaigns(sitting: Sitting, channel: str) -> list[Campaign]:
    query = (
        select(Campaign)
        .where(Campaign.state.is_(None) | Campaign.rules.in_(_ENDLESS) | Campaign.people.any(Person.autopilot))
        .order_by(Campaign.name)
    )
    found = sitting.session.scalars(query if channel == EMAIL else query.filter_by(forum=channel))
    return [campaign for campaign in found if Match(sitting, campaign).takes_applications]


def read_as_stranger(text: str, subject: str) -> Reading:
    reading = read(text, _LANGUAGE, {"order": _LANGUAGE.verbs})
    return reading if reading.entries or reading.refusals else read(subject, _LANGUAGE, {})


def asks_to_join(reading: Reading) -> bool:
    return any(isinstance(entry.order, Join) for entry in reading.entries)


def hear_stranger(
    sitting: Sitting, address: Address, reading: Reading, question: Question, message_id: str | None
) -> bool:
    """False if there was nothing in it to answer."""

    def answer(text: str = "") -> bool:
        campaigns = {campaign.name: campaign.title for campaign in open_campaigns(sitting, address.channel)}
        post.answer_stranger(sitting, address, "help", Question(), message_id, text=text, campaigns=campaigns)
        return True

    orders = {type(entry.order): entry.order for entry in reading.entries}
    try:
        if isinstance(join := orders.get(Join), Join):
            apply(sitting, address, join, message_id)
            return True
        if Yes in orders and question.application:
            is_first = _unconfirmed(sitting, question) is not None
            text = confirm(sitting, question.application)
            thanks = post.to_stranger(sitting, address, "confirmed", Question(), message_id, text=text)
            if is_first:  # It comes once for each application, so it cannot loop, and need not wait its turn.
                sitting.session.add(thanks)
            else:
                queue_answer(sitting, thanks)
            return True
    except Refused as refused:
        return answer(refused.reason)
    if refusal := next((refusal for refusal in reading.refusals if refusal.kind is Join), None):
        return answer(refusal.reason)
    if Help in orders or any(refusal.kind is Help for refusal in reading.refusals):
        return answer()
    if application := _unconfirmed(sitting, question):  # Whoever answers "ok" believes that they have confirmed.
        _ask_to_confirm(sitting, application, message_id, again=True)
    return application is not None


def _unconfirmed(sitting: Sitting, question: Question) -> Application | None:
    application = sitting.session.get(Application, question.application) if question.application else None
    return application if application and not application.confirmed else None


def _ask_to_confirm(sitting: Sitting, application: Application, message_id: str | None, *, again: bool = False) -> None:
    campaign = sitting.session.get_one(Campaign, application.campaign_id)
    about = {"name": campaign.name, "title": campaign.title, "applicant": application.name, "again": again}
    question = Question(application=application.id)
    post.answer_stranger(sitting, application.address, "confirm", question, message_id, **about)


def apply(sitting: Sitting, address: Address, order: Join, message_id: str | None) -> None:
    """An email address is asked to confirm, since a From line proves nothing. A forum vouches for its people."""
    campaigns = {campaign.name: campaign for campaign in open_campaigns(sitting, address.channel)}
    name = Names(campaigns, {campaign.title: name for name, campaign in campaigns.items()}).exact(order.campaign)
    if name is None:
        raise Refused(f"No campaign called “{order.campaign}” is open for sign-up.")
    match = Match(sitting, campaigns[name])
    _check_name(match, address, order.name)
    # A confirmed application stays until the new one is confirmed, so a forged JOIN cannot undo it.
    earlier = (Application.campaign_id == match.campaign.id, Application.address == address, ~Application.confirmed)
    sitting.session.execute(delete(Application).where(*earlier))
    application = Application(campaign_id=match.campaign.id, name=order.name, address=address)
    sitting.session.add(application)
    sitting.session.flush()
    if address.channel != EMAIL:
        post.answer_stranger(
            sitting, address, "confirmed", Question(), message_id, text=confirm(sitting, application.id)
        )
        return
    _ask_to_confirm(sitting, application, message_id)


def _is_at(one: Address, other: Address) -> bool:
    return (one.channel, one.id) == (other.channel, other.id)


def _check_name(match: Match, address: Address, name: str) -> None:
    if problem := name_problem(name):
        raise Refused(f"{problem.capitalize()}.")
    member = next(
        (person for person in match.campaign.people if _is_at(person.contact(address.channel).as_address, address)),
        None,
    )
    if member and (member.plays or letters(member.name) != letters(name)):
        raise Refused(f"This address is in {match.campaign.name} already, as {member.name}.")
    taken = [person.name for person in match.campaign.people if person is not member]
    taken += [application.name for application in _confirmed(match) if not _is_at(application.address, address)]
    if letters(name) in map(letters, taken):
        raise Refused(f"The name {name} is taken. Choose another.")


def confirm(sitting: Sitting, application_id: int) -> str:
    application = sitting.session.get(Application, application_id)
    if application is None:
        raise Refused("That request has been dealt with, or sign-up has closed.")
    match = Match(sitting, sitting.session.get_one(Campaign, application.campaign_id))
    if not application.confirmed:
        _check_name(match, application.address, application.name)
        for earlier in _confirmed(match):
            if _is_at(earlier.address, application.address):
                sitting.session.delete(earlier)
        application.confirmed = True
        vacant = [] if match.takes_newcomers else [each.name for each in match.players if each.autopilot]
        for person in match.staff:
            letter = post.compose_notice(
                match, person, "applicant", applicant=application.name, address=application.address, vacant=vacant
            )
            if not vacant:
                letter.question = Question(yes=msgspec.to_builtins(Admit(application.name)), chat=True)
            match.session.add(letter)
        match.log(f"{application.name} asks to join")
    return f"Staff have your request to join {match.campaign.title} as {application.name}."


def _confirmed(match: Match) -> list[Application]:
    query = select(Application).where(Application.campaign_id == match.campaign.id, Application.confirmed)
    return list(match.session.scalars(query))


def applicants(match: Match) -> list[str]:
    return [application.name for application in _confirmed(match)]


def application_of(match: Match, name: str) -> Application | None:
    return next((each for each in _confirmed(match) if letters(each.name) == letters(name)), None)


def admit(match: Match, name: str) -> None:
    application = application_of(match, name)
    if application is None:  # A YES or a held order can come after the request has been dealt with.
        raise Refused(f"{name} is no longer waiting for a seat.")
    _check_name(match, application.address, name)
    at = application.address
    person = match.person_named(name) or Person(
        name=name, contacts=[Contact(channel=at.channel, address=at.id, name=at.name)]
    )
    players = (*match.book.players, Player(person.name))
    if len(players) > match.rules.seats(match.book)[-1]:
        raise Refused("Every seat is taken.", "START")
    try:
        match.set_players(players)
    except ValueError as error:
        raise Refused(f"{str(error).removeprefix('`players`: ')}. Ask them to JOIN again.") from None
    person.plays = person.signed_up = True
    if person not in match.campaign.people:
        match.campaign.people.append(person)
    match.session.delete(application)
    match.session.flush()
    post.welcome(match, person)


def close(match: Match) -> None:
    """Tells those who were waiting that play has begun without them."""
    if match.rules.endless:
        return
    for application in _confirmed(match):
        post.answer_stranger(
            match.sitting,
            application.address,
            "closed",
            Question(),
            None,
            name=match.campaign.name,
            title=match.campaign.title,
        )
    match.session.execute(delete(Application).where(Application.campaign_id == match.campaign.id))
