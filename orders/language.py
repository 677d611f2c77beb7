"""The kinds of order that one campaign understands, and the verbs that open them."""

import re
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

import msgspec

from orders.names import Names, close_to
from orders.order import Kind, Numbered, Order, has_free_text, has_open_name, stands_alone

_VERB = re.compile(r"([^\W\d_]+)(?![^\W_]|['’]\w)[*_`]*")
_LABEL = re.compile(r"[(\[]?([^\W\d_]+ ?/ ?[^\W\d_]+)[)\]*_` :,–—-]*")


class Opening(NamedTuple):
    """A verb as typed, the kinds that it may stand for (its own first), and the words after it."""

    word: str
    kinds: tuple[Kind, ...]
    rest: str
    label: str = ""  # What stood before the verb of a numbered order.

    @property
    def numbered(self) -> type[Numbered] | None:
        return next((kind for kind in self.kinds if issubclass(kind, Numbered)), None)

    @property
    def in_capitals(self) -> bool:
        return self.word.isupper() and len(self.word) > 1


class Language:
    def __init__(self, kinds: Iterable[Kind]) -> None:
        self.kinds = {kind.verb: kind for kind in kinds}
        self._by_word: dict[str, tuple[Kind, ...]] = {verb.lower(): (kind,) for verb, kind in self.kinds.items()}
        for kind in self.kinds.values():
            for synonym in kind.synonyms:
                self._by_word[synonym] = (*self._by_word.get(synonym, ()), kind)
        self.verbs = Names(self.kinds, {word: kinds[0].verb for word, kinds in self._by_word.items()})
        self.numbered_verbs = tuple(word for word, kinds in self._by_word.items() if Opening(word, kinds, "").numbered)
        self._guessable = {
            verb.lower(): kind
            for verb, kind in self.kinds.items()
            if not (kind.destroys or kind.everyday or has_free_text(kind) or has_open_name(kind) or stands_alone(kind))
        }

    def opening(self, text: str) -> Opening | None:
        if self.numbered_verbs and (label := _LABEL.match(text)):
            opening = self._verb(text[label.end() :])
            is_labelled = opening and opening.numbered and not opening.rest.lstrip().startswith("/")
            return opening._replace(label=label[1]) if opening and is_labelled else None
        return self._verb(text)

    def is_label(self, text: str) -> bool:
        return bool(self.numbered_verbs and _LABEL.fullmatch(text))

    def _verb(self, text: str) -> Opening | None:
        found = _VERB.match(text)
        kinds = self._by_word.get(found[1].lower()) if found else None
        return Opening(found[1], kinds, text[found.end() :]) if found and kinds else None

    def misspelt_opening(self, text: str) -> Opening | None:
        found = _VERB.match(text)
        close = close_to(found[1].lower(), self._guessable) if found else []
        return (
            Opening(found[1], (self._guessable[close[0]],), text[found.end() :]) if found and len(close) == 1 else None
        )

    def restore(self, stored: object) -> Order:
        """An order from the plain form that `msgspec.to_builtins` gave it."""
        order: Order = msgspec.convert(stored, _union(tuple(self.kinds.values())))
        return order


@cache
def _union(kinds: tuple[Kind, ...]) -> object:
    return reduce(or_, kinds)


@cache
def language_of(kinds: tuple[Kind, ...]) -> Language:
    return Language(kinds)
