"""Reading the words after a verb into the fields of one kind of order."""

import re
from functools import cache

from orders.fields import STOPS, Context, FreeText
from orders.misread import Incomplete, Misread
from orders.order import Kind, Order, parts, usage
from orders.wording import excerpt

_SPACING = re.compile(r"\s*(?:[,:*_`]+(?=\s|$)|:|[-–—]+(?=\s))?\s*")
# A sign or a point belongs to its number.
_SPACING_AND_STOPS = re.compile(rf"{_SPACING.pattern}(?:(?![-.]\d)[{re.escape(STOPS)}])*")


@cache
def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"\(?\b(?:{'|'.join(words)})\b", re.I)


@cache
def _next_lead(kind: Kind, position: int) -> re.Pattern[str] | None:
    """Finds the word that introduces a later field, which is where this one must stop."""
    leads = tuple(word for part in parts(kind)[position + 1 :] for word in part.field.after)
    return _any_of(leads) if leads else None


@cache
def _may_take_all(kind: Kind, position: int) -> bool:
    return all(part.field.after for part in parts(kind)[position + 1 :])


def _trim(text: str, what: re.Pattern[str] = _SPACING) -> str:
    spacing = what.match(text)
    return text[spacing.end() :] if spacing else text


def parse(kind: Kind, text: str, context: Context) -> Order:
    values: dict[str, object] = {}
    declared = parts(kind)
    if kind.fillers and (filler := _any_of(kind.fillers).match(text := _trim(text))):
        text = text[filler.end() :]
    for position, (name, field, required) in enumerate(declared):
        if not (text or required):
            continue
        text = _trim(text, _SPACING if isinstance(field, FreeText) else _SPACING_AND_STOPS)
        if field.after and (lead := _any_of(field.after).match(text)):
            text = _trim(text[lead.end() :])
            required = True
        elif field.after and not required:
            continue
        if not text:
            if required:
                raise Incomplete(f"The {name} must be given: {usage(kind)}.", near=bool(values))
            continue
        leads = _next_lead(kind, position)
        stop = leads.search(text, 1) if leads else None
        own, later = (text[: stop.start()], text[stop.start() :]) if stop else (text, "")
        try:
            values[name], left = field.take(own, context, whole=_may_take_all(kind, position))
        except Misread as misread:
            misread.near |= bool(values)
            raise
        text = left + later
    if extra := text.strip(STOPS):
        reason = f"“{excerpt(extra, 40)}” is more than this order takes: {usage(kind)}."
        raise Misread(reason, extra, "", near=bool(values))
    return kind(**values)
