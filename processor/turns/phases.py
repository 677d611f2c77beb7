"""Stepping the engine, and what follows when a step opens a new phase."""

from datetime import datetime

from engine.events import EVERYONE, STAFF, Stalled
from engine.game import Game
from engine.protocol import Close, Delay, Input
from processor import schedule
from processor.store.records import Sheet
from processor.store.tables import Checkpoint
from processor.turns import news
from processor.turns.match import Match

SILENCES_BEFORE_STAFF_ARE_TOLD = 2


def start(match: Match) -> None:
    match.game, first = Game.start(match.rules, match.book, match.campaign.seed, match.now, match.archive)
    match.campaign.state = match.game.stored()
    match.record(first.told)
    _open_phase(match)


def step(match: Match, input: Input) -> str | None:
    """Returns the reason, if the input counts as refused although it was logged."""
    if not isinstance(input, Delay):
        give_back_time(match)
    on_file = {} if isinstance(input, Close) else match.sheets()
    done = match.game.step(input, match.now, on_file)
    match.campaign.state = match.game.stored()
    match.record(done.told, input, on_file)
    if isinstance(input, Close) or done.on_file != on_file:
        for person in match.players:
            match.file(person, done.on_file.get(person.name, ()))
    if match.standing.phase != match.campaign.phase:
        _open_phase(match)
    if any(isinstance(told.event, Stalled) for told in done.told):
        pause(match)
    return done.refusal


def close(match: Match) -> None:
    """Resolves the open phase on the orders that are on file."""
    silent = [person for person in match.awaited if not person.sheet.orders]
    for person in match.players:
        person.silences = 0 if person.sheet.orders else person.silences + (person in silent)
    for person in silent:
        match.announce(news.Silent(person.name))
        if person.silences >= SILENCES_BEFORE_STAFF_ARE_TOLD:
            match.announce(news.SilentAgain(person.name, person.silences), STAFF, alert=STAFF)
    match.log(f"resolved phase {match.campaign.phase} ({match.standing.title})")
    step(match, Close(match.sheets()))


def _open_phase(match: Match) -> None:
    campaign = match.campaign
    campaign.phase, campaign.opened_at, campaign.last_order_at = match.standing.phase, match.now, match.now
    match.session.add(
        Checkpoint(campaign_id=campaign.id, phase=campaign.phase, steps=campaign.steps, state=campaign.state)
    )
    for person in campaign.people:
        person.sheet, person.holds = Sheet(person.sheet.orders), []
    set_deadline(match, _next_deadline(match))
    match.report_due = True
    match.log(f"opened phase {campaign.phase} ({match.standing.title})")


def _next_deadline(match: Match) -> datetime | None:
    return (
        schedule.rhythm(match.campaign.rhythm).after(match.now, match.zone())
        if match.standing.timed and not match.campaign.paused_at
        else None
    )


def set_deadline(match: Match, deadline: datetime | None) -> None:
    """The reminder comes a day before, or halfway for a short phase."""
    campaign = match.campaign
    campaign.deadline, campaign.in_grace = deadline, False
    campaign.remind_at = deadline - min(schedule.DAY, (deadline - match.now) / 2) if deadline else None


def pause(match: Match) -> None:
    match.campaign.paused_at = match.campaign.paused_at or match.now
    set_deadline(match, None)
    match.log("paused")


def give_back_time(match: Match) -> None:
    """Moves timers on by the pause so far, so that one which is set next does not gain time that it never lost."""
    if paused_at := match.campaign.paused_at:
        match.campaign.paused_at = match.now
        if match.standing.timers and match.now > paused_at:
            step(match, Delay(match.now - paused_at))


def resume(match: Match, by: str) -> None:
    """The phase gets a fresh deadline, unless staff set one during the pause."""
    campaign = match.campaign
    give_back_time(match)
    campaign.paused_at, campaign.last_order_at = None, match.now
    if not campaign.deadline or campaign.deadline <= match.now:
        set_deadline(match, _next_deadline(match))
    match.announce(news.Resumed(by), alert=EVERYONE)
    match.log("resumed")
