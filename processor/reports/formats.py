"""Reports and sheets, in each form that the command line offers."""

import base64

import msgspec
from sqlalchemy import select

from processor.errors import UserError
from processor.intake.quotes import masthead
from processor.reports import letters
from processor.store.tables import Person, Report
from processor.turns.match import Match


def latest(match: Match, reader: Person | None, form: str) -> bytes:
    report = letters.latest_report(match, reader)
    if report is None:
        raise UserError(f"{match.campaign.name} has not started, so it has no report yet.")
    if form == "json":
        if match.hides_results_from(reader):
            raise UserError(f"{match.campaign.name}'s results wait for RELEASE.")
        return msgspec.json.format(msgspec.json.encode(match.sight(reader).view)) + b"\n"
    if form in ("md", "bbcode"):
        return as_text(report.markdown, form).encode()

    from processor.reports import html, maps  # Slow to import, and text does without.

    press = match.sitting.press
    png = maps.png(press, match.book.map, report.picture) if report.picture else b""
    if form == "png":
        if not png:
            raise UserError(f"{match.rules.title} has no map.")
        return png
    content = html.body(report.markdown, f"data:image/png;base64,{base64.b64encode(png).decode()}")
    return html.page(press, masthead(match.campaign.title), content).encode()


def as_text(markdown: str, form: str) -> str:
    if form == "bbcode":
        from processor.reports import bbcode  # Likewise.

        return bbcode.of(markdown)
    return markdown


def sheets(match: Match) -> str:
    sight, template = match.sight(None), f"{match.campaign.rules}/sheets.md.j2"
    return match.sitting.press.render(template, title=match.campaign.title, view=sight.view, survey=sight.survey())


def public_record(match: Match, form: str) -> bytes:
    if not match.started:
        raise UserError(f"{match.campaign.name} has not started.")
    reports = select(Report.markdown).filter_by(campaign_id=match.campaign.id, reader="").order_by(Report.phase)
    markdown = sheets(match) if match.rules.roster else "\n".join(match.session.scalars(reports))
    return as_text(markdown, form).encode()
