"""A member's own page: their report, their map and the order box."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from orders.order import Order, Timing
from processor.intake import direct, quotes
from processor.reports.facts import prompt_for
from processor.reports.letters import latest_report
from processor.reports.rationing import queue_answer
from processor.store.tables import Letter, Person, Received, Report
from processor.turns.match import Match
from processor.web import passes
from processor.web.pages import Pages, as_html, story_of
from processor.web.visit import Visit

_ENTERED, _NOT_ALL_ENTERED = "web", "web, not all entered"


def _order_sheet(pages: Pages) -> str:
    """What is on file, or else one line to edit for each sealed order that is asked for."""
    offered: dict[str | None, Order] = {}
    for line in pages.facts["prompt"].lines:
        if line.timing is Timing.SEALED:
            offered.setdefault(line.slot, line)
    return "".join(f"{order}\n" for order in pages.facts["on_file"] or offered.values())


def _report_to_show(match: Match, person: Person, latest: Report | None) -> str:
    """A reviewer's is the one that waits for RELEASE, which is kept only as their letter."""
    if not (match.campaign.in_review and match.is_reviewer(person)):
        return latest.markdown if latest else ""
    previews = select(Letter.markdown).filter_by(person_id=person.id, kind="report", phase=match.campaign.phase)
    letter = match.session.scalar(previews.order_by(Letter.id.desc()).limit(1)) or ""
    return letter.rpartition("\n---\n")[0] or letter  # Without how to reply.


def _page(visit: Visit, typed: str | None = None, **outcome: Any) -> str:
    match, person = visit.match, visit.member
    pages, report = visit.pages(person), latest_report(match, person)
    return pages.render(
        "seat",
        **{"receipt": None, "state": "writing", "all_entered": True, "left_out": (), "set_aside": ""} | outcome,
        typed=_order_sheet(pages) if typed is None else typed,
        phase=match.campaign.phase,
        once=passes.new_token(),
        todo=pages.part("todo"),
        map=pages.map(pages.picture(report), tappable=True),
        story=story_of(_report_to_show(match, person, report)),
    )


def show(visit: Visit) -> ResponseReturnValue:
    return _page(visit)


def _submit(visit: Visit, written: quotes.Written, *, rehearsal: bool = False) -> tuple[Letter, bool]:
    """A lone YES answers the question at the top of the page, unless a hold or a change of address awaits one."""
    match, person = visit.match, visit.member
    says_yes = written.text.strip(" \n.!").upper() == "YES" and not (person.latest_hold or person.move)
    meant = prompt_for(match, person).yes if says_yes else None
    return direct.submit(match, person, written, orders=[meant] if meant else (), rehearsal=rehearsal)


def take(visit: Visit) -> ResponseReturnValue:
    typed = request.form.get("orders", "")
    try:
        written = quotes.unquote(typed)
    except quotes.TooMuch as limit:
        return _page(visit, typed, state="too much", limit=str(limit)), 413
    sending = "send" in request.form
    mark = f"web {passes.digest(request.form.get('once', '') + typed, visit.token)}"
    if sending and (earlier := visit.match.session.get(Received, mark)):
        all_entered = earlier.outcome == _ENTERED
        return _page(visit, None if all_entered else typed, state="repeated", all_entered=all_entered)
    if request.form.get("phase") != str(visit.match.campaign.phase):
        return _rehearse(visit, typed, written, "moved on"), 409
    if not sending:
        return _rehearse(visit, typed, written, "checked")
    held_before = visit.member.latest_hold
    letter, all_entered = _submit(visit, written)
    outcome = _ENTERED if all_entered else _NOT_ALL_ENTERED
    visit.match.session.add(Received(fingerprint=mark, arrived_at=visit.match.now, outcome=outcome))
    receipt = as_html(letter.markdown)
    queue_answer(visit.match.sitting, letter)
    if not passes.holder(visit.match, visit.token):  # These very orders ended the session.
        visit.person = None
        return visit.pages().render("text", heading="You are signed out", text=receipt)
    if visit.member.latest_hold not in (None, held_before):  # Left in the box, it would be held anew beside the YES.
        return _page(visit, "", state="sent", receipt=receipt, set_aside=typed)
    return _page(visit, None if all_entered else typed, state="sent", receipt=receipt, all_entered=all_entered)


def _rehearse(visit: Visit, typed: str, written: quotes.Written, state: str) -> str:
    match = visit.match
    letter, _ = _submit(visit, written, rehearsal=True)
    match.session.rollback()
    match.sitting.lines.clear()
    visit.match = Match(match.sitting, match.campaign)
    return _page(visit, typed, state=state, receipt=as_html(letter.markdown), left_out=written.left_out)
