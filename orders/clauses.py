"""Cutting typed text into clauses, and setting aside the bullets, emphasis and courtesies around each."""

import re
from dataclasses import dataclass
from functools import cache

from orders.language import Language, Opening
from orders.order import stands_alone

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
)
_PART = re.compile(r"[^;]*;|[^;]+")
_SENTENCE_END = re.compile(r"(?<=[.!?] )(?<!\b\d\. )(?<!\b\d\d\. )(?<!\b[A-Z]\. )(?<!\bvs\. )")
_CAPITALS = re.compile(r"(?<= )[A-Z]{3,}(?=:? \S)")
_BULLET = re.compile(
    # A number with no stop is no bullet when another follows: "7 4 10" and "7 then 4" are lists.
    r"(?:[-•*] )?(?!\d+ (?i:(?:and|then|else|or) )*\d)"
    r"(?i:card |action )?[#(]?(\d{1,2})(?:st|nd|rd|th)?(?i: card)?(?: ?[.):-] ?| (?=[\w*(\[]))"
    r"|[-•·◦▪●‣–—+] ?|[*o] |#+ "
)
_ORDINALS = ("first", "second", "third")
_ORDINAL = re.compile(r"(first(?!,)|second|third)(?: card)?[,:]? ", re.I)
_STEP = re.compile(r"(move|turn|order) #?(\d\d?) ?[.):–—-] ?", re.I)
_JOINT = re.compile(r"(?:,| and| then){1,3} (?=([^\W\d_]+))", re.I)
_HEADED = re.compile(r"(\w+) ?: ?$")
_ELSE = re.compile(r"\b(?:else|otherwise|or)[,:]? ?$", re.I)
_EMPHASIS = ' *_`"“”'
_GREETING = r"(?:hi|hello|hey|morning|evening)(?: \w+)? ?[,–—-]|(?:hi|hello|hey)(?: there| all| everyone)?"
_HEADING = r"(?:here(?:['’]s| is| are) )?(?:my )?(?:orders?|go|turn|move)(?: for [\w ]{1,30})? ?:"
_INTENT = (
    r"(?:i|we)(?:['’]?ll| will| shall|['’]?d like to| would like to| want to| wanna|(?:['’]m| am)(?: going to)?)?"
    r"|can i|let['’]?s|(?:here(?:['’]s| is| are) )?my"
)
_BEFORE = re.compile(
    rf"(?:(?:{_GREETING}|{_HEADING}|(?P<intent>{_INTENT})|please|pls|plz|ok|okay|so|and|also|then|now|actually|sorry"
    r"|oops|thanks|(?:for )?this (?:turn|round))(?:,? |,|$)){1,6}",
    re.I,
)
_AFTER = re.compile(
    r"(?:(?:^|[ ,.!(–—-]{1,4})(?:please|pls|plz|(?:thanks|cheers),? \w+|thanks"
    r"|thank you|thx|cheers|ta|now|instead|in that order|go ahead"
    r"|(?:that|it|they)(?:['’]s|['’]re| is| was| are) (?:me|mine|right|correct)"
    r"|(?:for )?this (?:turn|round|time))\b\)?){1,3}$",
    re.I,
)
_TRAILING = re.compile(r"(?:[:;]-?[()DP]|[.!;*_`\"“” \u2600-\u27bf\ufe0f\U0001f300-\U0001faff])+$")
_JOINER = re.compile(r"(?:,? (?:and then|and|then)|,) $")
_TAIL = 60  # Endings are looked for only this far back, so that a long line costs no more than a short one.
DOUBT = re.compile(r"\b(?:not|no|never|avoid|dont|wrong|but)\b|n['’]t\b|\?", re.I)


@dataclass(slots=True)
class Clause:
    line: int
    typed: str  # Joined again, a line's clauses give the line.
    bulleted: bool
    rank: int | None
    intent: bool  # It began "I'll", "my" or the like.
    opening: str  # From the first word that may be a verb.
    words: str  # The same, without what trails.
    verb: Opening | None
    by_turn: bool  # Its rank was written as "Turn 2:", which may be the number of the round instead.
    opens: bool = False  # It opens its line, or follows a semicolon.
    alone: bool = False  # Up to the next semicolon, there is nothing else but courtesies.
    part: str = ""  # All that stands between the semicolons around it.
    listed: bool = False  # It is one of several numbered orders that were run together.

    @property
    def doubted(self) -> bool:
        """There is a denial or a question beside it."""
        return bool(DOUBT.search(self.part))


def _without(ending: re.Pattern[str], text: str) -> str:
    found = ending.search(text, len(text) - _TAIL)
    return text[: found.start()] if found else text


def _without_endings(text: str) -> str:
    text = _without(_TRAILING, _without(_JOINER, text) if text.endswith(" ") else text)
    shorter = _without(_AFTER, text)
    return text if shorter is text else _without(_TRAILING, shorter)


