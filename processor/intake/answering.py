"""What every channel does with a message: deals with it exactly once, answers it, or sets it aside."""

import dataclasses
import logging
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from processor.errors import locate
from processor.home import Home
from processor.intake import desk, placing, receipt
from processor.intake.message import Message
from processor.reports import letters
from processor.reports.rationing import queue_answer
from processor.store.tables import Letter, LoggedStep, Person, Received
from processor.turns import outages
from processor.turns.match import Match, Sitting
from processor.turns.publish import catch_up, publish

log = logging.getLogger("ravenpost")
# The fault is the database's or the disk's, so the message must be tried again.
_NOT_ITS_FAULT = OperationalError, OSError


def once(
    home: Home,
    fingerprint: str,
    at: datetime,
    raw: bytes,
    deal_with: Callable[[Sitting], str],
    tell_sender: Callable[[Sitting], list[Person]],
    *,
    again: bool = False,
) -> None:
    """`deal_with` returns the outcome, and commits with the done mark. `tell_sender` is for when it first fails."""
    try:
        with home.sitting() as sitting:
            mark = sitting.session.get(Received, fingerprint)
            if mark is None:
                sitting.session.add(Received(fingerprint=fingerprint, arrived_at=at, outcome=deal_with(sitting)))
            elif again and mark.outcome == Received.SET_ASIDE:
                sitting.second_try = True
                mark.outcome, mark.raw = deal_with(sitting), None
    except _NOT_ITS_FAULT:
        raise
    except Exception as error:
        log.error("message %.40s is set aside: %s", fingerprint, locate(error))
        if not again:
            kept = {"fingerprint": fingerprint, "arrived_at": at, "outcome": Received.SET_ASIDE, "raw": raw}
            _set_aside(home, kept, locate(error), tell_sender)


def _set_aside(home: Home, mark: dict[str, object], fault: str, tell_sender: Callable[[Sitting], list[Person]]) -> None:
    """It is kept, and marked as done even if nobody can be told, so that it never blocks those behind it."""
    try:
        with home.sitting() as sitting:
            sitting.session.add(Received(**mark))
            for person in tell_sender(sitting):
                match = Match(sitting, person.campaign)
                for member in match.staff:
                    letters.notice(match, member, "set_aside_staff", sender=person.name, fault=fault)
    except _NOT_ITS_FAULT:
        raise
    except Exception as error:
        log.error("nobody could be told of it: %s", locate(error))
        with home.sitting() as sitting:
            sitting.session.merge(Received(**mark))


def _predates_a_restore(match: Match, message: Message) -> bool:
    """A restore has all that came since the backup read again, and an old RESOLVE or RESUME must not end its pause."""
    if not match.campaign.paused_at and message.arrived_at >= (match.campaign.last_order_at or message.arrived_at):
        return False  # Resuming moves `last_order_at`, so nearly all mail is spared the query.
    since = select(LoggedStep.told).filter_by(campaign_id=match.campaign.id).where(LoggedStep.at > message.arrived_at)
    return any(told.event["event"] == "restored" for step in match.session.scalars(since) for told in step)


def _may_have_been_sent_again(match: Match, message: Message) -> bool:
    """Whoever's mail is set aside is asked to repeat it, and an ADJUST or a request must not count twice."""
    if not match.sitting.second_try:
        return False
    answered = (
        select(Letter.answers).filter_by(person_id=message.person.id).where(Letter.created_at > message.arrived_at)
    )
    return any(each not in (None, message.id) for each in match.session.scalars(answered))


def answer(sitting: Sitting, unplaced: Message) -> None:
    if (message := placing.placed(sitting, unplaced)) is None:
        return
    match = Match(sitting, message.person.campaign)
    # Where a forum is read too, a late message does not show that all which came in time has been read.
    if match.campaign.wake_at and match.campaign.wake_at < message.arrived_at and not match.campaign.polled:
        catch_up(match, message.arrived_at, binding_only=True)
    if message.doubt in (None, "no key") and _predates_a_restore(match, message):
        message = dataclasses.replace(message, doubt="restored")
    elif not message.doubt and _may_have_been_sent_again(match, message):
        message = dataclasses.replace(message, doubt="retried")
    taken = desk.take(match, message)
    deadline, has_to_write_again = match.campaign.deadline, bool(taken.refusals or taken.held)
    if (
        has_to_write_again
        and message.person in match.awaited
        and deadline
        and message.arrived_at < deadline <= match.now
    ):
        outages.make_up(match, match.now - message.arrived_at, for_all=True)  # Our answer is too late to be acted on.
    queue_answer(match.sitting, receipt.write(match, message, taken))
    publish(match)
    entered = len(taken.filed) + len(taken.done) + len(taken.requested)
    match.log(
        f"mail from {message.person.name}: {entered} entered, {len(taken.held)} held, {len(taken.refusals)} refused"
    )
