"""What the passing of time asks of a campaign: timers, early resolution, reminders, digests, grace and the deadline."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from engine.events import EVERYONE
from engine.protocol import Delay, Ring, Timer
from processor import schedule
from processor.reports import letters
from processor.turns import news, outages, phases
from processor.turns.match import Match


class Chore(NamedTuple):
    at: datetime
    do: Callable[[Match], object]
    binding: bool  # Mail that arrives after it is late. A reminder or an early resolution waits for the whole inbox.


def chores(match: Match) -> list[Chore]:
    campaign = match.campaign
    if match.status == "review":
        return [
            Chore(
                max(campaign.opened_at, campaign.digested_at or campaign.opened_at) + schedule.DAY,
                _remind_reviewers,
                False,
            )
        ]
    if match.status != "running":
        return []
    found = [Chore(timer.at, partial(_ring, timer=timer), True) for timer in match.standing.timers]
    if campaign.deadline:
        found.append(Chore(campaign.deadline, _meet_deadline, True))
    if campaign.remind_at and match.owing:
        found.append(Chore(campaign.remind_at, _remind, False))
    if early := _settles_at(match):
        found.append(Chore(early, phases.close, False))
    if waiting_since := [request.at for request in match.game.queue.open.values() if request.status == "pending"]:
        since = max(min(waiting_since), campaign.digested_at or campaign.created_at)
        found.append(Chore(since + schedule.DAY, _send_digests, False))
    return sorted(found, key=lambda chore: chore.at)


def _settles_at(match: Match) -> datetime | None:
    """When the phase resolves early, if everyone is in and nobody is holding it open."""
    playing = (person for person in match.players if person.name not in match.standing.out and not person.resigned)
    held_open = any(person.sheet.waiting or person.sheet.stumbled for person in playing)
    if not match.awaited or match.owing or held_open or not match.campaign.last_order_at:
        return None
    return match.campaign.last_order_at + schedule.length(match.campaign.settle)


def _ring(match: Match, timer: Timer) -> None:
    """Silence decides nothing while it may be an outage's."""
    late = match.now - timer.at
    phases.step(
        match, Delay(late + outages.LEAST_GIVEN) if outages.shuts_out(match, match.players) else Ring(timer.name)
    )


def _remind_reviewers(match: Match) -> None:
    match.campaign.digested_at = match.now
    for person in filter(match.is_reviewer, match.staff):
        letters.notice(match, person, "review")


def _send_digests(match: Match) -> None:
    match.campaign.digested_at = match.now
    for person in match.staff:
        if any(docket.handles and docket.request.status == "pending" for docket in match.sight(person).requests):
            letters.notice(match, person, "digest")


def _remind(match: Match) -> None:
    match.campaign.remind_at = None
    if match.campaign.deadline and match.campaign.deadline > match.now:
        _chase(match, "reminder")


def _chase(match: Match, notice: str) -> None:
    for person in match.owing:
        letters.reminder(match, person, notice)
        match.log(f"{notice} for {person.name}")


def _meet_deadline(match: Match) -> None:
    campaign = match.campaign
    people = [person for person in match.awaited if not person.autopilot]
    assert campaign.deadline
    if outages.shuts_out(match, match.owing):
        campaign.deadline = match.now + outages.LEAST_GIVEN
    elif match.owing and not campaign.in_grace:
        # Counted from now, so that a daemon that was down cannot announce a grace period that is already over.
        campaign.deadline = match.now + min(schedule.DAY, campaign.deadline - campaign.opened_at)
        campaign.in_grace, campaign.remind_at = True, None
        _chase(match, "grace")
    elif len(people) > 1 and not any(person.sheet.heard or person.sheet.orders for person in people):
        match.announce(news.NobodyWrote(), alert=EVERYONE)
        phases.pause(match)
    else:
        phases.close(match)
