"""The typed fields that orders are made of. Each reads its value from the front of some text, and writes it back."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from orders.misread import Misread
from orders.names import LONGEST_NAME, NO_NAMES, Names, Vocabulary, letters
from orders.wording import excerpt

LONGEST_TEXT = 20_000
MOST_WORDS_IN_A_NAME = 6
MOST_ENTRIES = 100
STOPS = ' .,:;!-–—"“”*_`'
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"#?(\d{{1,6}}|{'|'.join(NUMBER_WORDS)})(?!\w|[.,]\d)"
_JOINING = re.compile(
    r"(?:^| )(?:and then|and|then|else|or|first|second|third|please|pls|&|-?>|→|\d{1,2}[.):])(?= |$)|/", re.I
)


@dataclass(slots=True)
class Context:
    """The names that one order is read against, and the guesses made on the way, as (typed, meant)."""

    vocabulary: Vocabulary
    guesses: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Field(ABC):
    """`after` lists the words that may introduce the field, the canonical one first."""

    after: tuple[str, ...] = ()

    @abstractmethod
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        """The value, and the text left over. `whole` says that no later field can use what is left."""

    def write(self, value: Any) -> str:
        return str(value)

    def usage(self, name: str) -> str:
        return name


@dataclass(frozen=True)
class Name(Field):
    """One of the vocabulary's names for `noun`. An `open` field also takes a name that nobody has heard of."""

    noun: str
    open: bool = False
    guess: bool = True

    def names(self, context: Context) -> Names:
        return context.vocabulary.get(self.noun, NO_NAMES)

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if whole:
            return self.one(text.strip(STOPS), context), ""
        names, parts = self.names(context), text.split(maxsplit=MOST_WORDS_IN_A_NAME)
        for length in range(min(len(parts), MOST_WORDS_IN_A_NAME), 0, -1):
            if letters(parts[length - 1]) and (name := names.exact(" ".join(parts[:length]))):
                return name, "".join(text.split(maxsplit=length)[length:])
        return self.one(parts[0].strip(STOPS), context), text.lstrip().removeprefix(parts[0])

    def one(self, typed: str, context: Context) -> str:
        names = self.names(context)
        if name := names.exact(typed):
            return name
        if self.open and len(typed) <= LONGEST_NAME and letters(typed):
            slips = names.slips(typed)
            if len(slips) != 1:
                return typed
            name = slips[0]
        elif self.guess:
            name = names.guess(typed, self.noun)
        else:
            raise names.unknown(typed, self.noun)
        context.guesses.append((typed, name))
        return name


@dataclass(frozen=True)
class NameList(Name):
    """Names in order. One bad entry refuses them all, so that nothing is promoted unseen."""

    repeats: bool = False
    ranked: bool = True  # Each entry stands in for those before it, so "else" may join them.

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        entries, names = self.entries(text, self.names(context)), []
        if not self.ranked and (fallback := re.search(r" (?:else|or) .*", text, re.I)):
            raise Misread(
                f"Every {self.noun} in this list counts, so it takes no fallback.", fallback[0], "", near=True
            )
        if len(entries) > MOST_ENTRIES:
            raise Misread(f"A list may have at most {MOST_ENTRIES} entries.", near=True)
        for entry in entries:
            try:
                names.append(self.one(entry, context))
            except Misread as misread:
                meant = self._mended(entries, context)
                raise Misread(misread.reason, text if meant else entry, meant or None, near=bool(meant)) from None
        if not names:
            raise Misread(f"Name at least one {self.noun}.")
        return tuple(names if self.repeats else dict.fromkeys(names)), ""

    def _mended(self, entries: list[str], context: Context) -> str:
        """The list with each bad entry replaced by the likeliest name, or left out."""
        names = []
        for entry in entries:
            try:
                names.append(self.one(entry, context))
            except Misread as misread:
                names += filter(None, [misread.meant])
        return ", ".join(dict.fromkeys(names))

    def entries(self, text: str, names: Names) -> list[str]:
        found: list[str] = []
        for part in text.split(","):
            # A name may have an "and" of its own, so try it whole before cutting it there.
            for piece in [part] if names.exact(part) else _JOINING.split(part):
                if entry := piece.strip(STOPS):
                    found += [entry] if names.exact(entry) else _run_together(entry, names) or [entry]
        return found

    def write(self, value: Any) -> str:
        return ", ".join(value)

    def usage(self, name: str) -> str:
        return f"{self.noun}, {self.noun}, …"


def _run_together(text: str, names: Names) -> list[str]:
    """The names in "Towers Marsh Kings", if that is all that it holds."""
    parts, start = text.split(), 0
    found: list[str] = []
    while start < len(parts):
        ends = range(min(len(parts), start + MOST_WORDS_IN_A_NAME), start, -1)
        end = next((end for end in ends if names.exact(" ".join(parts[start:end]))), None)
        if end is None:
            return []
        found.append(" ".join(parts[start:end]))
        start = end
    return found


def _number(typed: str) -> int:
    return int(typed) if typed.isdecimal() else NUMBER_WORDS.index(typed.casefold())


@dataclass(frozen=True)
class Number(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := re.match(_NUMBER, text, re.I | re.A)):
            raise Misread(f"“{excerpt(text, 40)}” is not a number.", text)
        return _number(found[1]), text[found.end() :]


@dataclass(frozen=True)
class Reference(Field):
    """An id such as B7. The letter may be left out, but another letter is never taken for it."""

    letter: str
    noun: str

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (found := re.match(rf"(?:{self.noun} )?(?:{self.letter}[ -]?)?{_NUMBER}", text, re.I | re.A)):
            raise Misread(f"Say which {self.noun} first, by its number, such as {self.letter}1.", text)
        return f"{self.letter}{_number(found[1])}", text[found.end() :]

    def usage(self, name: str) -> str:
        return f"{self.letter}7"


@dataclass(frozen=True)
class Flag(Field):
    """A word that is either there or not."""

    word: str

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        found = re.match(rf"{self.word}\b", text, re.I)
        return (True, text[found.end() :]) if found else (False, text)

    def write(self, value: Any) -> str:
        return self.word

    def usage(self, name: str) -> str:
        return self.word


@dataclass(frozen=True)
class Phrase(Field):
    """A few words, kept as typed for whoever carries out the order to make sense of."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if len(text) > LONGEST_NAME:
            raise Misread(f"This may have at most {LONGEST_NAME} characters.", text)
        return text.strip(STOPS), ""


@dataclass(frozen=True)
class FreeText(Field):
    """A message or reason, kept as typed. It may run over several lines, and is always an order's last field."""

    paragraphs: bool = False  # A blank line does not end it.

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if len(text) > LONGEST_TEXT:
            raise Misread(f"A text may have at most {LONGEST_TEXT:,} characters; this has {len(text):,}.", near=True)
        return text.strip(), ""
