"""Reading a whole text: which clauses are orders, which are refused, and which are left unread."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from orders import chat, numbered
from orders.clauses import Clause, clauses
from orders.cursor import IS, Cursor
from orders.language import Language, Opening
from orders.misread import Incomplete, Misread
from orders.names import NO_NAMES, Vocabulary
from orders.order import Kind, Numbered, Order, Timing, has_free_text, has_reference, parts, stands_alone
from orders.reading import Entry, Expecting, Reading, Refusal
from orders.trial import Trial

_FUTURE = re.compile(r"\bwill\b|['’]ll\b|\bif\b", re.I)
_NOTHING_ASKED = Expecting()


def read(
    text: str,
    language: Language,
    vocabulary: Vocabulary,
    expecting: Expecting = _NOTHING_ASKED,
    on_file: Sequence[Order] = (),
) -> Reading:
    reader = _Reader(clauses(text, language), language, vocabulary, expecting)
    reading = reader.read()
    numbered.settle(reading, reader.numbered, vocabulary, on_file)
    return reading


def _typed(run: list[Clause]) -> str:
    return " ".join([clause.typed.strip() for clause in run]).rstrip(";")


class _Reader:
    def __init__(self, found: list[Clause], language: Language, vocabulary: Vocabulary, expecting: Expecting) -> None:
        self.language = language
        self.vocabulary = vocabulary
        self.expecting = expecting
        self.trial = Trial(language, vocabulary, expecting.due)
        self.cursor = Cursor(found, self.trial)
        self.reading = Reading()
        self.chat_above: Clause | None = None
        self.bare_lists: list[list[Clause]] = []
        self.numbered: list[numbered.Written] = []

    def read(self) -> Reading:
        while clause := self.cursor.peek():
            self.cursor.at += 1
            understood = (
                not clause.words
                or self._order(clause)
                or self._short_answer(clause)
                or self._misspelt_order(clause)
                or self._bare_list(clause)
                or self._bare_label(clause)
            )
            if not understood:
                self.reading.unread.append(_typed([clause]))
            self.chat_above = None if understood else clause
        self._settle_bare_lists()
        self.reading.buried = self.cursor.buried
        return self.reading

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
        result = self.trial.attempt(kind, words)
        if not isinstance(result, Misread):
            found = Entry(run[0].line, _typed(run), result[0], (*slips, *result[1].guesses))
        elif about := self._about_what_was_asked(kind, words):
            found = Refusal(run[0].line, _typed(run), kind, result.reason, str(about))
        elif opening and chat.was_chat(kind, opening, result):
            return False
        else:
            fix = (
                None if result.meant is None else self.trial.exactly(kind, words.replace(result.typed, result.meant, 1))
            )
            found = Refusal(run[0].line, _typed(run), kind, result.reason, str(fix) if fix else None)
        if issubclass(kind, Numbered):
            label = run[0].verb.label if run[0].verb else ""
            self.numbered.append(numbered.Written(kind, run[0].rank, label, found, run[0].by_turn))
        elif isinstance(found, Entry):
            self.reading.entries.append(found)
        else:
            self.reading.refusals.append(found)
        return True

    def _about_what_was_asked(self, kind: Kind, words: str) -> Order | None:
        """Asked about B1, "dispute I won" lacks only its number."""
        asked = self.language.opening(self.expecting.stem)
        return self.trial.exactly(kind, f"{asked.rest} {words}") if asked and has_reference(kind) else None

    def _order(self, clause: Clause) -> bool:
        if not (opening := clause.verb):
            return False
        if clause.intent:  # "My pick is Towers"
            opening = replace(opening, rest=IS.sub("", opening.rest))
        # With a number or a label it is no chat, and "2 pass" is about the second order alone.
        marked = opening.numbered if clause.rank is not None or clause.listed or opening.label else None
        kind = marked or self.trial.kind_meant(opening)
        if not marked and chat.is_chat(clause, kind, opening, self.chat_above):
            return False
        if has_free_text(kind):
            return self._free_text(clause, kind, opening)
        if "?" in clause.words:
            return kind.timing is Timing.QUERY and self._record([clause], kind, opening.rest.rstrip("?"), opening)
        start = self.cursor.at
        if pieces := self.cursor.joined_orders(clause, kind):
            self.cursor.clauses[start:start] = pieces
            return True
        run, words = self.cursor.rest_of_order(kind, clause, opening.rest)
        if self._record(run, kind, words, None if marked else opening):
            return True
        self.cursor.at = start
        return False

    def _free_text(self, first: Clause, kind: Kind, opening: Opening) -> bool:
        text = first.opening[len(opening.word) :].lstrip("*_`")
        if stands_alone(kind) and not opening.rest:
            return self._record([first], kind, "")
        head = self.trial.attempt(kind, text)
        if not opening.in_capitals and isinstance(head, Misread) and not isinstance(head, Incomplete):
            return self._record([first], kind, text, opening)  # "Tell me if it worked" takes no more lines.
        # A text that may be left out, as in "APPROVE R7", does not run on: what follows may be the writer's signature.
        one_line = not isinstance(head, Misread) and getattr(head[0], parts(kind)[-1].name) is None
        run, text = self.cursor.rest_of_text(kind, first, text, one_line=one_line)
        return self._record(run, kind, text, opening) or len(run) > 1

    def _short_answer(self, clause: Clause) -> bool:
        """Asked about B1, "won" is a result, and so is "B1 won"."""
        asked = self.language.opening(self.expecting.stem)
        if not asked or clause.doubted or _FUTURE.search(clause.typed):
            return False
        kind, answer = asked.kinds[0], clause.words
        if has_reference(kind) and not has_free_text(kind):
            answer = re.sub(rf"(?i)^(?:battle )?{re.escape(asked.rest.strip())}\b", "", answer)
        words = f"{asked.rest} {'I ' * clause.intent}{answer}"
        if not self.trial.exactly(kind, words):
            return False
        run, words = ([clause], words) if has_free_text(kind) else self.cursor.rest_of_order(kind, clause, words)
        return self._record(run, kind, words)

    def _misspelt_order(self, clause: Clause) -> bool:
        """A slip in the verb is forgiven only when the rest of its line is exact."""
        if clause.verb or "?" in clause.words:
            return False
        opening = self.language.misspelt_opening(clause.words, has_number=clause.rank is not None)
        if not opening or not self.trial.exactly(kind := opening.kinds[0], opening.rest):
            return False
        run, words = self.cursor.rest_of_order(kind, clause, opening.rest)
        return self._record(run, kind, words, slips=((opening.word, kind.verb),))

    def _bare_list(self, clause: Clause) -> bool:
        if not (due := self.trial.due_list) or not due.opens(clause, self.cursor.peek()):
            return False
        run = self.cursor.rest_of_list(due, clause, clause.words)
        is_chat = chat.is_chat_list(clause, self.chat_above, self.vocabulary.get("person", NO_NAMES))
        if is_chat or not any(due.mentions_a_name(each.words) for each in run):
            self.reading.unread += [_typed([each]) for each in run]
        else:
            self.bare_lists.append(run)
        return True

    def _bare_label(self, clause: Clause) -> bool:
        """A label alone, as in "1 move/tax", belongs to the order on the next line, or else is refused."""
        label = clause.words.strip("()[]: ")
        kind = self.language.numbered
        if not (kind and self.language.is_label(clause.words) and self.vocabulary[kind.noun].exact(label)):
            return False
        below = self.cursor.peek()
        opening = below.verb if below and below.rank is None else None
        if below and opening and opening.numbered and not opening.label:
            below.rank, below.verb = clause.rank, replace(opening, label=label)
        else:
            reason = f"Say what the {kind.noun} is to do, after its name."
            refusal = Refusal(clause.line, _typed([clause]), kind, reason)
            self.numbered.append(numbered.Written(kind, clause.rank, label, refusal))
        return True

    def _settle_bare_lists(self) -> None:
        """A list with no verb is the order that is due, unless that order was also written out or lists compete."""
        if not (due := self.trial.due_list) or not self.bare_lists:
            return
        kind, reading = self.expecting.due[0], self.reading
        kinds = [type(entry.order) for entry in reading.entries] + [refusal.kind for refusal in reading.refusals]
        if len(self.bare_lists) > 1 or kind in kinds:
            reading.unread += [_typed([clause]) for run in self.bare_lists for clause in run]
        else:
            (run,) = self.bare_lists
            self._record(run, kind, due.join(run[0].words, run))
            reading.entries.sort(key=lambda entry: entry.line)
