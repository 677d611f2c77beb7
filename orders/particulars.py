"""Fields for what people say about themselves: addresses, names and times."""

import re
from dataclasses import dataclass
from typing import Any

from orders.fields import NUMBER_WORDS, STOPS, Context, Field, Name, Phrase
from orders.misread import Misread
from orders.wording import excerpt

# A mail program may add the link that it made of an address.
_ADDRESS = re.compile(
    r"[<(\[]?(?:mailto:)?([^\s<>()\[\]@:,]{1,64}@[\w.-]{0,250}\w)[>)\]]?(?: ?[<(]mailto:\S+)?[>.,]*", re.I
)
_TIME = re.compile(
    rf"\d|\b(?:mon|tue|wed|thu|fri|sat|sun|tomorrow|(?:an?|next|{'|'.join(NUMBER_WORDS)}) (?:hour|day|week))", re.I
)


@dataclass(frozen=True)
class EmailAddress(Field):
    required: bool = True

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if found := _ADDRESS.match(text):
            return found[1].lower(), text[found.end() :]
        if self.required:
            raise Misread(f"“{excerpt(text, 40)}” is not an email address.")
        return None, text


@dataclass(frozen=True)
class BeforeAddress(Name):
    """A name that runs up to an email address, if there is one, and may be left out before it."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        address = _ADDRESS.search(text[:400])
        end = address.start() if address else len(text)
        typed = re.sub(r"(?i)(?:^| )(?:to|at|is)$", "", text[:end].strip(STOPS))
        return self.one(typed, context) if typed else None, text[end:]


@dataclass(frozen=True)
class Time(Phrase):
    """A moment or a length. Words with no time in them are chat."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not _TIME.search(text):
            raise Misread(f"“{excerpt(text, 40)}” is not a time such as 2 days or 14 March.", text)
        return super().take(re.sub(r"(?i)^(?:the deadline )?(?:by|for) ", "", text), context, whole=whole)

    def usage(self, name: str) -> str:
        return "date" if name in self.after else name
