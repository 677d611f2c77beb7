"""The public pages as static files, with each report's Markdown and map beside them."""

from pathlib import Path

from sqlalchemy import select

from processor.errors import UserError
from processor.reports import formats, html, maps
from processor.store.tables import Report
from processor.turns.match import Match
from processor.web import public
from processor.web.pages import ASSETS, Pages

_CONTENTS = ".ravenpost-files"  # Lists what was written, so that a second run replaces that and nothing else.


def check_free(out: Path) -> None:
    if out.exists() and not (out / _CONTENTS).exists() and (not out.is_dir() or any(out.iterdir())):
        raise UserError(f"{out} has other files in it. Name an empty or new folder with --out.")


def _clear(out: Path) -> None:
    listed = set((out / _CONTENTS).read_text(encoding="utf-8").splitlines() if (out / _CONTENTS).exists() else ())
    for file in [each for each in out.rglob("*") if each.relative_to(out).as_posix() in listed]:
        file.unlink()
        if not any(file.parent.iterdir()):
            file.parent.rmdir()


def _pages(match: Match, seats: tuple[str, ...]) -> dict[str, str | None]:
    pages = Pages(match, static=True)
    made = {
        "index": public.front(pages),
        "chronicle": public.chronicle(pages),
        "rules": public.rules(pages),
        "houses": public.houses(pages),
    }
    made |= {f"house-{key}": public.house(pages, key) for key in pages.house_names}
    for phase in public.phases(pages):
        for seat in range(len(seats) + 1):
            made[f"turn-{phase}-seat-{seat}" if seat else f"turn-{phase}"] = public.turn(pages, phase, seats, seat)
    return made


def _reports(match: Match, seats: tuple[str, ...]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    readers = ["", *seats]
    query = select(Report).where(Report.campaign_id == match.campaign.id, Report.reader.in_(readers))
    for report in match.session.scalars(query.order_by(Report.phase, Report.reader)):
        folder, stem = f"{report.phase:02}", f"seat-{readers.index(report.reader)}" if report.reader else "public"
        picture = html.MAP
        if report.picture:
            png = maps.png(match.sitting.press, match.book.map, report.picture)
            picture = html.MAP if files.setdefault(f"{folder}/{html.MAP}", png) == png else f"{stem}.png"
            files[f"{folder}/{picture}"] = png
        files[f"{folder}/{stem}.md"] = report.markdown.replace(f"({html.MAP})", f"({picture})").encode()
    if match.rules.roster and match.started and not match.campaign.in_review:
        files["sheets.md"] = formats.sheets(match).encode()
    return files


def write(match: Match, out: Path, *, with_secrets: bool = False) -> None:
    """`with_secrets` adds each seat's own reports."""
    check_free(out)
    seats = match.book.seats if with_secrets else ()
    files = {f"{name}.html": page.encode() for name, page in _pages(match, seats).items() if page}
    files |= _reports(match, seats) | {f"assets/{name}": file.read_bytes() for name, file in ASSETS.items()}
    _clear(out)
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    (out / _CONTENTS).write_text("\n".join(files), encoding="utf-8")
