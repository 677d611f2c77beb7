"""The kinds of order that one campaign understands, and the verbs that open them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec

from orders.names import Names, close_to
from orders.order import Kind, Numbered, Order, has_free_text, has_open_name, stands_alone

_VERB = re.compile(r"([^\W\d_]+)(?![^\W_]|['’]\w)[*_`]*")
_LABEL = re.compile(r"[(\[]?([^\W\d_]+ ?/ ?[^\W\d_]+)[)\]*_` :,–—-]*")


class Opening(msgspec.Struct, frozen=True):
    """A verb as typed, the kinds that it may stand for (its own first), and the words after it."""

    word: str
    kinds: tuple[Kind, ...]
    rest: str
    numbered: type[Numbered] | None  # The first of them that takes a number.
    label: str = ""  # What stood before the verb of a numbered order.

    @property
    def in_capitals(self) -> bool:
        return self.word.isupper() and len(self.word) > 1


def _first_numbered(kinds: Iterable[Kind]) -> type[Numbered] | None:
    return next((kind for kind in kinds if issubclass(kind, Numbered)), None)


class Language:
    def __init__(self, kinds: Iterable[Kind]) -> None:
        self.kinds = {kind.verb: kind for kind in kinds}
        self._by_word: dict[str, tuple[Kind, ...]] = {verb.lower(): (kind,) for verb, kind in self.kinds.items()}
        for kind in self.kinds.values():
            for synonym in kind.synonyms:
                self._by_word[synonym] = (*self._by_word.get(synonym, ()), kind)
        self.verbs = Names(self.kinds, {word: kinds[0].verb for word, kinds in self._by_word.items()})
        self.numbered = _first_numbered(self.kinds.values())
        self.numbered_verbs = {
            word: first for word, kinds in self._by_word.items() if (first := _first_numbered(kinds))
        }
        # The verbs that may be picked out of a sentence, after "and" or a comma.
        self.joinable_verbs = {
            word for word, (kind, *_) in self._by_word.items() if not (kind.destroys or kind.everyday)
        }
        self._guessable = {
            verb.lower(): kind
            for verb, kind in self.kinds.items()
            if not (kind.destroys or kind.everyday or has_free_text(kind) or has_open_name(kind) or stands_alone(kind))
        }

    def opening(self, text: str) -> Opening | None:
        label = _LABEL.match(text) if self.numbered else None
        found = _VERB.match(text, label.end() if label else 0)
        if not found or not (kinds := self._by_word.get(word := found[1].lower())):
            return None
        rest, numbered = text[found.end() :], self.numbered_verbs.get(word)
        if label and (not numbered or rest.lstrip().startswith("/")):
            return None
        return Opening(found[1], kinds, rest, numbered, label[1] if label else "")

    def is_label(self, text: str) -> bool:
        return bool(self.numbered and _LABEL.fullmatch(text))

    def misspelt_opening(self, text: str, *, has_number: bool = False) -> Opening | None:
        """After a number any numbered verb may be meant, if it has the same letters: "3 frist", but not "1 ship"."""
        if not (found := _VERB.match(text)):
            return None
        word, verbs = found[1].lower(), self._guessable
        if has_number:
            verbs = verbs | {verb: kind for verb, kind in self.numbered_verbs.items() if set(verb) == set(word)}
        kinds = tuple({verbs[verb] for verb in close_to(word, verbs)})
        return Opening(found[1], kinds, text[found.end() :], _first_numbered(kinds)) if len(kinds) == 1 else None

    def restore(self, stored: Mapping[str, Any]) -> Order:
        """An order from the plain form that `msgspec.to_builtins` gave it."""
        return msgspec.convert(stored, self.kinds[stored["verb"]])


@cache
def language_of(kinds: tuple[Kind, ...]) -> Language:
    return Language(kinds)
