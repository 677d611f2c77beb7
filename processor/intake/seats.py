"""Who sits in a seat: absence, resignation, autopilot and replacement."""

from datetime import timedelta

import msgspec
from sqlalchemy import delete, select, update

from engine.events import EVERYONE, STAFF, Viewer
from engine.protocol import Finish, Rename
from engine.renaming import renamed
from orders import players, staff
from processor import addresses, schedule
from processor.campaign_file import name_problem
from processor.intake import signup
from processor.intake.receipt import Refused, require_play
from processor.reports import letters as post
from processor.store.records import Address, Question
from processor.store.tables import EMAIL, PASTE, Contact, Letter, LoggedStep, Person, Report
from processor.turns import news, phases
from processor.turns.match import Match

LONGEST_ABSENCE = timedelta(days=90)
EVENTS_A_LETTER = 150


def in_play(match: Match, person: Person | None) -> Person:
    require_play(match)
    if not person or not person.plays or person.name in match.standing.out:
        raise Refused(f"{person.name if person else 'That person'} is not a player who is still in the campaign.")
    return person


def go_away(match: Match, person: Person, typed: str) -> None:
    if not (person.plays and match.campaign.in_review):  # A refusal would tell that they are out, or that it is over.
        in_play(match, person)
    try:
        until = schedule.moment(typed, match.now, match.zone(person))
    except ValueError as error:
        raise Refused(f"{error}.", players.Away.examples[0]) from None
    if until - match.now > LONGEST_ABSENCE:
        raise Refused(f"You can be away for at most {LONGEST_ABSENCE.days} days. For longer, ask staff for a stand-in.")
    person.away_until = until
    match.announce(news.WentAway(person.name, until), alert=STAFF)


def come_back(match: Match, person: Person) -> None:
    if not (match.is_away(person) or person.autopilot):
        raise Refused("You are not away, nor on autopilot.")
    person.away_until, person.autopilot = None, False
    match.announce(news.CameBack(person.name))


def resign(match: Match, person: Person) -> None:
    """The seat stays in play on autopilot, so that nobody's game is spoilt and a newcomer can take it."""
    in_play(match, person).resigned = True
    person.autopilot = not match.rules.endless
    match.announce(news.Resigned(person.name, person.autopilot), alert=EVERYONE if person.autopilot else STAFF)
    left = [each.name for each in match.players if not each.resigned and each.name not in match.standing.out]
    if len(left) < 2 and not match.staff:  # Nobody could seat a newcomer, or end it.
        phases.step(match, Finish(tuple(left)))


def require_no_interest(match: Match, by: Person) -> None:
    """Staff who hold a seat step in only where no other staff could."""
    if by.plays and (impartial := [each.name for each in match.staff if not each.plays]):
        raise Refused(f"You hold a seat, so {impartial[0]} must do this.")


def require_safe_handover(match: Match, by: Person, seat: Person) -> None:
    """A new address gets a seat's secrets, and may be a rival's own. So a rival moves only a seat that is silent."""
    require_no_interest(match, by)
    is_played = (seat.sheet.heard or seat.sheet.orders) and not seat.resigned
    if by.plays and is_played and not match.rules.endless:
        raise Refused(
            f"You hold a seat, and {seat.name} is playing this phase. They can send EMAIL or RESIGN themselves."
        )


def set_autopilot(match: Match, by: Person, order: staff.Autopilot) -> None:
    person = in_play(match, match.person_named(order.player))
    if person is not by:
        require_no_interest(match, by)
    if match.rules.endless:
        raise Refused("Nobody owes orders here, so there is nothing for a bot to do.")
    if person.autopilot != order.off:
        raise Refused(f"{person.name} is {'not on' if order.off else 'already on'} autopilot.")
    if person.resigned:
        raise Refused(f"{person.name} has resigned, so the seat needs a newcomer.", staff.Replace.examples[0])
    person.autopilot = not order.off
    if person.autopilot:
        match.amend(person, waiting=False, stumbled=False)  # Nobody may be left to lift either.
    match.announce(news.AutopilotSet(by.name, person.name, person.autopilot, order.reason), alert=EVERYONE)


