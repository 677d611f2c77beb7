"""Coordinates and directions in orders. Neither is ever guessed."""

import re
from dataclasses import dataclass
from typing import Any

from engine.board.hexes import DIRECTIONS
from orders.fields import MOST_ENTRIES, STOPS, Context, Field, NameList
from orders.misread import Misread
from orders.names import Names
from orders.wording import excerpt, listing

_HEX = r"([a-z]) ?[-–]? ?(\d{1,2})(?!\d|\.\d)"
_COORDINATE = re.compile(rf"(?:hex )?{_HEX}", re.I | re.A)
_LEADING = re.compile(rf"(?:hex )?{_HEX}\b", re.I | re.A)
_ENTRY = re.compile(rf"(?<![a-z]){_HEX}|[^\s,>→&/.:()–-]+", re.I)
_BETWEEN = {"and", "then", "to", "hex", "hexes", "from"}
_VIA = re.compile(r"\b(?:via|through|by way of)\b", re.I)
_COMPASS = ("east", "south east", "south west", "west", "north west", "north east")
_DIRECTIONS = Names(DIRECTIONS, dict(zip(_COMPASS, DIRECTIONS, strict=True)))


def _written(found: re.Match[str]) -> str:
    return f"{found[1].upper()}{int(found[2])}"


def coordinate(typed: str) -> str | None:
    found = _COORDINATE.fullmatch(typed.strip(STOPS))
    return _written(found) if found else None


def _entries(text: str) -> list[str]:
    found = _ENTRY.finditer(text)
    return [_written(each) if each[1] else each[0] for each in found if each[0].lower() not in _BETWEEN]


def _no_hex(typed: str, *, near: bool) -> Misread:
    reason = f"“{excerpt(typed.strip(STOPS), 40)}” is not a hex. Give its letter and number from the map, such as C4."
    return Misread(reason, typed, near=near)


class _Coordinates(Names):
    def exact(self, typed: str) -> str | None:
        return coordinate(typed)


_ANY_COORDINATE = _Coordinates(())


@dataclass(frozen=True)
class Place(Field):
    """One hex."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := _LEADING.match(text)):
            raise _no_hex(text.strip(STOPS), near=any(map(str.isdigit, text)))
        return _written(found), text[found.end() :]

    def usage(self, name: str) -> str:
        return "hex"


@dataclass(frozen=True)
class Places(NameList):
    """Hexes in order: a path, or a list if `joint` has a comma."""

    noun: str = "hex"
    joint: str = " "

    def names(self, context: Context) -> Names:
        return _ANY_COORDINATE

    def entries(self, text: str, names: Names) -> list[str]:
        """The hexes after a "via" come before the one that it follows."""
        ends, *via = (_entries(part) for part in _VIA.split(text, 1))
        return [*ends[:-1], *via[0], *ends[-1:]] if via else ends

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        entries = self.entries(text, _ANY_COORDINATE)
        wrong = [entry for entry in entries if not _COORDINATE.fullmatch(entry)]
        if wrong or not entries:
            near = len(wrong) < len(entries) or any(map(str.isdigit, text))
            raise _no_hex(wrong[0] if near else text, near=near)
        if len(entries) > MOST_ENTRIES:
            raise Misread(f"This may name at most {MOST_ENTRIES} hexes.", near=True)
        return tuple(entries), ""

    def write(self, value: Any) -> str:
        return self.joint.join(value)

    def usage(self, name: str) -> str:
        return self.joint.join(("hex", "hex", "…"))


def direction(typed: str) -> str | None:
    return _DIRECTIONS.exact(typed)


@dataclass(frozen=True)
class Direction(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := direction(text.lower().removeprefix("to "))):
            raise Misread(f"A hex has six sides: {listing(DIRECTIONS)}. “{excerpt(text, 40)}” is none of them.", text)
        return found, ""
