"""Sending what is queued. A letter is marked as sent only afterwards, so a crash can repeat one but never lose one."""

import logging
import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from filelock import FileLock
from sqlalchemy import func, select, update

from engine.board.map import Map
from engine.board.picture import Picture
from processor.errors import ChannelDown, Undeliverable, locate
from processor.home import Home
from processor.reports import letters
from processor.store.tables import Letter, Person
from processor.turns.match import Match, Sitting, book_of

log = logging.getLogger("ravenpost")
LONGEST_BACKOFF = timedelta(hours=1)
BETWEEN_BOUNCE_NOTICES = timedelta(days=1)


@dataclass(frozen=True)
class Parcel:
    """A letter with all that a channel needs to send it."""

    id: int
    address: str
    label: str  # For the log.
    title: str
    subject: str
    markdown: str
    key: str
    written_at: datetime
    is_answer: bool
    answers: str | None
    map: Map | None
    picture: Picture | None


class Courier(Protocol):
    def send(self, parcel: Parcel) -> None:
        """Raises `Undeliverable` or `ChannelDown`."""

    def close(self) -> None: ...


def flush(home: Home, courier: Courier, stop: threading.Event | None = None) -> None:
    """Sends all that is due, oldest first. Raises `ChannelDown`, leaving the rest queued."""
    with FileLock(home.path / "outbox.lock"):  # So that two processes do not both send the same letter.
        try:
            with home.sitting() as sitting:
                parcel = _next(sitting)
            while parcel:
                failure = _send(courier, parcel)
                with home.sitting() as sitting:
                    _settle(sitting, parcel, failure)
                    parcel = None if stop and stop.is_set() else _next(sitting)
        finally:
            courier.close()


def next_due(sitting: Sitting) -> datetime | None:
    return sitting.session.scalar(select(func.min(Letter.send_at)))


def retry_now(sitting: Sitting) -> None:
    """A new start is a new chance for letters that are waiting out a failure."""
    waiting = update(Letter).where(Letter.send_at > sitting.now, Letter.failures > 0)
    sitting.session.execute(waiting.values(send_at=sitting.now))


def _next(sitting: Sitting) -> Parcel | None:
    due = select(Letter).where(Letter.send_at <= sitting.now).order_by(Letter.send_at, Letter.id).limit(1)
    while letter := sitting.session.scalar(due):
        if not _is_stale(sitting, letter):
            return _parcel(letter)
        letter.send_at = None
        sitting.lines.append(f"dropped a {letter.kind} that was no longer true")
    return None


def _is_stale(sitting: Sitting, letter: Letter) -> bool:
    if letter.kind not in ("reminder", "grace") or not letter.campaign:
        return False
    match = Match(sitting, letter.campaign)
    overtaken = letter.phase != letter.campaign.phase or letter.campaign.in_grace != (letter.kind == "grace")
    return overtaken or match.status != "running" or letter.person not in match.owing


def _parcel(letter: Letter) -> Parcel:
    person, campaign = letter.person, letter.campaign
    return Parcel(
        id=letter.id,
        address=person.address if person else letter.stranger or "",
        label=f"{campaign.name}: {letter.kind} to {person.name}"
        if person and campaign
        else f"answer to {letter.stranger}",
        title=campaign.title if campaign else "Campaigns by email",
        subject=letter.subject,
        markdown=letter.markdown,
        key=letter.key,
        written_at=letter.created_at,
        is_answer=letter.kind.endswith("answer"),
        answers=letter.answers,
        map=book_of(campaign).map if campaign and letter.picture else None,
        picture=letter.picture,
    )


def _send(courier: Courier, parcel: Parcel) -> Undeliverable | None:
    try:
        courier.send(parcel)
    except Undeliverable as refusal:
        return refusal
    except (ChannelDown, OSError):
        raise
    except Exception as error:  # One letter that cannot be made into a mail must not hold up the rest.
        return Undeliverable(locate(error))
    return None


def _settle(sitting: Sitting, parcel: Parcel, failure: Undeliverable | None) -> None:
    letter = sitting.session.get(Letter, parcel.id)
    if letter is None:  # Its campaign was removed meanwhile.
        return
    if failure is None:
        letter.send_at, letter.sent_at = None, sitting.now
        sitting.lines.append(f"{parcel.label} sent")
        return
    # A member's letter is tried for ever: a "permanent" refusal is often a quota, or a slip that `update` mends.
    letter.failures += 1
    backoff = min(LONGEST_BACKOFF, timedelta(seconds=(60 if failure.for_good else 1) * 2 ** min(letter.failures, 12)))
    letter.send_at = None if failure.for_good and not letter.person else sitting.now + backoff
    sitting.lines.append(f"{parcel.label} failed: {failure}")
    if failure.for_good and letter.person:
        report_bounce(Match(sitting, letter.person.campaign), letter.person)


def report_bounce(match: Match, person: Person) -> None:
    if person.bounced_at and match.now - person.bounced_at < BETWEEN_BOUNCE_NOTICES:
        return
    person.bounced_at = match.now
    match.log(f"mail to {person.name} bounces")
    for member in match.staff:
        if member is not person:
            letters.notice(match, member, "bounced", person=person.name, address=person.address)
