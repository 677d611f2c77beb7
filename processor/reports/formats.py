"""The latest report, in each form that the command line offers."""

import base64

import msgspec

from engine.events import Viewer
from processor.errors import UserError
from processor.intake.quotes import masthead
from processor.reports import letters
from processor.store.tables import Person
from processor.turns.match import Match


def latest(match: Match, reader: Person | None, form: str) -> bytes:
    report = letters.latest_report(match, reader)
    if report is None:
        raise UserError(f"{match.campaign.name} has not started, so it has no report yet.")
    if form == "json":
        return msgspec.json.format(msgspec.json.encode(match.sight(reader).view)) + b"\n"
    if form == "md":
        return report.markdown.encode()

    from processor.reports import html, maps  # Slow to import, and text does without.

    press = match.sitting.press
    png = maps.png(press, match.book.map, report.picture) if report.picture else b""
    if form == "png":
        if not png:
            raise UserError(f"{match.rules.title} has no map.")
        return png
    content = html.body(report.markdown, f"data:image/png;base64,{base64.b64encode(png).decode()}")
    return html.page(press, masthead(match.campaign.title), content).encode()


def sheets(match: Match, viewer: Viewer) -> str:
    sight = match.game.sight(viewer)
    template = f"{match.campaign.rules}/sheets.md.j2"
    return match.sitting.press.render(template, title=match.campaign.title, view=sight.view, survey=sight.survey())
