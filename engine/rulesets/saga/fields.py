"""The parts of orders that only this game has: armies, destinations and shares of points."""

import re
from dataclasses import dataclass
from typing import Any

from engine.board.fields import Place, Places
from orders.fields import NUMBER_WORDS, STOPS, Context, Field, Name, Number
from orders.misread import Misread
from orders.names import NO_NAMES

TOWARDS = ("to", "towards", "toward")
_ARMY = re.compile(r"(?:army |the )?([a-z]+)(?:(?!\w)|(?=\d$|\d[ ,]))", re.I)
_TOWARDS = re.compile(rf"(?:{'|'.join(TOWARDS)})\b", re.I)
_BETWEEN = re.compile(r"(?:[ ,/+:=–-]|\band\b|\bpoints?\b)*", re.I)


@dataclass(frozen=True)
class Army(Field):
    """One of the writer's own, by its letter or its banner. Unless it is `numbered`, B4 is a hex and no army."""

    numbered: bool = False

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        found = _ARMY.match(text)
        army = context.vocabulary.get("army", NO_NAMES).exact(found[1]) if found else None
        if not found or not army or (text[found.end() :][:1].isdigit() and not self.numbered):
            raise Misread("Say which of your armies: A, B or C.", text, near=any(map(str.isdigit, text)))
        return army, text[found.end() :]

    def usage(self, name: str) -> str:
        return "army"


@dataclass(frozen=True)
class Way(Places):
    """A path, unless the words are a destination."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if _TOWARDS.match(text):
            return None, text
        if not any(map(str.isdigit, text)) and context.vocabulary.get("place", NO_NAMES).candidates(text):
            return None, f"{TOWARDS[0]} {text}"
        return super().take(text, context, whole=whole)


@dataclass(frozen=True)
class Destination(Field):
    """A hex, a village, the castle or the ship."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        is_hex = any(map(str.isdigit, text)) and not context.vocabulary.get("place", NO_NAMES).exact(text)
        return (Place() if is_hex else Name("place")).take(text, context, whole=whole)

    def usage(self, name: str) -> str:
        return "place"


@dataclass(frozen=True)
class Shares(Field):
    """Points for each army, as (letter, points). Where `letters` are given, the numbers alone go to those in turn."""

    letters: tuple[str, ...] = ()

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        shares: list[tuple[str, int]] = []
        while text := _skip(text).rstrip(STOPS):
            if self.letters and (text[0].isdigit() or text.lower().startswith(NUMBER_WORDS)):
                army = self.letters[len(shares) % len(self.letters)]
            else:
                army, text = Army(numbered=True).take(text, context, whole=False)
            points, text = Number().take(_skip(text), context, whole=False)
            shares.append((army, points))
        return tuple(sorted(shares)), ""

    def write(self, value: Any) -> str:
        in_turn = tuple(army for army, _ in value) == self.letters
        return " ".join(str(points) if in_turn else f"{army} {points}" for army, points in value)

    def usage(self, name: str) -> str:
        return "points points points" if self.letters else "army points army points …"


def _skip(text: str) -> str:
    return _BETWEEN.sub("", text, count=1)
