"""Reading a whole text: which clauses are orders, how far each runs, and which are only chat."""

import re

from orders.clauses import Clause, clauses
from orders.fields import Context
from orders.grammar import parse
from orders.language import Language, Opening
from orders.lists import ListReader
from orders.misread import Incomplete, Misread
from orders.names import Vocabulary
from orders.order import Kind, Order, Timing, has_free_text, parts, stands_alone
from orders.reading import Entry, Expecting, Reading, Refusal

_NEGATIVE = re.compile(r"\b(?:not|no|never|avoid|dont)\b|n['’]t\b|\?", re.I)
_CHATTY = 3  # An unknown "name" of this many words is the rest of a sentence.


def read(text: str, language: Language, vocabulary: Vocabulary, expecting: Expecting | None = None) -> Reading:
    return _Reader(clauses(text), language, vocabulary, expecting or Expecting()).read()


def _typed(run: list[Clause]) -> str:
    return " ".join(clause.typed.strip() for clause in run).rstrip(";")


class _Reader:
    def __init__(self, found: list[Clause], language: Language, vocabulary: Vocabulary, expecting: Expecting) -> None:
        self.clauses = found
        self.at = 0
        self.language = language
        self.vocabulary = vocabulary
        self.expecting = expecting
        self.reading = Reading()
        self.bare_lists: list[list[Clause]] = []
        self.due_list = ListReader.of(expecting.due[0], vocabulary) if len(expecting.due) == 1 else None

    def read(self) -> Reading:
        while clause := self._peek():
            self.at += 1
            if not self._read_order(clause):
                self._read_verbless(clause)
        self._read_bare_list()
        return self.reading

    def _peek(self) -> Clause | None:
        return self.clauses[self.at] if self.at < len(self.clauses) else None

    def _attempt(self, kind: Kind, words: str) -> tuple[Order, Context] | Misread:
        context = Context(self.vocabulary)
        try:
            return parse(kind, words, context), context
        except Misread as misread:
            return misread

    def _exactly(self, kind: Kind, words: str) -> Order | None:
        result = self._attempt(kind, words)
        return None if isinstance(result, Misread) or result[1].guesses else result[0]

    def _record(self, run: list[Clause], kind: Kind, words: str, opening: Opening | None = None) -> bool:
        """Enters or refuses an order. False if it turns out to be chat."""
        result = self._attempt(kind, words)
        if not isinstance(result, Misread):
            self.reading.entries.append(Entry(run[0].line, _typed(run), result[0], tuple(result[1].guesses)))
            return True
        if opening and self._is_chat(kind, opening, result):
            return False
        fix = None
        if result.meant is not None:
            fix = str(self._exactly(kind, words.replace(result.typed, result.meant, 1)) or "") or None
        self.reading.refusals.append(Refusal(run[0].line, _typed(run), kind, result.reason, fix))
        return True

    def _is_chat(self, kind: Kind, opening: Opening, misread: Misread) -> bool:
        if not parts(kind):
            return True
        if opening.in_capitals or (misread.near and not kind.everyday):
            return False
        return kind.everyday or opening.word.upper() != kind.verb or len(misread.typed.split()) >= _CHATTY

    def _kind_meant(self, opening: Opening) -> Kind:
        """Of the kinds that share a verb, the first that the words fit, trying those that are due first."""
        if len(opening.kinds) == 1:
            return opening.kinds[0]
        kinds = sorted(opening.kinds, key=lambda kind: kind not in self.expecting.due)
        return next((kind for kind in kinds if not isinstance(self._attempt(kind, opening.rest), Misread)), kinds[0])

    def _read_order(self, clause: Clause) -> bool:
        if not (opening := self.language.opening(clause.words)):
            return False
        kind = self._kind_meant(opening)
        if has_free_text(kind):
            return self._read_free_text(clause, kind, opening)
        if "?" in clause.words:
            return kind.timing is Timing.QUERY and self._record([clause], kind, opening.rest.rstrip("?"), opening)
        if stands_alone(kind) and not opening.in_capitals and not self._is_meant_alone(clause, kind):
            return False
        start = self.at
        if reader := ListReader.of(kind, self.vocabulary):
            run = self._rest_of_list(reader, clause, opening.rest)
            words = reader.join(opening.rest, run)
        else:
            run, words = self._rest_of_wrapped_line(kind, clause, opening.rest)
        if self._record(run, kind, words, opening):
            return True
        self.at = start
        return False

    def _is_meant_alone(self, clause: Clause, kind: Kind) -> bool:
        """One word is easily chat: "Wait. Who has Towers?", "Clear, thanks"."""
        if kind.destroys and re.search(r"thank|thx|cheers|\bta\b|\bnow\b|^ok", clause.typed, re.I):
            return False
        return (clause.opens and clause.closes) or not (kind.destroys or kind.everyday)

    def _rest_of_list(self, reader: ListReader, first: Clause, words: str) -> list[Clause]:
        run = [first]
        while (clause := self._peek()) and not self.language.opening(clause.words):
            if not reader.continues(run[-1], words, clause):
                break
            run.append(clause)
            words = clause.words
            self.at += 1
        return run

    def _rest_of_wrapped_line(self, kind: Kind, first: Clause, words: str) -> tuple[list[Clause], str]:
        clause = self._peek()
        if parts(kind) and clause and clause.words and clause.line - first.line <= 1:
            joined = f"{words} {clause.words}"
            if not self.language.opening(clause.words) and self._exactly(kind, joined):
                self.at += 1
                return [first, clause], joined
        return [first], words

    def _read_free_text(self, first: Clause, kind: Kind, opening: Opening) -> bool:
        text = [first.opening[len(opening.word) :].lstrip("*_`")]
        if not opening.in_capitals:
            head = self._attempt(kind, text[0])
            makes_sense = not isinstance(head, Misread) or isinstance(head, Incomplete)
            if text[0].startswith(",") or (stands_alone(kind) and opening.rest):
                return False
            if not makes_sense:
                return self._record([first], kind, text[0], opening)
        run = [first]
        if stands_alone(kind) and not opening.rest:
            return self._record(run, kind, "")
        while (clause := self._peek()) and not self._ends_free_text(run[-1], clause):
            text.append(clause.typed if clause.line == run[-1].line else f"\n{clause.typed}")
            run.append(clause)
            self.at += 1
        return self._record(run, kind, "".join(text), opening)

    def _ends_free_text(self, before: Clause, clause: Clause) -> bool:
        opening = self.language.opening(clause.words)
        in_capitals = opening is not None and opening.in_capitals
        if clause.line > before.line + 1 or (clause.line > before.line and in_capitals):
            return True
        if (clause.opens or in_capitals) and self._is_secret(clause, opening):
            self.reading.buried = self.reading.buried or clause.typed.strip()
            return True
        return False

    def _is_secret(self, clause: Clause, opening: Opening | None) -> bool:
        """Whether a clause is a secret order, or so near to one that publishing it would give one away."""
        opening = opening or self.language.misspelt_opening(clause.words)
        if not opening:
            return self._opens_bare_list(clause) and bool(self.due_list and self.due_list.is_list(clause.words))
        kind = self._kind_meant(opening)
        if "?" in clause.words or not (kind.secret or kind.timing is Timing.SEALED):
            return False
        result = self._attempt(kind, opening.rest)
        return not isinstance(result, Misread) or (result.near and bool(ListReader.of(kind, self.vocabulary)))

    def _read_verbless(self, clause: Clause) -> None:
        if self._read_answer(clause) or self._read_misspelt(clause):
            return
        if self.due_list and self._opens_bare_list(clause) and not self._under_a_denial():
            self.bare_lists.append(self._rest_of_list(self.due_list, clause, clause.words))
        elif clause.words:
            self.reading.unread.append(_typed([clause]))

    def _read_answer(self, clause: Clause) -> bool:
        asked = self.language.opening(self.expecting.stem)
        if not asked or not clause.words or "?" in clause.words:
            return False
        order = self._exactly(asked.kinds[0], f"{asked.rest} {_typed([clause])}")
        order = order or self._exactly(asked.kinds[0], f"{asked.rest} {clause.words}")
        if order:
            self.reading.entries.append(Entry(clause.line, _typed([clause]), order))
        return order is not None

    def _read_misspelt(self, clause: Clause) -> bool:
        """A slip in the verb is forgiven only when all the rest is exact."""
        opening = self.language.misspelt_opening(clause.words)
        if not opening or "?" in clause.words or not self._exactly(kind := opening.kinds[0], opening.rest):
            return False
        if any(getattr(part.field, "open", False) for part in parts(kind)):
            return False
        reader = ListReader.of(kind, self.vocabulary)
        run = self._rest_of_list(reader, clause, opening.rest) if reader else [clause]
        read_before = len(self.reading.entries)
        self._record(run, kind, reader.join(opening.rest, run) if reader else opening.rest)
        for entry in self.reading.entries[read_before:]:
            guesses = ((opening.word, kind.verb), *entry.guesses)
            self.reading.entries[-1] = Entry(entry.line, entry.typed, entry.order, guesses)
        return True

    def _opens_bare_list(self, clause: Clause) -> bool:
        if not self.due_list or not clause.words or "?" in clause.words:
            return False
        return clause.bulleted or (clause.opens and clause.closes and self.due_list.is_only_names(clause.words))

    def _under_a_denial(self) -> bool:
        """Whether the line above is something like "Zones I don't want:"."""
        above = self.clauses[self.at - 2] if self.at > 1 else None
        if above and above.typed.endswith(":") and _NEGATIVE.search(above.typed):
            assert self.due_list
            clause = self.clauses[self.at - 1]
            self.reading.unread += [
                _typed([each]) for each in self._rest_of_list(self.due_list, clause, clause.words)[1:]
            ]
            return True
        return False

    def _read_bare_list(self) -> None:
        """A list with no verb is the order that is due, unless that order was also written out or lists compete."""
        if not (reader := self.due_list) or not self.bare_lists:
            return
        kind = self.expecting.due[0]
        written_out = any(type(entry.order) is kind for entry in self.reading.entries) or any(
            refusal.kind is kind for refusal in self.reading.refusals
        )
        lists = [run for run in self.bare_lists if any(reader.mentions_a_name(clause.words) for clause in run)]
        for run in self.bare_lists:
            if len(lists) == 1 and run is lists[0] and not written_out:
                self._record(run, kind, reader.join(run[0].words, run))
                self.reading.entries.sort(key=lambda entry: entry.line)
            else:
                self.reading.unread += [_typed([clause]) for clause in run]
