"""Rendering templates. A file in the home's `templates/` takes the place of the shipped one of the same name."""

import logging
import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from markupsafe import Markup

from orders import order, wording
from processor.errors import locate
from processor.files import SHIPPED
from processor.reports import markup
from processor.store.records import Plain

log = logging.getLogger("ravenpost")
_BLANK_LINES = re.compile(r"\n{3,}")


def local_time(moment: datetime | str, zone: ZoneInfo) -> str:
    local = (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone(zone)
    return f"{local:%a} {local.day} {local:%b, %H:%M %Z}"


@jinja2.pass_context
def _when(context: jinja2.runtime.Context, moment: datetime | str) -> str:
    return local_time(moment, context["zone"])


@jinja2.pass_context
def _narrate(context: jinja2.runtime.Context, event: Plain) -> Markup:
    """An event in words, by the macro of its name: the rule set's own, or else the common one."""
    for name in (f"{context['rules']}/events.md.j2", "events.md.j2", "staff_events.md.j2", "requests/events.md.j2"):
        if macro := getattr(context.environment.get_template(name).module, event["event"], None):
            return Markup(macro(event, lambda moment: local_time(moment, context["zone"])).strip())
    raise jinja2.TemplateError(f"no macro tells the event {event['event']}")


def _paste(orders: Iterable[object]) -> Markup:
    return markup.fenced("\n".join(" ".join(str(each).split()) for each in orders), "orders")


@cache
def _environment(folders: tuple[Path, ...], *, markdown: bool) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=True,
        finalize=markup.escape if markdown else None,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=len(folders) > 1,
    )
    environment.filters |= {
        "when": _when,
        "narrate": _narrate,
        "paste": _paste,
        "fenced": markup.fenced,
        "code": markup.code,
        "listing": wording.listing,
        "counted": wording.count,
        "excerpt": wording.excerpt,
        "usage": order.usage,
        "summary": order.summary,
    }
    environment.tests |= {"startswith": str.startswith, "contains": str.__contains__}
    return environment


class Press:
    def __init__(self, overrides: Path | None = None) -> None:
        self._overrides = overrides if overrides and overrides.is_dir() else None
        folders = (*filter(None, [self._overrides]), SHIPPED / "templates")
        self._markdown = _environment(folders, markdown=True)
        self._pages = _environment(folders, markdown=False)

    @cached_property
    def _shipped(self) -> "Press":
        return Press()

    def render(self, template: str, /, **facts: Any) -> str:
        try:
            if not template.endswith(".md.j2"):
                return self._pages.get_template(template).render(facts).strip() + "\n"
            return _BLANK_LINES.sub("\n\n", self._markdown.get_template(template).render(facts)).strip() + "\n"
        except Exception as error:
            if not self._overrides:
                raise
            # A slip in a GM's template must not cost anyone a receipt or a report.
            log.error(
                "a template in %s failed (%s), so the shipped %s was used", self._overrides, locate(error), template
            )
            return self._shipped.render(template, **facts)
