"""How things stand, for the host. Nothing here is secret."""

from datetime import datetime

import msgspec
from sqlalchemy import func, select

from engine.dice import commitment
from orders.wording import count
from processor.intake import signup
from processor.store.tables import Campaign, Letter, Outage, Received
from processor.turns.match import Match, Sitting


class CampaignStatus(msgspec.Struct):
    name: str
    title: str
    rules: str
    status: str
    phase: int
    phase_title: str
    deadline: datetime | None  # For a battle, its next date.
    in_grace: bool
    awaited: list[str]
    winners: list[str]
    applicants: list[str]
    requests: int  # Those that wait for staff or for an answer.
    held: int
    queued: int
    trouble: list[str]
    seed_hash: str


def _awaited(match: Match) -> list[str]:
    if match.campaign.in_review:
        return [person.name for person in match.staff if match.is_reviewer(person)]
    return list(dict.fromkeys((*(person.name for person in match.owing), *match.standing.at_table)))


def of_campaign(match: Match) -> CampaignStatus:
    campaign, standing, session = match.campaign, match.standing, match.session
    unsent = select(func.count()).where(Letter.campaign_id == campaign.id, Letter.send_at.is_not(None))
    trouble = [
        f"mail to {each.name} bounced on {each.bounced_at:%Y-%m-%d}; `retry bounces` sends the report again"
        for each in campaign.people
        if each.bounced_at
    ]
    trouble += [f"{each.name} was silent {each.silences} times running" for each in match.players if each.silences > 1]
    if failing := session.scalar(unsent.where(Letter.failures > 0)):
        trouble.append(f"{count(failing, 'letter')} refused so far, and still queued; `retry sends` tries now")
    if campaign.in_review:
        trouble.append("the reports wait for RELEASE")
    trouble += [f"{battle} is frozen until staff RULE on it or its sides agree" for battle in standing.frozen]
    return CampaignStatus(
        name=campaign.name,
        title=campaign.title,
        rules=campaign.rules,
        status=match.status,
        phase=campaign.phase,
        phase_title=standing.title,
        deadline=campaign.deadline or min((timer.at for timer in standing.timers), default=None),
        in_grace=campaign.in_grace,
        awaited=_awaited(match),
        winners=list(standing.ending.winners) if standing.ending else [],
        applicants=signup.applicants(match) if match.takes_applications else [],
        requests=len(match.game.queue.open) if match.started else 0,
        held=sum(len(person.holds) for person in campaign.people),
        queued=session.scalar(unsent) or 0,
        trouble=trouble,
        seed_hash=commitment(campaign.seed),
    )


def campaign_names(sitting: Sitting) -> list[str]:
    return list(sitting.session.scalars(select(Campaign.name).order_by(Campaign.name)))


def mail_set_aside(sitting: Sitting) -> int:
    return sitting.session.scalar(select(func.count()).where(Received.outcome == Received.SET_ASIDE)) or 0


def outages(sitting: Sitting) -> list[str]:
    found = sitting.session.scalars(select(Outage))
    return [f"{each.work} has failed since {each.since:%Y-%m-%d %H:%M} UTC: {each.fault}" for each in found]
