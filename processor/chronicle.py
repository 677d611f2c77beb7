"""A finished campaign's reports as files to browse: Markdown, HTML and maps, with an index."""

from pathlib import Path

from sqlalchemy import select

from processor.errors import UserError
from processor.intake.quotes import masthead
from processor.reports import formats, html, maps
from processor.store.tables import Report
from processor.turns.match import Match

_CONTENTS = ".ravenpost-files"  # Lists what was written, so that a second run replaces that and nothing else.


def check_free(out: Path) -> None:
    if out.exists() and not (out / _CONTENTS).exists() and (not out.is_dir() or any(out.iterdir())):
        raise UserError(f"{out} has other files in it. Name an empty or new folder with --out.")


def _clear(out: Path) -> None:
    listed = (out / _CONTENTS).read_text(encoding="utf-8").splitlines() if (out / _CONTENTS).exists() else []
    for file in (each for each in out.glob("*/*") if each.relative_to(out).as_posix() in listed):
        file.unlink()
        if not any(file.parent.iterdir()):
            file.parent.rmdir()


def write(match: Match, out: Path) -> None:
    press, campaign = match.sitting.press, match.campaign
    files: dict[str, bytes] = {}
    phases: dict[int, dict[str, object]] = {}
    readers = ["", *match.book.seats]
    query = select(Report).where(Report.campaign_id == campaign.id, Report.reader.in_(readers))
    for report in match.session.scalars(query.order_by(Report.phase, Report.reader)):
        folder, stem = f"{report.phase:02}", f"seat-{readers.index(report.reader)}" if report.reader else "public"
        picture = html.MAP
        if report.picture:
            png = maps.png(press, match.book.map, report.picture)
            picture = html.MAP if files.setdefault(f"{folder}/{html.MAP}", png) == png else f"{stem}.png"
            files[f"{folder}/{picture}"] = png
        files[f"{folder}/{stem}.md"] = report.markdown.replace(f"({html.MAP})", f"({picture})").encode()
        files[f"{folder}/{stem}.html"] = html.page(
            press, masthead(campaign.title), html.body(report.markdown, picture)
        ).encode()
        phases.setdefault(report.phase, {"folder": folder, "title": report.subject.partition("] ")[2]})
    if match.rules.roster:
        sheets = formats.sheets(match)
        files["sheets/all.md"] = sheets.encode()
        files["sheets/all.html"] = html.page(press, masthead(campaign.title), html.body(sheets, "")).encode()
    _clear(out)
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    index = press.render(
        "chronicle.html.j2",
        title=campaign.title,
        rules_title=match.rules.title,
        seats=match.book.seats,
        phases=phases.values(),
        ending=match.standing.ending,
        has_map=match.rules.picture is not None,
        has_sheets=match.rules.roster is not None,
    )
    (out / "index.html").write_text(index, encoding="utf-8")
    (out / _CONTENTS).write_text("\n".join(files), encoding="utf-8")
