"""Finding where a list of names ends when it runs over several lines."""

import re
from collections.abc import Sequence
from itertools import pairwise

from orders.clauses import Clause
from orders.fields import Context, NameList
from orders.names import Names, Vocabulary
from orders.order import Kind, parts

_LEFT_OPEN = re.compile(r"(?:[,:&]|\b(?:and|then|else|or))$", re.I)
_SAMPLE = 20  # Enough entries to tell a list from prose.


class ListReader:
    def __init__(self, field: NameList, names: Names) -> None:
        self.field = field
        self.names = names

    @classmethod
    def of(cls, kind: Kind, vocabulary: Vocabulary) -> "ListReader | None":
        """The reader for a kind of order that is a verb and a list."""
        declared = parts(kind)
        if len(declared) == 1 and isinstance(field := declared[0].field, NameList):
            return cls(field, field.names(Context(vocabulary)))
        return None

    def _entries(self, text: str) -> list[str]:
        return self.field.entries(text, self.names)

    def _is_near(self, entry: str) -> bool:
        return bool(self.names.exact(entry) or self.names.candidates(entry))

    def is_list(self, text: str) -> bool:
        """Names and nothing else; or at least half names, and the rest short enough to be wrong ones and not prose."""
        entries = self._entries(text)[:_SAMPLE]
        wrong = [entry for entry in entries if not self._is_near(entry)]
        if not wrong:
            return bool(entries)
        exact = sum(bool(self.names.exact(entry)) for entry in entries)
        return "," in text and 2 * exact >= len(entries) and all(" " not in entry for entry in wrong)

    def is_only_names(self, text: str) -> bool:
        entries = self._entries(text)
        return bool(entries) and all(self.names.exact(entry) for entry in entries)

    def mentions_a_name(self, text: str) -> bool:
        return any(map(self._is_near, self._entries(text)[:_SAMPLE]))

    def opens(self, clause: Clause, following: Clause | None) -> bool:
        """Whether a clause with no verb may be the first of a list."""
        if "?" in clause.words or not (clause.bulleted or clause.alone):
            return False
        if clause.bulleted or self.is_only_names(clause.words):
            return True
        return self.is_list(clause.words) and ("," in clause.words or self._is_followed_by_names(clause, following))

    def _is_followed_by_names(self, clause: Clause, following: Clause | None) -> bool:
        return following is not None and following.line - clause.line <= 2 and self.is_only_names(following.words)

    def _splits_a_name(self, before: str, after: str) -> bool:
        if _LEFT_OPEN.search(before[-6:]):
            return False
        last, first = self._entries(before.rpartition(",")[2])[-1:], self._entries(after.partition(",")[0])[:1]
        joined = " ".join(last + first)
        return bool(last and first and (self.names.exact(joined) or (last[0].lower() == "the" and first)))

    def continues(self, before: Clause, words: str, clause: Clause, following: Clause | None) -> bool:
        """Whether `clause`, which has no verb, goes on with a list whose last piece is `words`, from `before`."""
        if not clause.words or "?" in clause.words or clause.typed.endswith(":"):
            return False
        gap = clause.line - before.line
        left_open = not words.strip() or bool(_LEFT_OPEN.search(words[-6:]))
        if clause.bulleted:
            same_style = gap <= 1 and before.bulleted and before.rank is None  # "- Ana" under numbers is a sign-off.
            return left_open or same_style or clause.rank is not None or self.is_list(clause.words)
        if gap <= 1 and (left_open or self._splits_a_name(words, clause.words) or self.is_list(clause.words)):
            return True
        if left_open and self.mentions_a_name(clause.words):
            return True
        # One name to a line, perhaps double-spaced. A stray word with more names below is an entry, and a wrong one.
        is_stray = len(clause.words.split()) <= 3 and self._is_followed_by_names(clause, following)
        return gap <= 2 and clause.alone and (self.is_only_names(clause.words) or is_stray)

    def join(self, first: str, run: Sequence[Clause]) -> str:
        """One comma-separated list from `first`, the words of the run's first clause, and the clauses after it."""
        pieces = [(run[0].rank, first), *((clause.rank, clause.words) for clause in run[1:])]
        pieces = [(rank, words) for rank, words in pieces if words.strip(" :")] or pieces
        if all(rank is not None for rank, _ in pieces):
            pieces.sort(key=lambda piece: piece[0] or 0)
        text = [pieces[0][1]]
        for (_, before), (_, after) in pairwise(pieces):
            text += [" " if self._splits_a_name(before, after) else ", ", after]
        return "".join(text)
