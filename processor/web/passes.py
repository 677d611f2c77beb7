"""Signing in: a link that is spent once, for a session. Only their hashes are looked up."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import delete, func, select

from processor.reports import letters
from processor.store.tables import EMAIL, PASTE, Pass, Person
from processor.turns.match import Match

LINK_LASTS = timedelta(minutes=30)
SESSION_LASTS = timedelta(days=30)
MOST_LIVE_LINKS = 3


def new_token() -> str:
    return secrets.token_hex(20)


def digest(token: str, purpose: str = "pass") -> str:
    return hashlib.sha256(f"{purpose} {token}".encode()).hexdigest()


def _issue(match: Match, person: Person, *, is_link: bool) -> str:
    token, lasts = new_token(), LINK_LASTS if is_link else SESSION_LASTS
    match.session.add(
        Pass(digest=digest(token), person=person, is_link=is_link, era=person.sessions, until=match.now + lasts)
    )
    return token


def _find(match: Match, token: str, *, is_link: bool) -> Pass | None:
    found = match.session.get(Pass, digest(token)) if token else None
    # By id: loading `person.campaign` would tie all its people into a cycle, which only a slow full collection frees.
    if not found or found.is_link != is_link or found.person.campaign_id != match.campaign.id:
        return None
    return found if found.until > match.now and found.era == found.person.sessions else None


def send_link(match: Match, typed: str, address: str) -> None:
    """To whoever has that email address or forum name, if anyone. `address` is that of the campaign's pages."""
    match.session.execute(delete(Pass).where(Pass.until <= match.now))
    wanted = typed.strip().removeprefix("@").casefold()
    for person in match.campaign.people:
        for contact in (each for each in person.contacts if each.channel != PASTE):
            live = select(func.count()).where(Pass.person_id == person.id, Pass.is_link, Pass.era == person.sessions)
            is_theirs = wanted == (contact.address if contact.channel == EMAIL else contact.name).casefold()
            if wanted and is_theirs and (match.session.scalar(live) or 0) < MOST_LIVE_LINKS:
                link = f"{address}enter-{_issue(match, person, is_link=True)}"
                letter = letters.compose_notice(match, person, "sign_in", link=link, minutes=LINK_LASTS.seconds // 60)
                letter.channel, letter.send_at = contact.channel, match.now
                match.session.add(letter)


def invited_by(match: Match, link: str) -> Person | None:
    found = _find(match, link, is_link=True)
    return found.person if found else None


def spend(match: Match, link: str) -> str | None:
    """Returns the token of the session."""
    if not (found := _find(match, link, is_link=True)):
        return None
    match.session.delete(found)
    match.log(f"{found.person.name} signed in")
    return _issue(match, found.person, is_link=False)


def holder(match: Match, token: str) -> Person | None:
    found = _find(match, token, is_link=False)
    return found.person if found else None


def give_up(match: Match, token: str) -> None:
    match.session.execute(delete(Pass).filter_by(digest=digest(token)))
