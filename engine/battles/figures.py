"""The figures that go with a result: "killed 22", or "I lost 2, they lost 4"."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec

from engine.battles.battle import Battle
from orders.fields import NUMBER_WORDS, STOPS, Context, Field, Number
from orders.misread import Misread
from orders.names import LONGEST_NAME, NO_NAMES
from orders.wording import excerpt

_POINTS = (
    rf"(?:all )?(?P<points>\d{{1,3}}|{'|'.join(NUMBER_WORDS)}|none|nothing)"
    r"(?: ?(?:points?|pts?))?(?: (?:out )?of \d{1,3}(?: ?(?:points?|pts?))?)?(?!\w|\.\d)"
)
_FIGURE = re.compile(
    rf"[ ,.(]*(?:(?:and|but) )?(?:(?P<who>[^,]{{1,{LONGEST_NAME}}}?) )??"
    rf"(?:(?P<lost>lost|losing)|kill(?:ed|ing|s)?|destroy(?:ed|ing)):? ?{_POINTS}\)?",
    re.I,
)
_BARE = re.compile(rf"{_POINTS}(?: killed| destroyed)?", re.I)
_PRONOUNS = {"": "", "i": "I", "we": "I", "they": "they", "he": "they", "she": "they"}
_BOTH = ("both", "we both", "both sides", "each", "we each", "each side")


class Figure(msgspec.Struct, frozen=True):
    who: str  # "I", "they", a player, or nobody in particular.
    did: str  # "lost" or "killed"
    points: int

    def __str__(self) -> str:
        return f"{self.who} {self.did} {self.points}".lstrip()


Figures = tuple[Figure, ...]


@dataclass(frozen=True)
class Losses(Field):
    shown: str
    both: bool = False  # One figure is half a result, so the reader looks for the other on the next line.

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if whole and (bare := _BARE.fullmatch(text.strip(STOPS))):
            return (Figure("", "killed", _points(bare, context)),), ""
        figures: list[Figure] = []
        while len(figures) < 2 and (found := _FIGURE.match(text)):
            if not (sides := _sides(found["who"] or "", context)):
                break
            figures += [Figure(who, "lost" if found["lost"] else "killed", _points(found, context)) for who in sides]
            text = text[found.end() :]
        if whole and (left := text.strip(STOPS)):
            raise Misread(f"“{excerpt(left, 40)}” is not a loss in whole points, as in “{self.shown}”.", near=True)
        if self.both and len(figures) == 1:
            raise Misread(f"Give both sides' losses, as in “{self.shown}”.", near=True)
        return tuple(figures) or None, text

    def write(self, value: Any) -> str:
        return ", ".join(map(str, value))

    def usage(self, name: str) -> str:
        return self.shown


def _sides(typed: str, context: Context) -> list[str]:
    """Whom some words name. A rule set gives a side's other names, such as "Vikings", as the vocabulary's "side"."""
    if typed.lower() in _PRONOUNS:
        return [_PRONOUNS[typed.lower()]]
    if typed.lower() in _BOTH:
        return ["I", "they"]
    named = (context.vocabulary.get(noun, NO_NAMES).exact(typed) for noun in ("player", "side"))
    return list(filter(None, named))[:1]


def _points(found: re.Match[str], context: Context) -> int:
    typed = found["points"]
    return 0 if typed.lower() in ("none", "nothing") else int(Number().take(typed, context, whole=True)[0])


def losses(battle: Battle, writer: str, winner: str | None, figures: Figures) -> dict[str, int]:
    """The losses that the battle counts, by side. A lone "killed 22" is the loser's, whoever writes it."""
    found = {}
    for figure in figures:
        unowned = not figure.who and figure.did == "killed" and len(figures) == 1
        who = {"": winner if unowned else writer, "I": writer, "they": battle.rival(writer)}.get(figure.who, figure.who)
        # "They" means nothing from staff who did not fight.
        if who and who in battle.players and (figure.who != "they" or writer in battle.players):
            found[battle.side(who) if figure.did == "lost" else battle.rival(who)] = figure.points
    return {side: found[side] for side in battle.counted(winner) if side in found}


def spelled(battle: Battle, writer: str, lost: dict[str, int]) -> Figures | None:
    """Losses as this writer would give them."""
    if writer not in battle.players:
        return tuple(Figure(side, "lost", points) for side, points in lost.items()) or None
    mine, theirs = lost.get(battle.side(writer)), lost.get(battle.rival(writer))
    if mine is None:
        return None if theirs is None else (Figure("", "killed", theirs),)
    return (Figure("I", "lost", mine), *(() if theirs is None else (Figure("they", "lost", theirs),)))
