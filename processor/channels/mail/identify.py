"""Who a mail is from. A From line proves nothing; a key does."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from processor import addresses
from processor.channels.mail import keys
from processor.channels.mail.incoming import Mail
from processor.intake import placing
from processor.intake.message import Doubt
from processor.store.records import Address
from processor.store.tables import EMAIL, Campaign, Letter, Person

_LETTERS = (
    select(Letter)
    .where(Letter.key.in_(bindparam("keys", expanding=True)))
    .options(joinedload(Letter.campaign).selectinload(Campaign.people))  # Joined, each person would repeat the state.
)


@dataclass(frozen=True)
class Sender:
    people: list[Person]  # Who it may be: nobody for a stranger, and several when the campaign is in doubt.
    doubt: Doubt | None
    letter: Letter | None  # The letter of theirs that it answers.
    exposed: list[Person]  # Those whose keys this mail shows to have been seen by others.


def members_at(session: Session, address: str) -> list[Person]:
    return placing.members_at(session, Address(EMAIL, address))


def identify(session: Session, mail: Mail, text: str, game: str) -> Sender:
    found = keys.found_in(mail.header("To", "Cc", "Delivered-To", "X-Original-To"), text, mail.header("In-Reply-To"))
    letters = sorted(session.scalars(_LETTERS, {"keys": found}).unique(), key=lambda each: found.index(each.key))
    live = [
        (letter, letter.person)
        for letter in letters
        if letter.person and letter.key_is_live and letter.channel == EMAIL
    ]
    own = next(((letter, owner) for letter, owner in live if owner.address == mail.sender), None)
    members = [own[1]] if own else members_at(session, mail.sender or "")
    exposed = [owner for _, owner in live if _seen_by_others(mail, owner, game, from_a_member=bool(members))]
    exposed = list(dict.fromkeys(exposed))
    if own:
        return Sender(members, "forged" if mail.failed_dmarc else None, own[0], exposed)
    invitation = next((letter for letter in letters if letter.stranger and letter.stranger == mail.sender), None)
    if invitation and (invitation.question.application or invitation.question.move or not members):
        return Sender([], "forged" if mail.failed_dmarc else None, invitation, exposed)
    if members:
        keyed = [person for person in members if any(letter.campaign_id == person.campaign_id for letter in letters)]
        return Sender(keyed or placing.named_in(f"{mail.subject}\n{text}", members), "no key", None, exposed)
    if live:
        return Sender([live[0][1]], "other address", live[0][0], exposed)
    return Sender([], "no key", None, [])


def _seen_by_others(mail: Mail, owner: Person, game: str, *, from_a_member: bool) -> bool:
    if from_a_member and mail.sender != owner.address:
        return True
    return any(
        not addresses.reaches(each, game) and each not in (mail.sender, owner.address) for each in mail.recipients
    )
