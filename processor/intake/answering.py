"""What every channel does with a message: deals with it exactly once, answers it, or sets it aside."""

import logging
from collections.abc import Callable
from datetime import datetime

from sqlalchemy.exc import OperationalError

from processor.errors import locate
from processor.home import Home
from processor.intake import desk, placing, receipt
from processor.intake.message import Message
from processor.reports import letters
from processor.reports.rationing import queue_answer
from processor.store.tables import Person, Received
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
) -> None:
    """`deal_with` returns the outcome, and commits with the done mark. `tell_sender` is for when it fails."""
    try:
        with home.sitting() as sitting:
            if not sitting.session.get(Received, fingerprint):
                sitting.session.add(Received(fingerprint=fingerprint, arrived_at=at, outcome=deal_with(sitting)))
    except _NOT_ITS_FAULT:
        raise
    except Exception as error:
        mark = {"fingerprint": fingerprint, "arrived_at": at, "outcome": Received.SET_ASIDE, "raw": raw}
        _set_aside(home, mark, locate(error), tell_sender)


def _set_aside(home: Home, mark: dict[str, object], fault: str, tell_sender: Callable[[Sitting], list[Person]]) -> None:
    """It is kept, and marked as done even if nobody can be told, so that it never blocks those behind it."""
    log.error("message %.40s is set aside: %s", mark["fingerprint"], fault)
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


def answer(sitting: Sitting, unplaced: Message) -> None:
    if (message := placing.placed(sitting, unplaced)) is None:
        return
    match = Match(sitting, message.person.campaign)
    # Where a forum is read too, a late message does not show that all which came in time has been read.
    if match.campaign.wake_at and match.campaign.wake_at < message.arrived_at and not match.campaign.polled:
        catch_up(match, message.arrived_at, binding_only=True)
    taken = desk.take(match, message)
    queue_answer(match.sitting, receipt.write(match, message, taken))
    publish(match)
    entered = len(taken.filed) + len(taken.done) + len(taken.requested)
    match.log(
        f"mail from {message.person.name}: {entered} entered, {len(taken.held)} held, {len(taken.refusals)} refused"
    )
