"""A channel that is down: staff are told why, nobody is defaulted meanwhile, and the time lost is given back."""

from datetime import timedelta

from sqlalchemy import literal, select

from engine.events import EVERYONE
from engine.protocol import Delay
from processor.reports import letters
from processor.store.tables import EMAIL, Campaign, Contact, Letter, Outage, Person
from processor.turns import news, phases
from processor.turns.match import Match, Sitting

WORTH_MAKING_UP = timedelta(minutes=15)
LEAST_GIVEN, MOST_GIVEN = timedelta(hours=1), timedelta(days=3)


def thread_of(campaign: Campaign) -> str:
    """What an outage of one thread alone is known by."""
    return f"{campaign.forum}/{campaign.thread}"


def _affected(sitting: Sitting, channel: str) -> list[Match]:
    forum, _, thread = channel.partition("/")
    at = Contact.channel + "/user " + Contact.address
    used = select(Person.campaign_id).join(Contact).where((Contact.channel == channel) | (at == channel))
    on_it = (Campaign.forum == forum) & ((Campaign.thread == thread) | literal(not thread))
    matches = (
        Match(sitting, each) for each in sitting.session.scalars(select(Campaign).where(on_it | Campaign.id.in_(used)))
    )
    return [match for match in matches if match.status != "finished"]


def begin(sitting: Sitting, channel: str, work: str, fault: str, *, at_once: bool = True) -> None:
    """Staff are told at once or, of what often passes by itself, once it has lasted."""
    outage = sitting.session.get(Outage, (channel, work)) or Outage(channel=channel, work=work, since=sitting.now)
    outage.fault = fault
    sitting.session.add(outage)
    if not outage.told and (at_once or sitting.now - outage.since >= WORTH_MAKING_UP):
        outage.told = True
        for match in _affected(sitting, channel):
            letters.tell_staff_of_trouble(match, f"{work} has failed. {fault}", avoiding=channel, outage=True)


def note_parts(sitting: Sitting, forum: str, faults: dict[str, str]) -> list[Match]:
    """Of a forum that works, a thread or one person's room may not. Returns the campaigns that are to be published."""
    for part, fault in faults.items():
        work = "Reading a player's private messages" if "/user " in part else "Reading the campaign's thread"
        begin(sitting, part, work, f"{fault[0].upper()}{fault[1:]}")
    known = sitting.session.scalars(select(Outage).where(Outage.channel.startswith(f"{forum}/", autoescape=True))).all()
    return [match for each in known if each.channel not in faults for match in end(sitting, each.channel, each.work)]


def shuts_out(match: Match, people: list[Person]) -> bool:
    """Whether a way to reach any of these is down, or a letter to one of them has not so much as been tried."""
    if not people:
        return False
    contacts = [contact for person in people for contact in person.contacts]
    channels = {part for each in contacts for part in (each.channel, f"{each.channel}/user {each.address}")}
    channels |= {match.campaign.forum or "", thread_of(match.campaign)} if match.campaign.polled else set()
    down = select(Outage.work).where(Outage.channel.in_(channels))
    theirs = Letter.person_id.in_([person.id for person in people])
    untried = select(Letter.kind).where(theirs, Letter.failures == 0, Letter.send_at < match.now - WORTH_MAKING_UP)
    return any(match.session.scalar(query.limit(1)) for query in (down, untried))


def after_a_lapse(sitting: Sitting, lost: timedelta) -> list[Match]:
    """The machine slept, or its clock jumped. Returns the campaigns that are to be published."""
    matches = (Match(sitting, campaign) for campaign in sitting.session.scalars(select(Campaign)))
    running = [match for match in matches if match.status == "running"]
    for match in running:
        make_up(match, lost)
    return running


def end(sitting: Sitting, channel: str, work: str) -> list[Match]:
    """Called once all that came in the meantime has been read. Returns the campaigns that are to be published."""
    outage = sitting.session.get(Outage, (channel, work))
    if outage is None:
        return []
    sitting.session.delete(outage)
    lost = sitting.now - outage.since
    running = (match for match in _affected(sitting, channel) if match.status == "running")
    matches = [match for match in running if channel == EMAIL or match.campaign.polled]
    for match in matches:
        is_overdue = match.campaign.wake_at and match.campaign.wake_at <= sitting.now
        if lost >= WORTH_MAKING_UP or is_overdue:
            make_up(match, lost)
    return matches


def make_up(match: Match, lost: timedelta, *, for_all: bool = False) -> None:
    """Whoever still owes something is left as long as was lost, within limits."""
    campaign, timers = match.campaign, match.standing.timers
    until = match.now + min(max(lost, LEAST_GIVEN), MOST_GIVEN)
    moves_deadline = bool((match.owing or for_all) and campaign.deadline and campaign.deadline < until)
    if moves_deadline:
        campaign.deadline, campaign.remind_at = until, None
    if short := [until - timer.at for timer in timers if timer.at < until]:
        phases.step(match, Delay(max(short)))
    if moves_deadline or short:
        match.announce(news.TimeMadeUp(until), alert=EVERYONE)
        match.log("time lost to an outage is made up")
