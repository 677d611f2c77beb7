"""The pages that anyone may read. Those that take an argument give None if there is no such page."""

from collections.abc import Sequence

from sqlalchemy import select

from engine.events import plain
from engine.requests.orders import Audit
from processor.reports.letters import latest_report
from processor.store.tables import Report
from processor.web.pages import Pages, story_of, title_of


def phases(pages: Pages) -> dict[int, str]:
    """The title of each phase whose report has gone out."""
    written = select(Report.phase, Report.subject).filter_by(campaign_id=pages.match.campaign.id, reader="")
    return {phase: title_of(subject) for phase, subject in pages.match.session.execute(written.order_by(Report.phase))}


def front(pages: Pages) -> str:
    match, view = pages.match, pages.facts["view"]
    latest = latest_report(match, None)
    return pages.render(
        "front",
        map=pages.map(pages.picture(latest)),
        standings=pages.part(f"{match.rules.name}/standings") if view else None,
        latest=latest and latest.phase,
    )


def chronicle(pages: Pages) -> str:
    return pages.render("chronicle", phases=phases(pages))


def turn(pages: Pages, phase: int, seats: Sequence[str] = (), seat: int = 0) -> str | None:
    """The reports of `seats` are linked to, and `seat` counts from 1 the one that is shown."""
    match, titles = pages.match, phases(pages)
    report = match.session.get(Report, (match.campaign.id, seats[seat - 1] if seat else "", phase))
    if report is None:
        return None
    return pages.render(
        "turn",
        phase=phase,
        phases=titles,
        before=max((each for each in titles if each < phase), default=None),
        after=min((each for each in titles if each > phase), default=None),
        seats=seats,
        seat=seat,
        map=pages.map(report.picture),
        story=story_of(report.markdown),
    )


def rules(pages: Pages) -> str:
    return pages.render("text", page="rules", heading="The rules as played", text=pages.part("web/rules"))


def houses(pages: Pages) -> str | None:
    return pages.render("houses", houses=pages.house_names) if pages.match.rules.roster else None


def house(pages: Pages, key: str) -> str | None:
    if not (name := pages.house_names.get(key)):
        return None
    history = plain(pages.match.sight(None).answer(Audit(name)))
    sheet = pages.part(f"{pages.match.rules.name}/sheet", house=name, history=history)
    return pages.render("text", page="houses", heading=f"House {name}", text=sheet)
