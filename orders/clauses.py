"""Cutting typed text into clauses, and setting aside the bullets, emphasis and courtesies around each."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
)
_SENTENCE_END = re.compile(r"(?<=[.!?] )(?<!\b\d\. )(?<!\b\d\d\. )(?<!\b[A-Z]\. )")
_CAPITALS = re.compile(r"(?<= )[A-Z]{3,}(?=:? \S)")
_BULLET = re.compile(r"[-•·◦▪●‣–—+] ?|[*o] |#+ |[#(]?(\d{1,2})(?:st|nd|rd|th)?(?: ?[.):-] ?| (?=\w))")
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
_JOINER = re.compile(r"(?:,? (?:and|then)|,) $")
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
    opens: bool = False  # It opens its line, or follows a semicolon.
    alone: bool = False  # Up to the next semicolon, there is nothing else but courtesies.
    doubted: bool = False  # There is a denial or a question beside it.


def _without(ending: re.Pattern[str], text: str) -> str:
    found = ending.search(text, max(0, len(text) - _TAIL))
    return text[: found.start()] if found else text


def _clause(line: int, typed: str) -> Clause:
    bullet = _BULLET.match(text := typed.lstrip())
    text = text[bullet.end() if bullet else 0 :].lstrip(_EMPHASIS)
    courtesy = _BEFORE.match(text)
    opening = text[courtesy.end() if courtesy else 0 :].lstrip(_EMPHASIS)
    words = _without(_TRAILING, _without(_AFTER, _without(_TRAILING, _without(_JOINER, opening))))
    rank = int(bullet[1]) if bullet and bullet[1] else None
    return Clause(line, typed, bool(bullet), rank, bool(courtesy and courtesy["intent"]), opening, words)


def _cut_at_verbs(clause: Clause, is_verb: Callable[[str], bool]) -> Iterator[Clause]:
    """One order may run straight into the next, whose verb in capitals shows where: "CONFIRM B7 and RECRUIT ncu"."""
    cuts = [0]
    if not clause.typed.isupper() and is_verb(clause.words):
        argument = clause.typed.rfind(clause.opening) + len(clause.opening.partition(" ")[0]) + 2
        cuts += [found.start() for found in _CAPITALS.finditer(clause.typed, argument) if is_verb(found[0])]
    if len(cuts) == 1:
        yield clause
    else:
        yield from (_clause(clause.line, clause.typed[a:b]) for a, b in zip(cuts, [*cuts[1:], None], strict=True))


def clauses(text: str, is_verb: Callable[[str], bool]) -> list[Clause]:
    """Each line's `;` parts and their sentences. Blank lines give none, and show as a gap in the line numbers."""
    found = []
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1):
        for part in filter(None, re.split("(?<=;)", " ".join(line.split()))):
            sentences = (_clause(number, sentence) for sentence in _SENTENCE_END.split(part))
            run = [clause for sentence in sentences for clause in _cut_at_verbs(sentence, is_verb)]
            run[0].opens = True
            alone, doubted = sum(bool(clause.words) for clause in run) == 1, bool(DOUBT.search(part))
            for clause in run:
                clause.alone, clause.doubted = alone, doubted
            found += run
    return found
