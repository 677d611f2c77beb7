"""The fields of House orders. A name that nobody has heard of may be that of something new in the same request."""

import re
from dataclasses import dataclass
from typing import Any

from engine.rulesets.houses.book import NONE
from orders.fields import MOST_ENTRIES, MOST_WORDS_IN_A_NAME, STOPS, Context, Field, Name, NameList, Number
from orders.misread import Misread
from orders.names import LONGEST_NAME, NO_NAMES, Names, letters
from orders.wording import count

ALL = "all"
LONGEST_DESCRIPTION = 300
_ID = re.compile(r"(?:unit )?(?:([ub])[ -]?|[#-])?(\d{1,6})(?![\w.,]\d|\w)", re.I | re.A)
_RANGE = re.compile(r"\bu?(\d{1,6}) ?(?:[-–—]|to|through) ?u?(\d{1,6})\b", re.I)
_LINK = re.compile(r"(?: (?:of|the|in|from|at|after|to|as))+$", re.I)
_BREAK = re.compile(r"[\"“”:,]| (?:to|as) ", re.I)
_FIGURE = re.compile(r"(?:with )?([a-z]+):? ?\+?(\d{1,3})\b[ ,]*(?:and )?", re.I)


def tidy(typed: str) -> str:
    name = " ".join(typed.strip(f"{STOPS}‘").split())
    if len(name) > LONGEST_NAME or not letters(name):
        raise Misread(f"A name needs a letter, and may have at most {LONGEST_NAME} characters.", near=True)
    return name[1:-1] if name[0] == name[-1] == "'" else name.removesuffix("’") if "‘" in typed else name


def is_id(name: str) -> bool:
    return bool(_ID.fullmatch(name))


@dataclass(frozen=True)
class Called(Field):
    """A name, as the vocabulary has it if it is there or close, and otherwise as typed. An id is never guessed."""

    noun: str
    until: str | None = None  # The noun of the field that follows, whose names show where this one ends.
    then: str = ""  # The mark that is written after it.
    new: bool = False  # It may be new, so it is never taken for a slip.

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not self.new and (id := _ID.match(text)) and (id[1] or not whole or is_id(text.strip(STOPS))):
            return f"{(id[1] or 'U').upper()}{int(id[2])}", re.sub(r"(?i)^ (?:from|at|after) ", " ", text[id.end() :])
        end = len(text) if whole else self._end(text, context)
        typed = tidy(text[:end] if whole else _LINK.sub("", text[:end].rstrip()))
        names = context.vocabulary.get(self.noun, NO_NAMES)
        if not (name := names.exact(typed)) and not self.new and len(close := names.candidates(typed)) == 1:
            context.guesses.append((typed, name := close[0]))
        return name or typed, text[end:]

    def _end(self, text: str, context: Context) -> int:
        if self.then == ":" and ":" in text:
            return text.index(":")
        own, later = (context.vocabulary.get(noun or "", NO_NAMES) for noun in (self.noun, self.until))
        ends = [word.end() for word in re.finditer(r"\S+", text[: 2 * LONGEST_NAME])]
        known = [end for end in ends[:MOST_WORDS_IN_A_NAME] if own.exact(text[:end]) and text[end - 1] not in "-–—"]
        before_next = [end for end in ends if _opens_with(later, text[end:])]
        surely = [end for end in before_next if end in known or text[end - 1] in f'{self.then}"”']
        marked = [found.start() for found in [_BREAK.search(text)] if found]
        return (surely or before_next or known[-1:] or marked or ends)[0]

    def write(self, value: Any) -> str:
        return f"{value}{self.then}"


def _opens_with(names: Names, text: str) -> bool:
    words = text.split(maxsplit=3)[:3]
    return any(names.exact(" ".join(words[:length])) for length in range(1, len(words) + 1))


@dataclass(frozen=True)
class Listed(Name):
    """A name that is written with a comma after it."""

    def write(self, value: Any) -> str:
        return f"{value},"


def _spelt_out(found: re.Match[str]) -> str:
    first, last = sorted((int(found[1]), int(found[2])))
    return ", ".join(f"U{number}" for number in range(first, min(last, first + MOST_ENTRIES) + 1))


@dataclass(frozen=True)
class Advantages(NameList):
    """Any word may be one. "No Valyrian steel" is left out, and is not a slip for having it."""

    def entries(self, text: str, names: Names) -> list[str]:
        had = [entry for entry in super().entries(text, names) if not re.match(r"(?i)(?:no|not|without) ", entry)]
        return had or [NONE] * bool(text.strip(STOPS))


@dataclass(frozen=True)
class Units(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        names = context.vocabulary.get("unit", NO_NAMES)
        units: list[str] = []
        if re.fullmatch(r"(?i)all(?: (?:our |my )?units)?|everything|everyone", text.strip(STOPS)):
            return (ALL,), ""
        for part in _RANGE.sub(_spelt_out, text).split(","):
            for piece in [part] if names.exact(part) else re.split(r"(?i)\band\b|&|(?<=\d) (?=u ?\d)", part):
                while piece := piece.strip(STOPS):
                    if len(units) == MOST_ENTRIES:
                        raise Misread(f"A list may have at most {MOST_ENTRIES} entries.", near=True)
                    unit, piece = Called("unit").take(piece, context, whole=True)
                    units.append(unit)
        return tuple(dict.fromkeys(units)), ""

    def write(self, value: Any) -> str:
        return ", ".join(value)

    def usage(self, name: str) -> str:
        return "U1, U2, …"


@dataclass(frozen=True)
class Title(Field):
    """A new unit's name, in quotes or not. Figures may follow it."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if re.match(r"(?i)(?:with|rider) ", text):  # No name was given; these lead to the fields that follow.
            return None, text
        text = re.sub(r"(?i)^(?:called|named|to|as) [\"“]?", "", text)
        figures = (found for found in _FIGURE.finditer(text) if context.vocabulary["figure"].exact(found[1]))
        end = len(text) if whole else next((found.start() for found in figures), len(text))
        return tidy(text[:end]) if end else None, text[end:]

    def write(self, value: Any) -> str:
        return f'"{value}"'

    def usage(self, name: str) -> str:
        return f'"{name}"'


@dataclass(frozen=True)
class Description(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if len(text) > LONGEST_DESCRIPTION:
            raise Misread(f"This may have at most {LONGEST_DESCRIPTION} characters.", near=True)
        return re.sub(r"(?i)^with ", "", text.strip(STOPS)), ""


@dataclass(frozen=True)
class Figures(Field):
    """Names with a number each: "fighting 6, health 12"."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        figures = {}
        while found := _FIGURE.match(text):
            figures[Name("figure").one(found[1], context)] = int(found[2])
            text = text[found.end() :]
        return tuple(figures.items()) or None, text

    def write(self, value: Any) -> str:
        return ", ".join(f"{name} {number}" for name, number in value)

    def usage(self, name: str) -> str:
        return "skill 6, health 12"


@dataclass(frozen=True)
class Trophies(Number):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        number, rest = super().take(text, context, whole=whole)
        return number, re.sub(r"(?i)^ *troph(?:y|ies|ys)\b", "", rest)

    def write(self, value: Any) -> str:
        return f"{value} {'trophy' if value == 1 else 'trophies'}"

    def usage(self, name: str) -> str:
        return "20 trophies"


@dataclass(frozen=True)
class Attached(Field):
    """Things that come from a file, and are only counted in the order's text."""

    noun: str

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        raise Misread(f"The {self.noun}s come from a file.")

    def write(self, value: Any) -> str:
        return count(len(value), self.noun)
