"""The parts of orders that only this game has: units, the allies' shares, and an assault's words."""

import re
from dataclasses import dataclass
from typing import Any

from engine.board.fields import Place
from engine.rulesets.empires.state import Unit
from orders.fields import STOPS, Context, Field, Name
from orders.misread import Misread
from orders.names import LONGEST_NAME
from orders.wording import excerpt

NOWHERE = "none"
_UNIT = re.compile(r"([^\W\d_]\D*?)[ (@:-]+(\d{1,2})(?: ?(?:points?|pts?)\b)?\)?(?:[ (-]+([^\W\d_][^\d)]*)\)?)?", re.I)
_SHARES = re.compile(r"\(?(\d{1,3})(?: ?(?:[+/,&-]|and) ?| )(\d{1,3})(?: points)?\)?", re.I)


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
            if not found or not int(found[2]):
                reason = f"“{excerpt(typed.strip(), 40)}” is not a unit's type, points and race, as in “Scouts 2 elf”."
                raise Misread(reason, near=True)
            units.append(Unit(found[1], int(found[2]), found[3] and found[3].strip().lower()))
        return tuple(units), ""

    def write(self, value: Any) -> str:
        return ", ".join(map(str, value))

    def usage(self, name: str) -> str:
        return "type points [race], …"


@dataclass(frozen=True)
class Shares(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := _SHARES.match(text)):
            if text[0].isdigit():
                raise Misread("Give both allies' points, yours first, as in 20 + 16.", near=True)
            if text.lower().startswith("for "):
                raise Misread("Name the prize before the ally, as in “CHALLENGE Bo for F6 with Cy”.", near=True)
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
