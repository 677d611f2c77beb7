"""A change of email address. The old one must agree, unless staff vouch for it, and the new one must answer."""

import secrets

from msgspec.structs import replace

from engine.events import EVERYONE, NOBODY
from orders.players import Email
from processor import addresses, campaigns
from processor.intake import seats
from processor.intake.receipt import Refused
from processor.reports import letters
from processor.store.records import Address, Move, Question
from processor.store.tables import EMAIL, Contact, Person
from processor.turns import news
from processor.turns.match import Match, Sitting
from processor.turns.publish import publish


def _check_free(match: Match, person: Person, address: str) -> None:
    others = (each for each in match.campaign.people if each is not person)
    if any(addresses.same_mailbox(address, each.address) for each in others):
        raise Refused("That address is someone else's in this campaign.")


def ask(match: Match, sender: Person, order: Email) -> Question | None:
    """Returns what the receipt asks of the sender, if anything."""
    person = match.person_named(order.person or sender.name)
    assert person
    if person is not sender:
        if not sender.staff:
            raise Refused("Only staff can change someone else's address.")
        seats.require_safe_handover(match, sender, person)
    seats.check_address(match, order.address)
    _check_free(match, person, order.address)
    if order.address == person.address:
        raise Refused("That is the registered address already.")
    by = sender.name if person is not sender else None
    person.move = Move(secrets.token_hex(8), order.address, by, old_agrees=by is not None)
    question = Question(move=(person.id, person.move.id))
    facts = {"name": match.campaign.name, "title": match.campaign.title, "person": person.name}
    letters.answer_stranger(match.sitting, Address(EMAIL, order.address), "new_address", question, None, **facts)
    return None if by else question


def confirm(sitting: Sitting, question: Question, *, from_new: bool) -> str:
    assert question.move
    person = sitting.session.get(Person, question.move[0])
    if not person or not person.move or person.move.id != question.move[1]:
        raise Refused("That change of address has been made or replaced.")
    move = person.move = replace(person.move, **{"new_answers" if from_new else "old_agrees": True})
    if not (move.old_agrees and move.new_answers):
        return f"Thank you. The address changes when {'the old one' if from_new else move.address} has confirmed too."
    match = Match(sitting, person.campaign)
    _check_free(match, person, move.address)
    if person.address:
        facts = {"name": match.campaign.name, "title": match.campaign.title, "by": move.by}
        letters.answer_stranger(sitting, Address(EMAIL, person.address), "old_address", Question(), None, **facts)
    person.contacts = [
        *(each for each in person.contacts if each.channel != EMAIL),
        Contact(channel=EMAIL, address=move.address, name=""),
    ]
    person.move = person.bounced_at = None
    campaigns.welcome_at_new_address(match, person)
    if move.by:
        by_a_rival = any(each.name == move.by for each in match.players)  # The new address could be their own.
        match.announce(news.AddressChanged(move.by, person.name), alert=EVERYONE if by_a_rival else NOBODY)
        publish(match)
    return f"{person.name}'s address in {match.campaign.title} is now {move.address}."
