"""Reading a whole text: which clauses are orders, and how far each runs."""

import re
from collections.abc import Sequence
from functools import partial

from orders import chat, numbered
from orders.clauses import Clause, clauses
from orders.fields import Context
from orders.grammar import parse
from orders.language import Language, Opening
from orders.lists import ListReader
from orders.misread import Incomplete, Misread
from orders.names import NO_NAMES, Vocabulary
from orders.order import (
    Kind,
    Numbered,
    Order,
    Timing,
    has_free_text,
    has_open_name,
    has_paragraphs,
    has_reference,
    parts,
    stands_alone,
)
from orders.reading import Entry, Expecting, Reading, Refusal

_IS = re.compile(r"^ (?:is|are)\b")
_FUTURE = re.compile(r"\bwill\b|['’]ll\b|\bif\b", re.I)


def read(
    text: str,
    language: Language,
    vocabulary: Vocabulary,
    expecting: Expecting | None = None,
    on_file: Sequence[Order] = (),
) -> Reading:
    reader = _Reader(clauses(text, language), language, vocabulary, expecting or Expecting())
    reading = reader.read()
    numbered.settle(reading, reader.numbered, vocabulary, on_file)
    return reading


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
        self.chat_above: Clause | None = None
        self.bare_lists: list[list[Clause]] = []
        self.numbered: list[numbered.Written] = []
        self.due_list = ListReader.of(expecting.due[0], vocabulary) if len(expecting.due) == 1 else None

    def read(self) -> Reading:
        while clause := self._peek():
            self.at += 1
            understood = not clause.words or any(
                attempt(clause)
                for attempt in (
                    self._order,
                    self._short_answer,
                    self._misspelt_order,
                    self._bare_list,
                    self._bare_label,
                )
            )
            if not understood:
                self.reading.unread.append(_typed([clause]))
            self.chat_above = None if understood else clause
        self._settle_bare_lists()
        return self.reading

    def _peek(self, ahead: int = 0) -> Clause | None:
        return self.clauses[self.at + ahead] if self.at + ahead < len(self.clauses) else None

    def _attempt(self, kind: Kind, words: str) -> tuple[Order, Context] | Misread:
        context = Context(self.vocabulary)
        try:
            return parse(kind, words, context), context
        except Misread as misread:
            return misread

    def _exactly(self, kind: Kind, words: str) -> Order | None:
        result = self._attempt(kind, words)
        return None if isinstance(result, Misread) or result[1].guesses else result[0]

    def _record(
        self,
        run: list[Clause],
        kind: Kind,
        words: str,
        opening: Opening | None = None,
        slips: tuple[tuple[str, str], ...] = (),
    ) -> bool:
        """Enters or refuses an order. False if it turns out to be chat."""
        found: Entry | Refusal
        result = self._attempt(kind, words)
        if not isinstance(result, Misread):
            found = Entry(run[0].line, _typed(run), result[0], (*slips, *result[1].guesses))
        elif opening and chat.was_chat(kind, opening, result):
            return False
        else:
            fix = None if result.meant is None else self._exactly(kind, words.replace(result.typed, result.meant, 1))
            found = Refusal(run[0].line, _typed(run), kind, result.reason, str(fix) if fix else None)
        if issubclass(kind, Numbered):
            verb = self.language.opening(run[0].words)
            self.numbered.append(numbered.Written(kind, run[0].rank, verb.label if verb else "", found))
        elif isinstance(found, Entry):
            self.reading.entries.append(found)
        else:
            self.reading.refusals.append(found)
        return True

    def _kind_meant(self, opening: Opening) -> Kind:
        """Of the kinds that share a verb, the first that the words fit, trying those that are due first."""
        if len(opening.kinds) == 1:
            return opening.kinds[0]
        kinds = sorted(opening.kinds, key=lambda kind: (kind not in self.expecting.due, kind.staff))
        return next((kind for kind in kinds if not isinstance(self._attempt(kind, opening.rest), Misread)), kinds[0])

    def _order(self, clause: Clause) -> bool:
        if not (opening := self.language.opening(clause.words)):
            return False
        if clause.intent:  # "My pick is Towers"
            opening = opening._replace(rest=_IS.sub("", opening.rest))
        # With a number or a label it is no chat, and "2 pass" is about the second order alone.
        marked = opening.numbered if clause.rank is not None or clause.listed or opening.label else None
        kind = marked or self._kind_meant(opening)
        if not marked and chat.is_chat(clause, kind, opening, self.chat_above):
            return False
        if has_free_text(kind):
            return self._free_text(clause, kind, opening)
        if "?" in clause.words:
            return kind.timing is Timing.QUERY and self._record([clause], kind, opening.rest.rstrip("?"), opening)
        start = self.at
        run, words = self._rest_of_order(kind, clause, opening.rest)
        if self._record(run, kind, words, None if marked else opening):
            return True
        self.at = start
        return False

    def _rest_of_order(self, kind: Kind, first: Clause, words: str) -> tuple[list[Clause], str]:
        if reader := ListReader.of(kind, self.vocabulary):
            run = self._rest_of_list(reader, first, words)
            return run, reader.join(words, run)
        if issubclass(kind, Numbered):
            below = self.clauses[self.at : self.at + numbered.MOST_LINES]
            more, words = numbered.wrapped(kind, first, words, below, self.language, partial(self._attempt, kind))
            self.at += len(more)
            return [first, *more], words
        clause = self._peek()
        if not clause or stands_alone(kind) or clause.line - first.line > 2 or self.language.opening(clause.words):
            return [first], words
        # A line that is whole goes on only with a word such as "else": what follows may be the writer's signature.
        leads = tuple(word + mark for part in parts(kind) for word in part.field.after for mark in " :")
        leads_on = clause.words.lower().startswith(leads)
        alone = self._attempt(kind, words)
        whole = not isinstance(alone, Misread) and (not alone[1].guesses or has_open_name(kind))
        if (leads_on or not whole) and self._exactly(kind, joined := f"{words} {clause.words}"):
            self.at += 1
            return [first, clause], joined
        return [first], words

    def _rest_of_list(self, reader: ListReader, first: Clause, words: str) -> list[Clause]:
        run = [first]
        while (clause := self._peek()) and not self.language.opening(clause.words):
            if not reader.continues(run[-1], words, clause, self._peek(1)):
                break
            run.append(clause)
            words = clause.words
            self.at += 1
        return run

    def _free_text(self, first: Clause, kind: Kind, opening: Opening) -> bool:
        run, text = [first], [first.opening[len(opening.word) :].lstrip("*_`")]
        if stands_alone(kind) and not opening.rest:
            return self._record(run, kind, "")
        head = self._attempt(kind, text[0])
        if not opening.in_capitals and isinstance(head, Misread) and not isinstance(head, Incomplete):
            return self._record(run, kind, text[0], opening)  # "Tell me if it worked" takes no more lines.
        # A text that may be left out, as in "APPROVE R7", does not run on: what follows may be the writer's signature.
        one_line = not isinstance(head, Misread) and getattr(head[0], parts(kind)[-1].name) is None
        start = self.at
        while (clause := self._peek()) and not (one_line and clause.opens):
            if self._ends_free_text(kind, run[-1], clause):
                break
            text.append("\n" * min(2, clause.line - run[-1].line) + clause.typed)
            run.append(clause)
            self.at += 1
        return self._record(run, kind, "".join(text), opening) or self.at > start

    def _ends_free_text(self, kind: Kind, before: Clause, clause: Clause) -> bool:
        opening = self.language.opening(clause.words)
        if clause.line > before.line + 1 and not has_paragraphs(kind):
            return True
        if opening and clause.line > before.line and opening.in_capitals:
            return True
        if opening and has_reference(kind) and (clause.line > before.line or opening.in_capitals):
            following = self._kind_meant(opening)  # "deny r7 too dear" and then "approve r8"
            if has_reference(following) and self._exactly(following, opening.rest):
                return True
        is_a_boast = clause.intent and not clause.opens  # "Beware. I'll attack Towers!"
        if not is_a_boast and self._is_secret(clause, opening):
            self.reading.buried = self.reading.buried or clause.typed.strip()
            return True
        return False

    def _is_secret(self, clause: Clause, opening: Opening | None) -> bool:
        """Whether a clause is a secret order, or so near to one that publishing it would give one away."""
        opening = opening or self.language.misspelt_opening(clause.words)
        if "?" in clause.words or not opening:
            return bool(self.due_list and self.due_list.opens(clause, None) and self.due_list.is_list(clause.words))
        kind = self._kind_meant(opening)
        if not (kind.secret or kind.timing is Timing.SEALED) or chat.is_chat(clause, kind, opening, None):
            return False
        result = self._attempt(kind, _IS.sub("", opening.rest))
        return not isinstance(result, Misread) or (result.near and bool(ListReader.of(kind, self.vocabulary)))

    def _short_answer(self, clause: Clause) -> bool:
        asked = self.language.opening(self.expecting.stem)
        if not asked or clause.doubted or _FUTURE.search(clause.typed):
            return False
        order = self._exactly(asked.kinds[0], f"{asked.rest} {'I ' * clause.intent}{clause.words}")
        if order:
            self.reading.entries.append(Entry(clause.line, _typed([clause]), order))
        return order is not None

    def _misspelt_order(self, clause: Clause) -> bool:
        """A slip in the verb is forgiven only when the rest of its line is exact."""
        opening = None if self.language.opening(clause.words) else self.language.misspelt_opening(clause.words)
        if not opening or "?" in clause.words or not self._exactly(kind := opening.kinds[0], opening.rest):
            return False
        run, words = self._rest_of_order(kind, clause, opening.rest)
        return self._record(run, kind, words, slips=((opening.word, kind.verb),))

    def _bare_list(self, clause: Clause) -> bool:
        if not self.due_list or not self.due_list.opens(clause, self._peek()):
            return False
        run = self._rest_of_list(self.due_list, clause, clause.words)
        is_chat = chat.is_chat_list(clause, self.chat_above, self.vocabulary.get("person", NO_NAMES))
        if is_chat or not any(self.due_list.mentions_a_name(each.words) for each in run):
            self.reading.unread += [_typed([each]) for each in run]
        else:
            self.bare_lists.append(run)
        return True

    def _bare_label(self, clause: Clause) -> bool:
        """A label alone, as in "1 move/tax", belongs to the order on the next line, or else is refused."""
        label = clause.words.strip("()[]: ")
        kind = next((kind for kind in self.language.kinds.values() if issubclass(kind, Numbered)), None)
        if not (kind and self.language.is_label(clause.words) and self.vocabulary[kind.noun].exact(label)):
            return False
        below = self._peek()
        opening = self.language.opening(below.words) if below and below.rank is None else None
        if below and opening and opening.numbered and not opening.label:
            below.rank, below.words = clause.rank, f"{label}: {below.words}"
        else:
            reason = f"Say what the {kind.noun} is to do, after its name."
            refusal = Refusal(clause.line, _typed([clause]), kind, reason)
            self.numbered.append(numbered.Written(kind, clause.rank, label, refusal))
        return True

    def _settle_bare_lists(self) -> None:
        """A list with no verb is the order that is due, unless that order was also written out or lists compete."""
        if not self.due_list or not self.bare_lists:
            return
        kind, reading = self.expecting.due[0], self.reading
        kinds = [type(entry.order) for entry in reading.entries] + [refusal.kind for refusal in reading.refusals]
        if len(self.bare_lists) > 1 or kind in kinds:
            reading.unread += [_typed([clause]) for run in self.bare_lists for clause in run]
        else:
            (run,) = self.bare_lists
            self._record(run, kind, self.due_list.join(run[0].words, run))
            reading.entries.sort(key=lambda entry: entry.line)
