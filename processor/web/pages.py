"""Making one campaign's pages, out of the same Markdown as its letters."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from font_source_serif_pro import font_directory
from markupsafe import Markup

from engine.board.picture import Picture
from orders.names import letters
from processor.files import SHIPPED
from processor.reports import html, maps
from processor.reports.facts import facts
from processor.store.tables import Person, Report
from processor.turns.match import Match

ASSETS = {file.name: file for file in (SHIPPED / "templates" / "web" / "assets").iterdir()} | {
    name: Path(font_directory, name)
    for name in ("SourceSerifPro-Regular.ttf", "SourceSerifPro-Bold.ttf", "SourceSerifPro-It.ttf", "LICENSE.txt")
}
_MAP_SECTION = re.compile(r"(?:<h2>[^<]*</h2>\s*)?<p><img [^>]*></p>")


@lru_cache(maxsize=512)
def as_html(markdown: str) -> Markup:
    """Without its map, which a page draws for itself."""
    return Markup(_MAP_SECTION.sub("", html.body(markdown, "")))


def story_of(report: str) -> Markup:
    """Its sections, if it has any. What comes before them, the things to do, is soon out of date."""
    whole = as_html(report)
    return whole[whole.find("<h2>") :] if "<h2>" in whole else Markup()


def title_of(subject: str) -> str:
    return subject.partition("] ")[2].removesuffix(": your orders are due")


@dataclass
class Pages:
    """All that it makes comes from the view of `reader`."""

    match: Match
    reader: Person | None = None
    visitor: Person | None = None  # Who is signed in, which only the menu goes by.
    csrf: str = ""
    static: bool = False

    @cached_property
    def facts(self) -> dict[str, Any]:
        return facts(self.match, self.reader)

    @cached_property
    def house_names(self) -> dict[str, str]:
        """By the part of its page's address."""
        roster, view = self.match.rules.roster, self.facts["view"]
        return {letters(name): name for name in sorted(roster.names(view))} if roster and view else {}

    def href(self, page: str) -> str:
        return f"{quote(page or 'index')}.html" if self.static else f"./{quote(page)}"

    def part(self, template: str, /, **more: Any) -> Markup:
        """A Markdown template as HTML."""
        return as_html(self.match.sitting.press.render(f"{template}.md.j2", **self.facts | more))

    def map(self, picture: Picture | None, *, tappable: bool = False) -> Markup | None:
        press, book = self.match.sitting.press, self.match.book
        return Markup(maps.drawing(press, book.map, picture, tappable=tappable)) if picture else None

    def picture(self, latest: Report | None) -> Picture | None:
        """As things stand, or as they last were while results wait for review."""
        return self.match.sight(self.reader).picture() if self.facts["view"] else latest.picture if latest else None

    def render(self, template: str, /, **more: Any) -> str:
        frame = {
            "page": template,
            "href": self.href,
            "static": self.static,
            "visitor": self.visitor,
            "csrf": self.csrf,
            "has_sheets": self.match.rules.roster is not None,
        }
        return self.match.sitting.press.render(f"web/{template}.html.j2", **self.facts | frame | more)
