"""The parts of orders that only this game has: a march, units, and the words of a challenge or an assault."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.board.fields import Place, Places, coordinate
from engine.rulesets.empires.state import Unit
from orders.fields import STOPS, Context, Field, Name
from orders.misread import Misread
from orders.names import LONGEST_NAME, NO_NAMES
from orders.wording import excerpt

NOWHERE = "none"
_UNIT = re.compile(
    r"(?:(?P<before>[1-9])(?: ?[x×] ?| ))?"
    r"(?P<name>[^\W\d_]\D*?)(?: [x×] ?(?P<after>[1-9]))?"
    r"[ (@:-]+(?P<points>[1-9]\d?)(?: ?(?:points?|pts?)\b)?\)?"
    r"(?:[ (-]+(?P<race>[^\W\d_][^\d)]*)\)?)?",
    re.I,
)
_NEXT_ORDER = re.compile(r"\b(?:claim|challenge)\b", re.I)
_FOR = re.compile(r"\b(?:for|over|at) ", re.I)
_SHARES = re.compile(r"\(?(\d{1,3})(?: ?(?:[+/,&-]|and) ?| )(\d{1,3})(?: points)?\)?", re.I)


@dataclass(frozen=True)
class March(Places):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if verb := _NEXT_ORDER.search(text):
            raise Misread(f"{verb[0].upper()} is another order, so give it a line of its own.", near=True)
        return super().take(text, context, whole=whole)


@dataclass(frozen=True)
class Warband(Name):
    noun: str = "warband"

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        return super().take(text.replace(":", " ", 1), context, whole=whole)

    def write(self, value: Any) -> str:
        return f"{value}:"

    def usage(self, name: str) -> str:
        return "warband:"


@dataclass(frozen=True)
class Units(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        units = []
        for typed in text.strip(STOPS).split(","):
            found = _UNIT.fullmatch(typed.strip()) if len(typed) <= LONGEST_NAME else None
            if not found:
                reason = f"“{excerpt(typed.strip(), 40)}” is not a unit's type, points and race, as in “Scouts 2 elf”."
                raise Misread(reason, near=True)
            unit = Unit(found["name"], int(found["points"]), found["race"] and found["race"].strip().lower())
            units += [unit] * int(found["before"] or found["after"] or 1)
        return tuple(units), ""

    def write(self, value: Any) -> str:
        return ", ".join(map(str, value))

    def usage(self, name: str) -> str:
        return "type points [race], …"


@dataclass(frozen=True)
class Rival(Name):
    noun: str = "player"

    def one(self, typed: str, context: Context) -> str:
        if (place := coordinate(typed)) and not self.names(context).exact(typed):
            raise Misread(f"Name the player first, and then the prize: “for {place}”.", near=True)
        return super().one(typed, context)


@dataclass(frozen=True)
class Prize(Place):
    """It finds its own "for", since people put the prize on either side of the ally."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if lead := _FOR.match(text):
            return super().take(text[lead.end() :], context, whole=whole)
        for start, end in ((0, 0), *(lead.span() for lead in _FOR.finditer(text))):
            with suppress(Misread):
                place, rest = super().take(text[end:], context, whole=whole)
                return place, text[:start] + rest
        return None, text

    def write(self, value: Any) -> str:
        return f"for {value}"

    def usage(self, name: str) -> str:
        return "for hex"


@dataclass(frozen=True)
class Shares(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := _SHARES.match(text)):
            if text[0].isdigit():
                raise Misread("Give both allies' points, yours first, as in 20 + 16.", near=True)
            if context.vocabulary.get("player", NO_NAMES).exact(text.lower().removeprefix("and ")):
                raise Misread("Give each rival a CHALLENGE of their own. An ally comes after “with”.", near=True)
            return None, text
        return (int(found[1]), int(found[2])), text[found.end() :]

    def write(self, value: Any) -> str:
        return f"{value[0]} + {value[1]}"

    def usage(self, name: str) -> str:
        return "20 + 16"


@dataclass(frozen=True)
class PlaceOrNone(Place):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        return (NOWHERE, "") if text.strip(STOPS).lower() == NOWHERE else super().take(text, context, whole=whole)
