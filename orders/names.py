"""Matching what was typed against the names that it could mean."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from orders.misread import Misread
from orders.wording import excerpt, listing

LONGEST_NAME = 80
MOST_LISTED = 20
_ARTICLES = {"the", "a", "an"}
_SILENT = re.compile(r"['’‘`\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def words(name: str) -> list[str]:
    """The words of a name without case, accents, stops or a leading article."""
    found = _WORD.findall(_SILENT.sub("", unicodedata.normalize("NFKD", name.casefold())).replace("our", "or"))
    return found[1:] if len(found) > 1 and found[0] in _ARTICLES else found


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    return "".join(words(name))


def letters(name: str) -> str:
    """What is left of a name when spelling habits are set aside: two names are the same if these are."""
    return _letters(name[: 2 * LONGEST_NAME])


def close_to(key: str, keys: Iterable[str]) -> list[str]:
    """The keys that `key` may be a slip for. Short words and anything with a digit are never slips."""
    if len(key) < 4 or not key.isalpha():
        return []
    slips = 1 if len(key) < 8 else 2
    return [known for known in keys if OSA.distance(key, known, score_cutoff=slips) <= slips]


class Names:
    """The things of one sort (zones, players), each with any other names that it goes by."""

    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.names = tuple(names)
        self._spellings = {**(aliases or {}), **{name: name for name in self.names}}
        self._by_letters = {letters(spelling): name for spelling, name in self._spellings.items()}

    def exact(self, typed: str) -> str | None:
        return self._by_letters.get(letters(typed))

    def slips(self, typed: str) -> list[str]:
        return list(dict.fromkeys(self._by_letters[key] for key in close_to(letters(typed), self._by_letters)))

    def candidates(self, typed: str) -> list[str]:
        """The names of which `typed` is a part ("marsh") or a slip ("Marsh Kongs")."""
        part = set(words(typed))
        whole = [name for spelling, name in self._spellings.items() if part <= set(words(spelling))]
        return list(dict.fromkeys((whole if len(letters(typed)) > 2 else []) + self.slips(typed)))

    def guess(self, typed: str, noun: str) -> str:
        """The one name that is close to `typed`."""
        found = self.candidates(typed) if len(typed) <= LONGEST_NAME else []
        if len(found) > 1:
            raise Misread(f"“{typed}” could be {listing(found[:MOST_LISTED], 'or')}.", typed, found[0], near=True)
        if not found:
            raise self.unknown(typed, noun)
        return found[0]

    def unknown(self, typed: str, noun: str) -> Misread:
        reason = f"There is no {noun} called “{excerpt(typed, LONGEST_NAME)}”."
        if len(typed) > LONGEST_NAME:
            reason = f"A name may have at most {LONGEST_NAME} characters."
        if "not" not in words(typed[:LONGEST_NAME]) and (nearest := self._nearest(letters(typed))):
            return Misread(f"{reason} Did you mean {nearest}?", typed, nearest, near=True)
        if 0 < len(self.names) <= MOST_LISTED:
            reason += f" Choose from {listing(self.names, 'or')}."
        return Misread(reason, typed)

    def _nearest(self, key: str) -> str | None:
        inside = next((known for known in self._by_letters if len(known) > 3 and known in key), None)
        best = process.extractOne(key, list(self._by_letters), scorer=OSA.normalized_similarity, score_cutoff=0.6)
        return self._by_letters.get(inside or (best[0] if best else ""))


NO_NAMES = Names(())
Vocabulary = Mapping[str, Names]