def check_address(match: Match, address: str) -> None:
    if not addresses.is_address(address):
        raise Refused(f"“{address}” is not an email address.")
    if addresses.reaches(address, match.sitting.address):
        raise Refused("That is the game's own address.")


def _newcomers_address(match: Match, old: Person, order: staff.Replace, member: Person | None) -> Address:
    if member and member.plays:
        raise Refused(f"{member.name} has a seat already." + " For a new address, send EMAIL." * (member is old))
    if member and order.address in (None, member.address):
        return member.contact().as_address
    if member:
        raise Refused(f"The name {member.name} is taken.")
    if order.address is None:
        if application := signup.application_of(match, order.newcomer):
            return application.address
        raise Refused(
            f"Give {order.newcomer}'s email address, or have them send JOIN first.", staff.Replace.examples[0]
        )
    check_address(match, order.address)
    if owner := next(
        (each for each in match.campaign.people if addresses.same_mailbox(order.address, each.address)), None
    ):
        raise Refused(f"That address is {owner.name}'s.")
    return Address(EMAIL, order.address)


def replace(match: Match, by: Person, order: staff.Replace) -> None:
    old = in_play(match, match.person_named(order.player))
    if old is not by:
        require_safe_handover(match, by, old)
    if problem := name_problem(order.newcomer or ""):
        raise Refused(f"{problem.capitalize()}.", staff.Replace.examples[0])
    member = match.person_named(order.newcomer)
    address, name = _newcomers_address(match, old, order, member), member.name if member else order.newcomer
    seat = name if match.game.can_rename(old.name, name) else old.name
    if seat != name and (member or old.staff):
        raise Refused(f"The seat must keep the name {old.name}, so neither of the two can be staff.")
    former, orders = (*old.former_names, old.name), [] if old.resigned else match.on_file(old)  # Those are a bot's.
    _unseat(match, old)
    new = member or Person(
        name=seat, contacts=[Contact(channel=address.channel, address=address.id, name=address.name)]
    )
    new.plays, new.signed_up, new.former_names, new.listed = True, True, former, new.listed or old.listed
    match.campaign.people += [new] * (member is None)
    match.session.flush()
    if seat != old.name:
        phases.step(match, Rename(old.name, seat))
        match.book = match.game.book
        match.campaign.book = msgspec.json.encode(match.book).decode()
        match.session.execute(delete(Report).filter_by(campaign_id=match.campaign.id, reader=seat))
        match.session.execute(
            update(Report).filter_by(campaign_id=match.campaign.id, reader=old.name).values(reader=seat)
        )
    match.file(new, renamed(orders, old.name, seat))
    if application := signup.application_of(match, name):
        match.session.delete(application)
    phases.give_a_full_phase(match, new)
    match.announce(news.Replaced(by.name, old.name, name, seat, order.reason), alert=EVERYONE)
    _hand_over(match, new, former)


def _unseat(match: Match, old: Person) -> None:
    """Their keys die, and mail that still waits for them is never sent."""
    if old.contact().channel != PASTE and not old.resigned:
        post.answer_stranger(
            match.sitting,
            old.contact().as_address,
            "replaced",
            Question(),
            None,
            name=match.campaign.name,
            title=match.campaign.title,
        )
    match.session.execute(delete(Letter).filter_by(person_id=old.id))
    old.plays = old.autopilot = old.resigned = False
    old.holds, old.sessions = [], old.sessions + 1
    match.file(old, ())
    if not old.staff:
        match.campaign.people.remove(old)
    match.session.flush()


def _hand_over(match: Match, new: Person, former: tuple[str, ...]) -> None:
    steps = (
        select(LoggedStep.told).filter_by(campaign_id=match.campaign.id, unreported=False).order_by(LoggedStep.number)
    )
    private = [
        told.event
        for step in match.session.scalars(steps)
        for told in step
        if not (told.to.everyone or told.fleeting)
        and any(told.to.includes(Viewer(name, plays=True)) for name in former)
    ]
    for start in range(0, len(private), EVENTS_A_LETTER):
        post.notice(match, new, "seat_history", events=private[start : start + EVENTS_A_LETTER], former=former[-1])
    post.notice(match, new, "seat", former=former[-1], has_history=bool(private), picture=match.sight(new).picture())
