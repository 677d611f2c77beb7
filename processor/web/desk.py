"""The staff desk: requests to decide, and all else that wants attention."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from werkzeug.datastructures import MultiDict

from engine.events import Viewer, plain
from engine.requests.events import Docket, RequestShown
from engine.requests.orders import Approve, Ask, Deny, Queue
from orders.fields import LONGEST_TEXT
from orders.order import Order
from processor import repairs, status
from processor.intake import direct
from processor.intake.quotes import Written
from processor.reports.press import local_time
from processor.store.records import Plain
from processor.store.tables import Letter, LoggedStep
from processor.web.pages import as_html
from processor.web.visit import Visit

REQUESTS_A_PAGE = 15
STEPS_A_PAGE = 30
MOST_STUCK_SHOWN = 20
_TOLD_ELSEWHERE = ("filed", "replied", "chronicled")


def _version(docket: Docket) -> str:
    return f"{docket.request.status} {len(docket.request.remarks)} {docket.request.taken_by or ''}".strip()


def _page(visit: Visit, **outcome: Any) -> str:
    match, pages = visit.match, visit.pages(visit.member)
    waiting = [docket for docket in pages.facts["dockets"] if docket.handles]
    start = min(max(0, request.args.get("from", 0, type=int)), max(0, len(waiting) - 1))
    in_zone = partial(local_time, zone=match.zone(visit.member))
    shown = waiting[start : start + REQUESTS_A_PAGE]
    form, boxes = outcome.pop("form", request.form), {f"note-{docket.request.id}" for docket in shown}
    boxes |= {"note"} if len(shown) > 1 else set()
    unsent = select(Letter).filter_by(campaign_id=match.campaign.id).where(Letter.send_at.is_not(None))
    return pages.render(
        "desk",
        **{"receipt": None, "changed": [], "problem": None, "unexplained": []} | outcome,
        form=form,
        typed="\n\n".join(text for name, text in form.items() if name.startswith("note") and name not in boxes).strip(),
        waiting=len(waiting),
        start=start,
        a_page=REQUESTS_A_PAGE,
        cards=[
            (docket, _version(docket), pages.part("web/request", docket=plain(docket), local_time=in_zone))
            for docket in shown
        ],
        todo=pages.part("todo", dockets=[], on_file=[])
        if pages.facts["standing"].frozen or (match.campaign.in_review and match.is_reviewer(visit.member))
        else None,
        people=match.campaign.people,
        now=match.now,
        stuck=match.session.scalars(unsent.where(Letter.failures > 0).limit(MOST_STUCK_SHOWN)).all(),
        set_aside=status.mail_set_aside(match.sitting),
        outages=status.outages(match.sitting),
    )


def show(visit: Visit) -> ResponseReturnValue:
    return _page(visit)


def _as_it_stands(visit: Visit, id: str) -> Docket | None:
    shown = visit.match.sight(visit.member).answer(Queue(id))
    return shown.docket if isinstance(shown, RequestShown) else None


def _order(verb: str, docket: Docket, note: str) -> Order:
    id = docket.request.id
    if verb == "approve":
        return Approve((id,), docket.override, note or None)
    return Deny(id, docket.override, note) if verb == "deny" else Ask(id, note)


def _show_changes(visit: Visit, changed: Sequence[Docket]) -> ResponseReturnValue:
    pages = visit.pages(visit.member)
    seen = {each.request.id: request.form.get(f"remarks-{each.request.id}", 0, type=int) for each in changed}
    told = [pages.part("web/changed", docket=plain(each), seen=seen[each.request.id]) for each in changed]
    return _page(visit, changed=told), 409


def decide(visit: Visit) -> ResponseReturnValue:
    """A button gives a verb, and the request that it is on; with none, it is for all that are ticked."""
    form, match = request.form, visit.match
    verb, _, own = form.get("decision", "").partition(" ")
    ids = [own] if own else form.getlist("ticked")[:REQUESTS_A_PAGE]
    notes = {id: (form.get(f"note-{id}", "").strip() or form.get("note", "").strip() * (not own)) for id in ids}
    if verb not in ("approve", "deny", "ask") or not ids:
        return _page(visit, problem="none ticked"), 422
    if any(len(note) > LONGEST_TEXT for note in notes.values()):
        return _page(visit, problem="too long"), 422
    if verb != "approve" and (unexplained := [id for id, note in notes.items() if not note]):
        return _page(visit, problem=f"{verb} why", unexplained=unexplained), 422
    may_look = match.started and not match.hides_results_from(visit.member)
    dockets = [docket for id in notes if may_look and (docket := _as_it_stands(visit, id))]
    if len(dockets) < len(notes):
        return _page(visit, problem="not yours"), 403
    if changed := [each for each in dockets if _version(each) != form.get(f"seen-{each.request.id}")]:
        return _show_changes(visit, changed)
    orders = [_order(verb, docket, notes[docket.request.id].replace("\r\n", "\n")) for docket in dockets]
    letter, all_entered = direct.submit(match, visit.member, Written("", frozenset()), orders=orders)
    used = {"ticked", *["note"] * (not own), *(f"note-{id}" for id in ids)} if all_entered else set()
    kept = MultiDict((name, value) for name, value in form.items(multi=True) if name not in used)
    return _page(visit, receipt=as_html(letter.markdown), form=kept)


def retry(visit: Visit) -> ResponseReturnValue:
    repairs.send_again(visit.match.sitting, visit.match.campaign)
    return redirect("./desk", 303)


def audit(visit: Visit) -> ResponseReturnValue:
    """What people did, as far as this reader may know it. What the rules did at a deadline is in the chronicle."""
    match, pages, viewer = visit.match, visit.pages(visit.member), visit.match.viewer(visit.member)
    campaign = match.campaign
    last = campaign.reported_steps if match.hides_results_from(visit.member) else campaign.steps
    steps = select(LoggedStep).filter_by(campaign_id=campaign.id, unreported=False).where(LoggedStep.number <= last)
    # Pages are counted in what the reader is shown: a step's number would tell how many were kept from them.
    skip = min(max(0, request.args.get("skip", 0, type=int)), campaign.steps)
    with match.session.scalars(steps.order_by(LoggedStep.number.desc()).execution_options(yield_per=100)) as newest:
        stories = ((step, story) for step in newest if (story := _story(step, viewer)))
        found = list(islice(stories, skip, skip + STEPS_A_PAGE + 1))
    entries = [(step, pages.part("story", story=story)) for step, story in found[:STEPS_A_PAGE]]
    return pages.render("audit", entries=entries, earlier=skip + STEPS_A_PAGE if found[STEPS_A_PAGE:] else 0)


def _story(step: LoggedStep, viewer: Viewer) -> list[Plain]:
    if step.input and step.input["type"] in ("Close", "Begin"):
        return []
    return [told.event for told in step.told if told.to.includes(viewer) and told.event["event"] not in _TOLD_ELSEWHERE]
