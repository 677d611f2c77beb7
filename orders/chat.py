"""Telling an order from chat that begins with the same word. A verb in capitals is always meant."""

import re

from orders.clauses import DOUBT, Clause
from orders.language import Opening
from orders.misread import Misread
from orders.names import Names
from orders.order import Kind, has_free_text, has_open_name, has_reference, parts, stands_alone

_UNFINISHED = re.compile(
    r"\b(?:to|i|we|he|she|they|you|not|\w+n['’]t|will|would|should|could|might|can|if|never)$", re.I
)
_SENTENCE_WORDS = re.compile(r"^,|\b(?:is|are|was|to|for|on|me|you|it|who|looks|sounds)\b")
_OTHERS = re.compile(r"\b(?:he|she|they|his|her|their|worried|last time)\b", re.I)
_HEDGE = re.compile(r"\?|\b(?:if|unless|when|once|after|later|tomorrow|but|except|maybe)\b", re.I)
_AUXILIARY = re.compile(r"(?:is|was|would|will|could|should|might|seems|sounds|does)(?:n['’]t)?", re.I)
_CHATTY = 3  # An unknown "name" of this many words is the rest of a sentence.


def is_chat(clause: Clause, kind: Kind, opening: Opening, above: Clause | None) -> bool:
    """Judges by the words around the verb. `above` is the clause before, if that was chat."""
    if opening.in_capitals:
        return False
    if above and above.line == clause.line - 1 and clause.typed[:1].islower() and _UNFINISHED.search(above.typed[-12:]):
        return True  # "Should I / pick Towers"
    if has_free_text(kind):  # "Say, that was close", "I say we fight", "Pause for thought"
        return (
            opening.rest.startswith(",")
            or (kind.everyday and clause.intent)
            or (stands_alone(kind) and bool(opening.rest))
            or (kind.staff and _is_the_subject(kind, opening))
            or (kind.destroys and bool(_HEDGE.search(clause.typed)))  # "Approve R7 if he pays"
        )
    if has_open_name(kind):  # "Faction chat is on Discord"
        return bool(_SENTENCE_WORDS.search(opening.rest))
    if stands_alone(kind) and kind.destroys:  # "Clear, thanks", "I will resolve"
        return (
            not clause.alone
            or clause.intent
            or bool(re.search(r"(?i)thank|thx|cheers|\bta\b|^ok|clear now", clause.typed))
        )
    if stands_alone(kind):  # "Wait. Who has Towers?", "Yeah. No."
        return not clause.alone and (kind.everyday or clause.doubted)
    return False


def _is_the_subject(kind: Kind, opening: Opening) -> bool:
    """ "Undo is not what I meant", "Autopilot Bo would be best": a sentence about the order, and not its reason."""
    words = opening.rest.split()[: 1 + sum(part.required for part in parts(kind)[:-1])]
    return not has_reference(kind) and any(map(_AUXILIARY.fullmatch, words))


def was_chat(kind: Kind, opening: Opening, misread: Misread) -> bool:
    """Judges words that could not be read as an order: are they to be refused, or only left unread?"""
    if not parts(kind):
        return True
    if opening.in_capitals or (misread.near and not kind.everyday):
        return False
    return kind.everyday or opening.word.upper() != kind.verb or len(misread.typed.split()) >= _CHATTY


def is_chat_list(first: Clause, above: Clause | None, people: Names) -> bool:
    """Whether the line above makes a list with no verb something else than the writer's own choice."""
    if above is None or not (above.line == first.line - 1 or above.typed.endswith(":")):
        return False
    about_others = _OTHERS.search(above.words) or people.exact(above.words.partition(" will ")[0])
    # With no bullets to say where it starts, the line above may be the list's own first entry, misspelt.
    runs_on = not first.bulleted and above.typed[-1] not in ":,.!"
    return bool(DOUBT.search(above.typed) or about_others or runs_on)
