"""Trying words as an order, to learn what they would mean before anything is entered."""

from orders.fields import Context
from orders.grammar import parse
from orders.language import Language, Opening
from orders.lists import ListReader
from orders.misread import Misread
from orders.names import Vocabulary
from orders.order import Kind, Order


class Trial:
    def __init__(self, language: Language, vocabulary: Vocabulary, due: tuple[Kind, ...]) -> None:
        self.language = language
        self.vocabulary = vocabulary
        self.due = due
        self.due_list = ListReader.of(due[0], vocabulary) if len(due) == 1 else None

    def attempt(self, kind: Kind, words: str) -> tuple[Order, Context] | Misread:
        context = Context(self.vocabulary)
        try:
            return parse(kind, words, context), context
        except Misread as misread:
            return misread

    def exactly(self, kind: Kind, words: str) -> Order | None:
        result = self.attempt(kind, words)
        return None if isinstance(result, Misread) or result[1].guesses else result[0]

    def fits(self, kind: Kind, words: str) -> bool:
        return not isinstance(self.attempt(kind, words), Misread)

    def kind_meant(self, verb: Opening) -> Kind:
        """Of the kinds that share a verb, the first that the words fit, trying those that are due first."""
        if len(verb.kinds) == 1:
            return verb.kinds[0]
        kinds = sorted(verb.kinds, key=lambda kind: (kind not in self.due, kind.staff))
        return next((kind for kind in kinds if self.fits(kind, verb.rest)), kinds[0])
