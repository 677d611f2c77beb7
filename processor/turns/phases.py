"""Stepping the engine, and what follows when a step opens a new phase."""

from datetime import datetime

from engine.events import EVERYONE, STAFF, Stalled, plain
from engine.game import Game
from engine.protocol import Begin, Close, Delay, Input
from processor import schedule
from processor.store.records import LastClose, Plain, Sheet, Try
from processor.store.tables import Checkpoint, Person
from processor.turns import news
from processor.turns.match import Match

SILENCES_BEFORE_STAFF_ARE_TOLD = 2


def start(match: Match) -> None:
    match.game, first = Game.start(match.rules, match.book, match.campaign.seed, match.now, match.archive)
    match.campaign.state = match.game.stored()
    match.record(first.told, Begin(match.book))
    _open_phase(match)


def step(match: Match, input: Input) -> str | None:
    """Returns the reason, if the input counts as refused although it was logged."""
    if not isinstance(input, Delay):
        give_back_time(match)
    on_file = {} if isinstance(input, Close) else match.sheets()
    phase = match.standing.phase
    done = match.game.step(input, match.now, on_file)
    match.campaign.state = match.game.stored()
    match.record(done.told, input, on_file)
    if isinstance(input, Close) or done.on_file != on_file:
        for person in match.players:
            match.file(person, done.on_file.get(person.name, ()))
    if match.standing.phase != phase:
        match.campaign.in_review = match.campaign.review
        _open_phase(match)
    if any(isinstance(told.event, Stalled) for told in done.told):
        pause(match)
    return done.refusal


def close(match: Match) -> None:
    """Resolves the open phase on the orders that are on file."""
    campaign, title, first_step = match.campaign, match.standing.title, match.campaign.steps + 1
    silences = {person.name: person.silences for person in match.players if person.silences}
    _name_the_silent(match)
    give_back_time(match)
    sheets, state = match.sheets(), None if match.rules.endless else plain(match.game.state)
    earlier = campaign.last_close.tries if state and campaign.last_close and campaign.last_close.undone else ()
    this_try = _this_try(match, earlier, plain(sheets))
    match.log(f"resolved phase {campaign.phase} ({title})")
    if state:
        campaign.last_close = LastClose(
            match.now, title, first_step, campaign.steps + 1, state, silences, (*earlier, this_try)
        )
    away = tuple(person.name for person in match.players if match.is_away(person))
    step(match, Close(sheets, away, this_try.retake if earlier else None))


def _name_the_silent(match: Match) -> None:
    for person in match.players:
        if person.sheet.orders:
            person.silences = 0
        elif person.name in match.standing.awaited:
            away = match.is_away(person)
            person.silences += not away
            match.announce(news.Absent(person.name) if away else news.Silent(person.name))
            if person.silences >= SILENCES_BEFORE_STAFF_ARE_TOLD and not away:
                match.announce(news.SilentAgain(person.name, person.silences), STAFF, alert=STAFF)


def _this_try(match: Match, earlier: tuple[Try, ...], orders: dict[str, list[Plain]]) -> Try:
    """After an UNDO, the same orders get the same dice. Other orders get new ones, since the old have been seen."""
    if not earlier:
        return Try(orders, match.game.retake)

    def in_any_order(sheets: dict[str, list[Plain]]) -> dict[str, list[str]]:
        return {seat: sorted(map(repr, sheet)) for seat, sheet in sheets.items()}

    same = next((each for each in earlier if in_any_order(each.orders) == in_any_order(orders)), None)
    match.announce(news.Retaken(same_dice=same is not None))
    return same or Try(orders, match.campaign.phase)


def _open_phase(match: Match) -> None:
    campaign = match.campaign
    campaign.phase, campaign.opened_at, campaign.last_order_at = campaign.phase + 1, match.now, match.now
    campaign.extended, campaign.motion = False, None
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
        if match.standing.timed and not (match.campaign.paused_at or match.campaign.in_review)
        else None
    )


def set_deadline(match: Match, deadline: datetime | None) -> None:
    """The reminder comes a day before, or halfway for a short phase."""
    campaign = match.campaign
    campaign.deadline, campaign.in_grace = deadline, False
    campaign.remind_at = deadline - min(schedule.DAY, (deadline - match.now) / 2) if deadline else None


def give_a_full_phase(match: Match, newcomer: Person) -> None:
    campaign, standing = match.campaign, match.standing
    if campaign.deadline and (full := _next_deadline(match)) and full > campaign.deadline:
        set_deadline(match, full)
    match.amend(newcomer, waiting=bool(newcomer.sheet.orders))  # So that it does not resolve on another's orders.
    until = schedule.rhythm(campaign.rhythm).after(match.now, match.zone())
    if newcomer.name in standing.at_table and (
        short := [until - each.at for each in standing.timers if each.at < until]
    ):
        step(match, Delay(max(short)))


def release(match: Match, by: str) -> None:
    """The phase's time starts now."""
    campaign = match.campaign
    campaign.in_review, campaign.last_order_at = False, match.now
    if match.standing.timers and not campaign.paused_at:
        step(match, Delay(match.now - campaign.opened_at))
    campaign.opened_at, match.report_due = match.now, True
    set_deadline(match, campaign.deadline or _next_deadline(match))
    match.log(f"released by {by}")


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
