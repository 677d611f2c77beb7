"""Cutting typed text into clauses, and setting aside the bullets, emphasis and courtesies around each."""

import re
from dataclasses import dataclass

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
)
_BREAK = re.compile(r"(?<=;)|(?<=[.!?] )(?<!\b\d\. )(?<!\b\d\d\. )(?<!\b[A-Z]\. )")
_BULLET = re.compile(r"[-•·◦▪●‣–—+] ?|[*o] |[#(]?(\d{1,2})(?:st|nd|rd|th)?(?: ?[.):-] ?| (?=\w))")
_EMPHASIS = ' *_`"“”'
_GREETING = r"(?:hi|hello|hey|morning|evening)(?: \w+)? ?[,–—-]|hi|hello|hey"
_HEADING = r"(?:here(?:['’]s| is| are) )?(?:my )?(?:orders?|go|turn|move)(?: for [\w ]{1,30})? ?:"
_INTENT = (
    r"(?:i|we)(?:['’]?ll| will| shall|['’]?d like to| would like to| want to| wanna|(?:['’]m| am) going to)?"
    r"|let['’]?s|(?:here(?:['’]s| is| are) )?my"
)
_BEFORE = re.compile(
    rf"(?:(?:{_GREETING}|{_HEADING}|{_INTENT}|please|pls|plz|ok|okay|so|and|also|then|now|actually|sorry|oops"
    r"|thanks|(?:for )?this (?:turn|round))(?:,? |,|$)){1,6}",
    re.I,
)
_AFTER = re.compile(
    r"(?:(?:^|[ ,.!–—-]{1,4})(?:please|pls|plz|thanks|thank you|thx|cheers|ta|now|instead|in that order"
    r"|(?:for )?this (?:turn|round|time))\b){1,3}$",
    re.I,
)
_TRAILING = re.compile(r"(?:[:;]-?[()DP]|[.!;*_`\"“” \u2600-\u27bf\ufe0f\U0001f300-\U0001faff])+$")
_TAIL = 60  # Endings are looked for only this far back, so that a long line costs no more than a short one.


@dataclass(frozen=True, slots=True)
class Clause:
    line: int
    typed: str  # Joined again, a line's clauses give the line.
    opens: bool  # It opens its line or follows a semicolon.
    closes: bool  # It closes its line or comes before a semicolon.
    bulleted: bool
    rank: int | None
    opening: str  # From the first word that may be a verb.
    words: str  # The same, without what trails.


def _without(ending: re.Pattern[str], text: str) -> str:
    found = ending.search(text, max(0, len(text) - _TAIL))
    return text[: found.start()] if found else text


def _clause(line: int, typed: str, opens: bool, closes: bool) -> Clause:
    bullet = _BULLET.match(text := typed.lstrip())
    text = text[bullet.end() if bullet else 0 :].lstrip(_EMPHASIS)
    courtesy = _BEFORE.match(text)
    opening = text[courtesy.end() if courtesy else 0 :].lstrip(_EMPHASIS)
    words = _without(_TRAILING, _without(_AFTER, _without(_TRAILING, opening)))
    rank = int(bullet[1]) if bullet and bullet[1] else None
    return Clause(line, typed, opens, closes, bool(bullet), rank, opening, words)


def clauses(text: str) -> list[Clause]:
    """Each line's sentences and `;` parts. Blank lines give none, and show as a gap in the line numbers."""
    found = []
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1):
        pieces = [piece for piece in _BREAK.split(" ".join(line.split())) if piece]
        opens = True
        for position, piece in enumerate(pieces, 1):
            closes = position == len(pieces) or piece.endswith(";")
            found.append(_clause(number, piece, opens, closes))
            opens = closes
    return found
