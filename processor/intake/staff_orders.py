"""Carrying out staff orders. Each goes into the public report."""

from engine.events import EVERYONE
from engine.protocol import Delay, Finish
from orders import staff
from orders.order import Order
from processor import schedule
from processor.intake import motions, seats, signup
from processor.intake.receipt import Refused, require_play
from processor.store.tables import Person
from processor.turns import news, phases
from processor.turns.match import Match, seat_problem


def obey(match: Match, person: Person, order: Order) -> str | None:
    """Returns what the order still waits for, if anything."""
    match order:
        case staff.Undo(reason=reason) if match.started:
            return motions.propose(match, person, reason)
        case staff.Release():
            if not match.campaign.in_review:
                raise Refused("No reports wait for review.")
            phases.release(match, person.name)
        case staff.Announce(text=text):
            match.announce(news.Announced(person.name, text), alert=EVERYONE)
        case staff.Admit(applicant=name) if not match.takes_newcomers:
            fix = next((staff.Replace(each.name, name) for each in match.players if each.autopilot), None)
            raise Refused("The campaign has started, so a newcomer takes over a seat.", fix)
        case staff.Start() if match.started:
            raise Refused("The campaign has started already.")
        case staff.Admit(applicant=name):
            signup.admit(match, name)
        case staff.Start():
            if problem := seat_problem(match.rules, match.book):
                raise Refused(f"It cannot start yet: {problem}.")
            signup.close(match)
            phases.start(match)
        case _:
            require_play(match)
            _obey_in_play(match, person, order)
    return None


def _obey_in_play(match: Match, person: Person, order: Order) -> None:
    match order:
        case staff.Pause(reason=reason):
            if match.campaign.paused_at:
                raise Refused("The campaign is paused already.", staff.Resume())
            phases.pause(match)
            match.announce(news.Paused(person.name, reason), alert=EVERYONE)
        case staff.Resume():
            if not match.campaign.paused_at:
                raise Refused("The campaign is not paused.")
            phases.resume(match, person.name)
        case staff.Deadline(when=when):
            _move_deadline(match, person, when)
        case staff.Resolve():
            resolve(match, person.name)
        case staff.Replace() if match.campaign.in_review:
            raise Refused("The newcomer would see results that still wait for review.", staff.Release())
        case staff.Replace():
            seats.replace(match, person, order)
        case staff.Autopilot():
            seats.set_autopilot(match, person, order)
        case staff.Finish(reason=reason):
            seats.require_no_interest(match, person)
            match.announce(news.CalledOff(person.name, reason))
            phases.step(match, Finish())
            match.campaign.in_review = False


def resolve(match: Match, by: str) -> None:
    if match.campaign.in_review:
        raise Refused("The last phase's reports wait for review.", staff.Release())
    if not match.standing.timed:
        raise Refused(f"{match.standing.title} ends with its result, not at a deadline. Staff can decide it with RULE.")
    match.announce(news.ResolvedEarly(by))
    was_undone = bool(match.campaign.last_close and match.campaign.last_close.undone)
    phases.close(match)
    if was_undone and match.campaign.paused_at:
        phases.resume(match, by)


def _move_deadline(match: Match, person: Person, typed: str) -> None:
    try:
        when = schedule.moment(typed, match.now, match.zone(person))
    except ValueError as error:
        raise Refused(f"{error}.", staff.Deadline.examples[0]) from None
    phases.give_back_time(match)
    if match.standing.timed:
        phases.set_deadline(match, when)
    elif timers := match.standing.timers:
        phases.step(match, Delay(when - min(timer.at for timer in timers)))
    else:
        raise Refused("Nothing has a date at present.")
    match.announce(news.DeadlineMoved(person.name, when), alert=EVERYONE)
