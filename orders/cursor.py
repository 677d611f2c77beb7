"""Moving through a text's clauses, and finding how far each order runs."""

import re

from orders import chat, numbered
from orders.clauses import Clause, cut_at_joints
from orders.fields import Phrase
from orders.lists import ListReader
from orders.misread import Misread
from orders.names import NO_NAMES
from orders.order import (
    Kind,
    Numbered,
    Timing,
    has_free_text,
    has_open_name,
    has_paragraphs,
    has_reference,
    parts,
    stands_alone,
)
from orders.trial import Trial

MOST_LINES = 40  # That an order may go on over, unless it is a list of names or a text.
IS = re.compile(r"^ (?:is|are)\b")
_FIGURE = re.compile(r"\d")
_COUNT = re.compile(r"(?:[-•*] )?(\d\d? )(?=\w)")


class Cursor:
    def __init__(self, clauses: list[Clause], trial: Trial) -> None:
        self.clauses = clauses
        self.trial = trial
        self.at = 0
        self.buried: str | None = None

    def peek(self, ahead: int = 0) -> Clause | None:
        return self.clauses[self.at + ahead] if self.at + ahead < len(self.clauses) else None

    def joined_orders(self, clause: Clause, kind: Kind) -> list[Clause]:
        """The orders in "move c6 and claim c7", if each makes sense and the clause as a whole does not."""
        pieces = cut_at_joints(clause, self.trial.language)
        if not pieces or not clause.verb or self.trial.exactly(kind, clause.verb.rest):
            return []
        return pieces if all(map(self._could_be_joined, pieces)) else []

    def _could_be_joined(self, piece: Clause) -> bool:
        if not piece.verb or "?" in piece.words:
            return False
        kind = self.trial.kind_meant(piece.verb)
        return not has_free_text(kind) and self.trial.fits(kind, piece.verb.rest)

    def rest_of_order(self, kind: Kind, first: Clause, words: str) -> tuple[list[Clause], str]:
        """Moves past the clauses that go on with `first`. Returns them all, and all their words."""
        following = self.peek()
        if following and issubclass(kind, Numbered):
            below = self.clauses[self.at : self.at + numbered.MOST_LINES]
            more, words = numbered.wrapped(kind, first, words, below, self.trial)
        elif not following or following.verb:
            return [first], words
        elif reader := ListReader.of(kind, self.trial.vocabulary):
            run = self.rest_of_list(reader, first, words)
            return run, reader.join(words, run)
        else:
            more, words = self._further_lines(kind, first, words)
        self.at += len(more)
        return [first, *more], words

    def rest_of_list(self, reader: ListReader, first: Clause, words: str) -> list[Clause]:
        run = [first]
        while (clause := self.peek()) and not clause.verb:
            if not reader.continues(run[-1], words, clause, self.peek(1)):
                break
            run.append(clause)
            words = clause.words
            self.at += 1
        return run

    def _further_lines(self, kind: Kind, first: Clause, words: str) -> tuple[list[Clause], str]:
        """An order goes on while its lines parse. One may be half of something that the next completes."""
        if stands_alone(kind):
            return [], words
        alone = self.trial.attempt(kind, words)
        whole = not isinstance(alone, Misread) and (not alone[1].guesses or has_open_name(kind))
        leads = tuple(word + mark for part in parts(kind) for word in part.field.after for mark in " :")
        run, taken, text = [first], 0, words
        for clause in self.clauses[self.at : self.at + MOST_LINES]:
            if clause.verb or not clause.words or clause.line - run[-1].line > 2 or len(run) > taken + 2:
                break
            if clause.words.lower().startswith(leads) or not (whole or run[1:]):
                text = f"{text} {_as_part(clause)}"
            elif self._is_another_item(kind, run, clause):
                text = f"{text.rstrip(',')}, {_as_part(clause)}"
            else:
                break
            run.append(clause)
            if self.trial.exactly(kind, text):
                taken, words = len(run) - 1, text
        return run[1 : taken + 1], words

    def _is_another_item(self, kind: Kind, run: list[Clause], clause: Clause) -> bool:
        """Whether a line is plainly more of an order that is whole without it, and not the writer's signature."""
        takes_any_words = has_open_name(kind) or any(isinstance(part.field, Phrase) for part in parts(kind))
        if takes_any_words or not _FIGURE.search(clause.words):
            return False
        if has_reference(kind):  # "RESULT B1 won", "I lost 2", "Bo lost 3"
            return True
        before, name = run[-1], clause.words.partition(" ")[0]
        if any(self.trial.vocabulary.get(noun, NO_NAMES).exact(name) for noun in ("person", "player")):
            return False
        is_in_a_block = before is not run[0] and before.bulleted == clause.bulleted
        if clause.line > before.line + 1:
            return is_in_a_block and clause.bulleted
        return is_in_a_block or before.words.endswith(",") or (clause.bulleted and before is run[0])

    def rest_of_text(self, kind: Kind, first: Clause, words: str, *, one_line: bool) -> tuple[list[Clause], str]:
        run, text = [first], [words]
        while (clause := self.peek()) and not (one_line and clause.opens):
            if self._ends_free_text(kind, run[-1], clause):
                break
            text.append("\n" * min(2, clause.line - run[-1].line) + clause.typed)
            run.append(clause)
            self.at += 1
        return run, "".join(text)

    def _ends_free_text(self, kind: Kind, before: Clause, clause: Clause) -> bool:
        verb = clause.verb
        if clause.line > before.line + 1 and not has_paragraphs(kind):
            return True
        if verb and clause.line > before.line and verb.in_capitals:
            return True
        if verb and has_reference(kind) and (clause.line > before.line or verb.in_capitals):
            following = self.trial.kind_meant(verb)  # "deny r7 too dear" and then "approve r8"
            if has_reference(following) and self.trial.exactly(following, verb.rest):
                return True
        is_a_boast = clause.intent and not clause.opens  # "Beware. I'll attack Towers!"
        if not is_a_boast and self._is_secret(clause):
            self.buried = self.buried or clause.typed.strip()
            return True
        return False

    def _is_secret(self, clause: Clause) -> bool:
        """Whether a clause is a secret order, or so near to one that publishing it would give one away."""
        verb, due = clause.verb or self.trial.language.misspelt_opening(clause.words), self.trial.due_list
        if "?" in clause.words or not verb:
            return bool(due and due.opens(clause, None) and due.is_list(clause.words))
        kind = self.trial.kind_meant(verb)
        if pieces := self.joined_orders(clause, kind):
            return any(map(self._is_secret, pieces))
        if not (kind.secret or kind.timing is Timing.SEALED) or chat.is_chat(clause, kind, verb, None):
            return False
        result = self.trial.attempt(kind, IS.sub("", verb.rest))
        return not isinstance(result, Misread) or (result.near and bool(ListReader.of(kind, self.trial.vocabulary)))


def _as_part(clause: Clause) -> str:
    """Inside an order, the "I" of "I lost 2" is no courtesy, and the 2 of "2 Scouts" is no bullet."""
    count = _COUNT.match(clause.typed.lstrip()) if clause.rank is not None else None
    return f"{count[1] if count else ''}{'I ' * clause.intent}{clause.words}"
