"""A member's own page: their report, their map and the order box."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from orders.order import Order, Timing
from processor.intake import direct, quotes
from processor.reports.letters import latest_report
from processor.reports.rationing import queue_answer
from processor.store.tables import Received
from processor.turns.match import Match
from processor.web import passes
from processor.web.pages import Pages, as_html, story_of
from processor.web.visit import Visit


def _order_sheet(pages: Pages) -> str:
    """What is on file, or else one line to edit for each sealed order that is asked for."""
    offered: dict[str | None, Order] = {}
    for line in pages.facts["prompt"].lines:
        if line.timing is Timing.SEALED:
            offered.setdefault(line.slot, line)
    return "".join(f"{order}\n" for order in pages.facts["on_file"] or offered.values())


def _page(visit: Visit, typed: str | None = None, **outcome: Any) -> str:
    match, person = visit.match, visit.member
    pages, report = visit.pages(person), latest_report(match, person)
    return pages.render(
        "seat",
        **{"receipt": None, "state": "writing"} | outcome,
        typed=_order_sheet(pages) if typed is None else typed,
        phase=match.campaign.phase,
        once=passes.new_token(),
        todo=pages.part("todo"),
        map=pages.map(pages.picture(report), tappable=True),
        story=report and story_of(report),
    )


def show(visit: Visit) -> ResponseReturnValue:
    return _page(visit)


def take(visit: Visit) -> ResponseReturnValue:
    typed = request.form.get("orders", "")
    try:
        written = quotes.unquote(typed)
    except quotes.TooMuch as limit:
        return _page(visit, typed, state="too much", limit=str(limit)), 413
    if "send" not in request.form:
        return _rehearse(visit, typed, written, "checked")
    mark = f"web {passes.digest(request.form.get('once', '') + typed, visit.token)}"
    if visit.match.session.get(Received, mark):
        return _page(visit, state="repeated")
    if request.form.get("phase") != str(visit.match.campaign.phase):
        return _rehearse(visit, typed, written, "moved on"), 409
    visit.match.session.add(Received(fingerprint=mark, arrived_at=visit.match.now, outcome="web"))
    letter, all_entered = direct.submit(visit.match, visit.member, written)
    receipt = as_html(letter.markdown)
    queue_answer(visit.match.sitting, letter)
    if not passes.holder(visit.match, visit.token):  # These very orders ended the session.
        visit.person = None
        return visit.pages().render("text", heading="You are signed out", text=receipt)
    return _page(visit, None if all_entered else typed, state="sent", receipt=receipt)


def _rehearse(visit: Visit, typed: str, written: quotes.Written, state: str) -> str:
    match = visit.match
    letter, _ = direct.submit(match, visit.member, written, rehearsal=True)
    match.session.rollback()
    match.sitting.lines.clear()
    visit.match = Match(match.sitting, match.campaign)
    return _page(visit, typed, state=state, receipt=as_html(letter.markdown))
