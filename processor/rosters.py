"""A campaign's records, to and from a spreadsheet, on the host's authority."""

from pathlib import Path
from typing import Any

from engine.events import Viewer
from engine.protocol import File, Roster
from engine.requests.request import Impossible
from processor import spreadsheets
from processor.errors import Faults, UserError
from processor.store.tables import Person
from processor.turns import phases
from processor.turns.match import Match
from processor.turns.publish import publish


def _roster(match: Match) -> Roster[Any, Any]:
    if not match.rules.roster:
        raise UserError(f"{match.rules.title} has no sheets.")
    if not match.started:
        raise UserError(f"{match.campaign.name} has not started: staff begin it with START.")
    return match.rules.roster


def _host(match: Match) -> Viewer:
    return Viewer("The host", staff=True, colleagues=tuple(person.name for person in match.staff))


def export(match: Match) -> bytes:
    roster, host = _roster(match), _host(match)
    return spreadsheets.write_csv(roster.rows(match.book, match.game.sight(host).view))


def import_from(match: Match, file: Path, editor: Person | None, *, check: bool = False) -> str:
    """Returns an account of what it did."""
    roster = _roster(match)
    if editor and not editor.staff:
        raise UserError(f"{editor.name} is not staff.")
    remarks: list[str] = []
    tables = spreadsheets.read(file, roster.is_header, remarks)
    try:
        change = roster.read(match.book, match.game.sight(_host(match)).view, tables, remarks)
        if change is None:
            return "\n".join([*remarks, f"{match.campaign.name} agrees with {file} already, so nothing has changed.\n"])
        match.sender = editor
        phases.step(match, File(match.viewer(editor) if editor else _host(match), (change,)))
    except Impossible as impossible:
        raise Faults(f"{file} has faults, so nothing was imported.", str(impossible).splitlines()) from None
    id = f"R{match.game.queue.filed}"
    request = match.game.queue.open.get(id) or match.archive.get(id)
    publish(match)
    return match.sitting.press.render("requests/imported.md.j2", request=request, remarks=remarks, check=check)
