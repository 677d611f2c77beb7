"""Ending a piece of work on a campaign: telling people what came of it, and noting when to wake next."""

from datetime import datetime

from engine.events import NOBODY, Told
from processor.reports import letters
from processor.reports.facts import facts
from processor.store.records import Plain
from processor.store.tables import Person
from processor.turns import autopilot
from processor.turns.chores import chores
from processor.turns.match import Match


def publish(match: Match) -> None:
    if match.fresh or match.report_due:
        autopilot.fly(match)
    _send_alerts(match)
    if match.report_due:
        _send_reports(match)
    match.fresh, match.report_due = [], False
    match.campaign.wake_at = next((chore.at for chore in chores(match)), None)


def catch_up(match: Match, until: datetime, *, binding_only: bool = False) -> None:
    """Does what fell due before `until`. The caller has read all the mail that arrived before then."""
    while due := [chore for chore in chores(match) if chore.at <= until and (chore.binding or not binding_only)]:
        due[0].do(match)
        publish(match)
    publish(match)


def _send_reports(match: Match) -> None:
    campaign, told = match.campaign, match.told_since_the_report()
    if campaign.in_review:
        for reviewer in filter(match.is_reviewer, match.staff):
            letters.preview(match, reviewer, told)
        return
    for reader in (None, *(person for person in campaign.people if person.staff or not person.resigned)):
        letters.report(match, reader, told)
    campaign.reported_steps = campaign.steps


def _is_news_to(match: Match, reader: Person | None, told: Told[Plain]) -> bool:
    """During a review only staff's own words go out. A newcomer has had a welcome."""
    kind = told.event["event"]
    if match.hides_results_from(reader):
        return bool(kind == "announced")
    return not (kind == "replaced" and reader and reader.name == told.event["seat"])


def _send_alerts(match: Match) -> None:
    """The sender has had theirs in the receipt, and a report that is due tells all that is not fleeting."""
    alerts = [told for told in match.fresh if told.alert != NOBODY and (told.fleeting or not match.report_due)]
    named = {seat for told in alerts for seat in told.alert.seats}
    widely = any(told.alert.everyone for told in alerts)
    if match.campaign.forum and (
        public := [told.event for told in alerts if told.alert.everyone and _is_news_to(match, None, told)]
    ):
        letters.to_thread(match, match.sitting.press.render("news.md.j2", **facts(match, None), events=public))
    for person in match.campaign.people if alerts else ():
        if person is match.sender or not (widely or person.staff or person.name in named):
            continue
        viewer = match.viewer(person)
        urgent = [told for told in alerts if told.alert.includes(viewer)]
        letters.about_requests(match, person, [told.event for told in urgent if told.fleeting])
        news = [told.event for told in urgent if not told.fleeting and _is_news_to(match, person, told)]
        if news and (person.staff or not person.resigned):
            letters.notice(match, person, "news", events=news)
