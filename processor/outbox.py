"""Sending what is queued. A letter is marked as sent only afterwards, so a crash can repeat one but never lose one."""

import threading
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import selectinload

from engine.board.map import Map
from engine.board.picture import Picture
from processor.errors import ChannelDown, Undeliverable, locate
from processor.home import Home
from processor.reports import letters
from processor.store.records import Progress
from processor.store.tables import EMAIL, Letter, Person
from processor.turns.match import Match, Sitting, book_of

LONGEST_BACKOFF = timedelta(hours=1)
BETWEEN_BOUNCE_NOTICES = timedelta(days=1)
_BATCH = 20
_WITH_READER = selectinload(Letter.person), selectinload(Letter.campaign)
_MARK_SENT = update(Letter).where(Letter.key == bindparam("sent_key")).values(send_at=None)


@dataclass(frozen=True)
class Parcel:
    """A letter with all that a channel needs to send it."""

    address: str  # Empty for the campaign's thread.
    address_name: str
    campaign: str | None
    thread: str
    progress: Progress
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


def flush(home: Home, channel: str, courier: Courier, stop: threading.Event | None = None) -> None:
    """Sends all that is due, oldest first. Raises `ChannelDown`, leaving the rest queued."""
    with home.database.alone_in(f"outbox-{channel}"):  # So that two processes do not both send the same letter.
        if channel != EMAIL:
            _keep_in_order(home, channel)
        try:
            while parcels := _due(home, channel):
                for parcel in parcels:
                    if stop and stop.is_set():
                        return
                    failure = _send(courier, parcel)
                    with home.sitting() as sitting:
                        _settle(sitting, parcel, failure)
        finally:
            courier.close()


def next_due(sitting: Sitting, channel: str = EMAIL) -> datetime | None:
    waiting = select(Letter.send_at).where(Letter.send_at.is_not(None), Letter.channel == channel)
    return sitting.session.scalar(waiting.order_by(Letter.send_at).limit(1))


def retry_now(sitting: Sitting) -> None:
    """A new start is a new chance for letters that are waiting out a failure."""
    waiting = update(Letter).where(Letter.send_at > sitting.now, Letter.failures > 0)
    sitting.session.execute(waiting.values(send_at=sitting.now))


def _keep_in_order(home: Home, channel: str) -> None:
    """A conversation reads in the order posted, so letters that were refused get another try before any new one."""
    with home.sitting() as sitting:
        waiting = Letter.channel == channel, Letter.send_at.is_not(None)
        if sitting.session.scalar(
            select(Letter.id).where(*waiting, Letter.send_at <= sitting.now, Letter.failures == 0).limit(1)
        ):
            sitting.session.execute(
                update(Letter).where(*waiting, Letter.failures > 0).values(send_at=Letter.created_at)
            )


def _due(home: Home, channel: str) -> list[Parcel]:
    with home.sitting() as sitting:
        parcels: list[Parcel] = []
        due = (
            select(Letter)
            .where(Letter.send_at <= sitting.now, Letter.channel == channel)
            .order_by(Letter.send_at, Letter.id)
            .limit(_BATCH)
        )
        while not parcels and (batch := sitting.session.scalars(due.options(*_WITH_READER)).all()):
            for letter in batch:
                if _is_stale(sitting, letter):
                    letter.send_at = None
                    sitting.lines.append(f"dropped a {letter.kind} that was no longer true")
                else:
                    parcels.append(_parcel(letter))
    return parcels


def _is_stale(sitting: Sitting, letter: Letter) -> bool:
    if letter.kind not in ("reminder", "grace") or not letter.campaign:
        return False
    match = Match(sitting, letter.campaign)
    overtaken = letter.phase != letter.campaign.phase or letter.campaign.in_grace != (letter.kind == "grace")
    return overtaken or match.status != "running" or letter.person not in match.owing


def _parcel(letter: Letter) -> Parcel:
    person, campaign = letter.person, letter.campaign
    contact = person.contact(letter.channel) if person else None
    return Parcel(
        address=contact.address if contact else letter.stranger or "",
        address_name=contact.name if contact else letter.stranger_name,
        campaign=campaign.name if campaign else None,
        thread=campaign.thread if campaign else "",
        progress=letter.progress or Progress(),
        label=f"{campaign.name}: {letter.kind} to {person.name if person else 'the thread'}"
        if campaign
        else f"answer to {letter.stranger}",
        title=campaign.title if campaign else "Campaigns",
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
    if failure is None:
        sitting.session.connection().execute(_MARK_SENT, {"sent_key": parcel.key, "sent_at": sitting.now})
        sitting.lines.append(f"{parcel.label} sent")
        return
    letter = sitting.session.scalar(select(Letter).where(Letter.key == parcel.key))
    if letter is None:  # It was superseded, or its campaign removed, meanwhile.
        return
    # A member's letter is tried for ever: a "permanent" refusal is often a quota, or a slip that `update` mends.
    letter.failures += 1
    backoff = min(LONGEST_BACKOFF, timedelta(seconds=(60 if failure.for_good else 1) * 2 ** min(letter.failures, 12)))
    letter.send_at = None if failure.for_good and letter.stranger else sitting.now + backoff
    sitting.lines.append(f"{parcel.label} failed: {failure}")
    if failure.for_good and letter.person:
        report_bounce(Match(sitting, letter.person.campaign), letter.person, letter.channel, str(failure))
    elif failure.for_good and letter.kind == "post":
        report_to_staff(sitting, parcel.campaign, f"I cannot post to the thread, and will keep trying: {failure}")


def report_to_staff(sitting: Sitting, name: str | None, trouble: str) -> None:
    if campaign := sitting.campaign_named(name or ""):
        letters.tell_staff_of_trouble(Match(sitting, campaign), trouble, avoiding=campaign.forum)


def report_bounce(match: Match, person: Person, channel: str = EMAIL, reason: str = "") -> None:
    if person.bounced_at and match.now - person.bounced_at < BETWEEN_BOUNCE_NOTICES:
        return
    person.bounced_at = match.now
    match.log(f"mail to {person.name} bounces")
    for member in match.staff:
        if member is not person:
            letters.notice(
                match, member, "bounced", person=person.name, address=person.contact(channel).as_address, reason=reason
            )