def ends_in_else(text: str) -> bool:
    return bool(_ELSE.search(text, len(text) - 12))


def _after_courtesies(text: str, courtesy: re.Match[str], language: Language) -> str:
    """ "Move:" heads a list of orders, unless it is the verb of the words after it."""
    rest, heading = text[courtesy.end() :].lstrip(_EMPHASIS), _HEADED.search(courtesy[0])
    verb = language.opening(heading[1]) if heading and rest and not language.opening(rest) else None
    return text[heading.start() :] if heading and verb and not stands_alone(verb.kinds[0]) else rest


def _clause(line: int, typed: str, language: Language) -> Clause:
    bullet = _BULLET.match(text := typed.lstrip())
    rank = int(bullet[1]) if bullet and bullet[1] else None
    text = text[bullet.end() if bullet else 0 :].lstrip(_EMPHASIS)
    by_turn = False
    if language.numbered and rank is None:
        if (ordinal := _ORDINAL.match(text)) and language.opening(text[ordinal.end() :]):
            rank, text = _ORDINALS.index(ordinal[1].casefold()) + 1, text[ordinal.end() :]
        elif (step := _STEP.match(text)) and language.opening(rest := text[step.end() :].lstrip(_EMPHASIS)):
            rank, text, by_turn = int(step[2]), rest, step[1].lower() == "turn"
    courtesy = _BEFORE.match(text)
    opening = _after_courtesies(text, courtesy, language) if courtesy else text
    words = _without_endings(opening)
    intent = bool(courtesy and courtesy["intent"])
    return Clause(line, typed, bool(bullet), rank, intent, opening, words, language.opening(words), by_turn)


@cache
def _next_numbered(language: Language) -> re.Pattern[str]:
    verbs = "|".join(language.numbered_verbs)
    named = r"(?:card |(?:move|turn|order) (?=\d:))?"
    return re.compile(rf"(?:,|(?= {named}\d)| then| and) ?({named}(\d[.):]? )?((?:{verbs})\b))", re.I)


def _numbered_cuts(clause: Clause, opening: Opening, start: int, language: Language) -> list[int]:
    """Where each further order begins in "1 tax 2 move …" or "tax, move … then first"."""
    cuts = []
    for found in _next_numbered(language).finditer(clause.typed, start):
        following = language.opening(clause.typed[found.start(3) : found.end() + _TAIL].rstrip(". "))
        if not following or ends_in_else(clause.typed[max(0, found.start(1) - _TAIL) : found.start(1)]):
            continue
        kind = following.kinds[0]
        is_plain = not kind.everyday or (stands_alone(kind) and following.rest[:1] in ("", ","))
        is_adverb = found.start() == start and clause.rank is None and opening.kinds[0].everyday  # "First, tax"
        if found[2] or (is_plain and not is_adverb):
            cuts.append(found.start(1))
    return cuts


def _pieces(clause: Clause, cuts: list[int], language: Language) -> list[Clause]:
    return [_clause(clause.line, clause.typed[a:b], language) for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


def cut_at_joints(clause: Clause, language: Language) -> list[Clause]:
    """What a clause would be if cut at each verb that follows "and" or a comma. Nothing, if it has no such verb."""
    cuts = [
        found.end()
        for found in _JOINT.finditer(clause.typed, clause.typed.rfind(clause.opening))
        if found[1].lower() in language.joinable_verbs
    ]
    if not cuts:
        return []
    pieces = _pieces(clause, cuts, language)
    for piece in pieces:
        piece.part = clause.part
    return pieces


def _cut_at_verbs(clause: Clause, language: Language) -> list[Clause]:
    """One order may run straight into the next, whose verb in capitals shows where: "CONFIRM B7 and RECRUIT ncu"."""
    if not (opening := clause.verb):
        return [clause]
    start = clause.typed.rfind(clause.opening) + len(clause.words) - len(opening.rest)
    numbered = opening.numbered
    cuts = _numbered_cuts(clause, opening, start, language) if numbered else []
    listed = bool(cuts)
    for found in () if clause.typed.isupper() else _CAPITALS.finditer(clause.typed, start + 2):
        if (following := language.opening(found[0])) and not (numbered and following.numbered):
            cuts.append(found.start())
    if not cuts:
        return [clause]
    pieces = _pieces(clause, sorted(cuts), language)
    for piece in pieces:
        piece.listed = listed
    return pieces


def clauses(text: str, language: Language) -> list[Clause]:
    """Each line's `;` parts and their sentences. Blank lines give none, and show as a gap in the line numbers."""
    found = []
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1):
        for part in _PART.findall(" ".join(line.split())):
            run = []
            for sentence in _SENTENCE_END.split(part):
                run += _cut_at_verbs(_clause(number, sentence, language), language)
            run[0].opens = True
            alone = len([clause for clause in run if clause.words]) == 1
            for clause in run:
                clause.alone, clause.part = alone, part
            found += run
    return found
