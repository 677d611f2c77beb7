"""The ten events, and reading a ranked list of them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from engine.board.fields import direction
from engine.board.hexes import DIRECTIONS
from orders.fields import MOST_ENTRIES, NUMBER_WORDS, STOPS, Context, Name, NameList
from orders.misread import Misread
from orders.names import Names
from orders.wording import listing

# By the name used in orders, each with the title printed in the rules and what else people call it.
_ALSO = {
    "people want": ("People Want!", "people"),
    "deserters": ("Deserter Scum!", "deserter"),
    "plague": ("A Plague On Both Your Houses!",),
    "victory": ("On To Victory!",),
    "cunning plan": ("I Have A Cunning Plan, My Lord", "I have a cunning plan", "plan"),
    "diplomacy": ("The Art of Diplomacy",),
    "mine": ("That's Mine!",),
    "getting better": ("Getting Better All The Time", "upgrade"),
    "divine intervention": ("Divine Intervention", "storm", "divine"),
    "portal": ("WTF!?",),
}
CHART = tuple(_ALSO)
PEOPLE_WANT, DESERTERS, PLAGUE, VICTORY, CUNNING_PLAN, DIPLOMACY, MINE, GETTING_BETTER, STORM, PORTAL = CHART
AIMED = (PEOPLE_WANT, DESERTERS, PLAGUE, DIPLOMACY, STORM)
FOR_BATTLE = (DESERTERS, VICTORY, CUNNING_PLAN, GETTING_BETTER, PORTAL)

_EVENTS = Names(
    CHART,
    {
        alias: event
        for number, event in enumerate(CHART, 1)
        for alias in (*_ALSO[event], str(number), NUMBER_WORDS[number], f"{number} {event}", f"event {number}")
    },
)
_BETWEEN = re.compile(r",(?! ?my lord)|(?<= )(?:and then|and|then|else|or|-?>|→)(?= )", re.I)
_RANK = re.compile(r"(?:^| )(\d{1,2})[.)] (?=[^\W\d_])")
_NUMBERS = re.compile(r"[\d /]+")
_AGAINST = re.compile(r" (?:against|vs?\.?) ", re.I)
_LINKS = {"on", "at", "to", "the", "with", "going", "towards", "heading"}
_POSSESSED = re.compile(r"['’]s (?:warband|army|city|empire)\b", re.I)
_LONGEST_PICK = 16  # Words.


class Pick(msgspec.Struct, frozen=True, omit_defaults=True):
    event: str
    target: str | None = None
    direction: str | None = None
    against: str | None = None  # The opponent in the battle that it is meant for.

    def __str__(self) -> str:
        words = self.event, self.target and f"on {self.target}", self.direction
        return " ".join(filter(None, (*words, self.against and f"against {self.against}")))


def _storm(words: list[str], *, is_aimed: bool) -> tuple[str, list[str]]:
    """The direction, from either end of the words, and the rest. Unless it `is_aimed`, some must be left for that."""
    for said, rest in (
        (words[-2:], words[:-2]),
        (words[-1:], words[:-1]),
        (words[:2], words[2:]),
        (words[:1], words[1:]),
    ):
        if (is_aimed or {word.lower() for word in rest} - _LINKS) and (way := direction(" ".join(said))):
            return way, rest
    raise Misread(f"Divine intervention needs a player and then one of {listing(DIRECTIONS, 'or')}.", near=True)


@lru_cache(maxsize=1024)
def _pick(typed: str, players: Names) -> tuple[Pick, tuple[tuple[str, str], ...]]:
    """An event, whom it falls on, a storm's direction and the battle meant; and the guesses that they took."""
    context, player = Context({"event": _EVENTS, "player": players}), Name("player")
    typed, against = [*_AGAINST.split(typed, 1), ""][:2]
    words = _POSSESSED.sub("", typed).replace(":", " ").split()[:_LONGEST_PICK]
    exact = (end for end in range(len(words), 0, -1) if _EVENTS.exact(" ".join(words[:end])))
    end = next(exact, None) or next((at for at, word in enumerate(words) if at and word.lower() in _LINKS), len(words))
    event, words = Name("event").one(" ".join(words[:end]), context), words[end:]
    way, words = _storm(words, is_aimed=bool(against)) if event == STORM else (None, words)
    whom = " ".join(words[bool(words[1:]) and words[0].lower() in _LINKS :])
    if not players.exact(whom):
        whom = " ".join(word for word in words if word.lower() not in _LINKS)
    if event in AIMED and not whom:
        whom, against = against, ""  # "Plague against Bo"
    if event not in AIMED and event in FOR_BATTLE and not against:
        whom, against = "", whom  # "Cunning plan on Bo" can mean only the battle with Bo.
    target, rival = (player.one(name.strip(STOPS), context) if name else None for name in (whom, against))
    return Pick(event, target, way, rival), tuple(context.guesses)


class _AnyPick(Names):
    """Lets the reader tell where a list of events ends."""

    def __init__(self, players: Names) -> None:
        super().__init__(())
        self.players = players

    def exact(self, typed: str) -> str | None:
        with suppress(Misread):
            pick, guesses = _pick(typed, self.players)
            return None if guesses else pick.event
        return None

    def candidates(self, typed: str) -> list[str]:
        return _EVENTS.candidates(typed.partition(" ")[0])


@dataclass(frozen=True)
class Picks(NameList):
    noun: str = "player"

    def names(self, context: Context) -> Names:
        return _AnyPick(super().names(context))

    def entries(self, text: str, names: Names) -> list[str]:
        ranks = [int(rank) for rank in _RANK.findall(text)]
        if len(ranks) > 1 and ranks == list(range(1, len(ranks) + 1)):  # "1. mine 2. portal"
            text = _RANK.sub(",", text)
        pieces = filter(None, (piece.strip(STOPS) for piece in _BETWEEN.split(text)))
        return [entry for p in pieces for entry in (re.findall(r"\d+", p) if _NUMBERS.fullmatch(p) else [p])]

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        players = super().names(context)
        entries, picks = self.entries(text, players), []
        if text.strip(STOPS).lower() in ("none", "nothing"):
            raise Misread("To pick no event, send PASS.", near=True)
        if not 0 < len(entries) <= MOST_ENTRIES:
            raise Misread(f"Name from 1 to {MOST_ENTRIES} events.", near=True)
        for entry in entries:
            pick, guesses = _pick(entry, players)
            picks.append(pick)
            context.guesses += guesses
        return tuple(picks), ""

    def write(self, value: Any) -> str:
        return ", ".join(map(str, value))

    def usage(self, name: str) -> str:
        return "event [on player] [direction] [against player], …"
