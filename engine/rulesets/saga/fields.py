"""The parts of orders that only this game has: armies, destinations and shares of points."""

import re
from dataclasses import dataclass
from typing import Any

from engine.board.fields import Place, Places, coordinate
from orders.fields import NUMBER_WORDS, STOPS, Context, Field, Name, Number
from orders.misread import Misread
from orders.names import NO_NAMES, Names

TOWARDS = ("to", "towards", "toward")
_ARMY = re.compile(r"(?:army |the )?([a-z]+)(?:(?!\w)|(?=\d$|\d[ ,]))", re.I)
_ARMY_LAST = re.compile(r"(.+) with ((?:army )?[a-z]+)", re.I)
_ANOTHER_ARMY = re.compile(r"(?:,| and| ?[&+])? ?\b[abc]\b(?! ?[-–]? ?\d)", re.I)
_ALL = ("all", "both", "everyone", "everything")
_TOWARDS = re.compile(rf"(?:{'|'.join(TOWARDS)})\b", re.I)
_ADVERB = re.compile(r"^(?:back|on|straight)\b ?", re.I)
_VIA = re.compile(r"(.+) via (.+)", re.I)
_BETWEEN = re.compile(r"(?:[ ,/+:=–-]|\band\b|\bpoints?\b)*", re.I)


@dataclass(frozen=True)
class Army(Field):
    """One of the writer's own, by its letter or its banner. Unless it is `numbered`, B4 is a hex and no army."""

    numbered: bool = False

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if last := _ARMY_LAST.fullmatch(text.strip(STOPS)):  # "Attack Blue with A"
            text = f"{last[2]} {last[1]}"
        found = _ARMY.match(text)
        word, rest = (found[1], text[found.end() :]) if found else ("", "")
        army = context.vocabulary.get("army", NO_NAMES).exact(word)
        if word.lower() in _ALL or (army and not self.numbered and _ANOTHER_ARMY.match(rest)):
            raise Misread("An order is for one army, so give each a line of its own.", near=True)
        if not army or (rest[:1].isdigit() and not self.numbered):
            raise Misread("Say which of your armies: A, B or C.", text, near=_has_digit(text))
        return army, rest

    def usage(self, name: str) -> str:
        return "army"


@dataclass(frozen=True)
class Enemy(Name):
    noun: str = "enemy"

    def one(self, typed: str, context: Context) -> str:
        if not self.names(context).exact(typed) and (place := coordinate(typed) or _places(context).exact(typed)):
            raise Misread(f"CHASE takes an enemy's banner. To attack a place, MOVE the army “to {place}”.", near=True)
        return super().one(typed, context)


@dataclass(frozen=True)
class Way(Places):
    """A path, unless the words are a destination."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not _places(context).exact(text):
            text = _ADVERB.sub("", text)
        if via := _VIA.fullmatch(text):
            return super().take(via[2], context, whole=whole)[0], f"{TOWARDS[0]} {_TOWARDS.sub('', via[1], 1)}"
        hexes = self.entries(text, NO_NAMES)
        is_path = len(hexes) > 1 and all(map(coordinate, hexes))  # "To C4 D4"
        if not text or (_TOWARDS.match(text) and not is_path):
            return None, text
        if not _has_digit(text) and _places(context).candidates(text):
            return None, f"{TOWARDS[0]} {text}"
        return super().take(text, context, whole=whole)


@dataclass(frozen=True)
class Destination(Field):
    """A hex, a village, the castle or the ship."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        is_hex = _has_digit(text) and not _places(context).exact(text)
        return (Place() if is_hex else Name("place")).take(text, context, whole=whole)

    def usage(self, name: str) -> str:
        return "place"


@dataclass(frozen=True)
class Shares(Field):
    """Points for each army, as (letter, points). Where `letters` are given, the numbers alone go to those in turn."""

    letters: tuple[str, ...] = ()

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        shares: list[tuple[str, int]] = []
        text = text.replace(",", " ")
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


def _places(context: Context) -> Names:
    return context.vocabulary.get("place", NO_NAMES)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _skip(text: str) -> str:
    return _BETWEEN.sub("", text, count=1)
