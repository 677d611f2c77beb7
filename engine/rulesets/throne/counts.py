"""Reading counts of pieces, as in "5 footmen, 1 siege", "half" or "all but 2"."""

import re
from functools import lru_cache
from typing import Literal

from engine.rulesets.throne.army import ITEMS, ONE, UNITS, Item, Lot, Lots
from orders.fields import NUMBER_WORDS, Context
from orders.misread import Misread
from orders.names import Names, close_to
from orders.wording import excerpt, listing

LARGEST_COUNT = 9999
MOST_LOTS = 20

_TEENS = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
NUMBERS = {word: number for number, word in enumerate((*NUMBER_WORDS, *_TEENS, "twenty"))} | {"a": 1, "an": 1}
_SHARES: dict[str, Literal["all", "half", "max"]] = {
    **dict.fromkeys(("all", "everything", "everyone", "rest", "the rest"), "all"),
    **dict.fromkeys(("max", "maximum", "as many"), "max"),
    "half": "half",
}
_SINGULAR: dict[str, Item] = {ONE.get(item, item): item for item in ITEMS} | {"boat": "ships", "catapult": "siege"}
_PIECES: dict[str, Item | None] = {
    **{item: item for item in ITEMS},
    **_SINGULAR,
    **dict.fromkeys(("f", "foot", "footmans", "infantry"), "footmen"),
    **dict.fromkeys(("a", "arch", "bowmen"), "archers"),
    **dict.fromkeys(("k", "kn", "cavalry"), "knights"),
    **dict.fromkeys(("sw", "sieges", "catapults"), "siege"),
    **dict.fromkeys(("boats", "fleet"), "ships"),
    **dict.fromkeys(("troops", "troop", "men", "units", "army"), None),
}
_NUMBER = rf"\d+(?![.,/]?\d)|(?:{'|'.join(NUMBERS)})\b"
SHARE = rf"(?:{'|'.join(_SHARES)})\b"
_BUT = rf" (?:but|except|bar) ({_NUMBER})"
_AMOUNT = re.compile(
    rf"({SHARE})(?:{_BUT})?(?: o[fn]\b)?(?: my\b| the\b)?|(?:my |the )?({_NUMBER})(?: ?x\b)?", re.I | re.A
)
_PIECE = re.compile(
    rf" ?(?:my |the )?(foot ?m[ae]n|[a-z]+)\b(?: (?:weapon|engine|tower)s?\b)?(?:{_BUT})?"
    r"(?: as (?:possible|i can(?: afford)?)\b)?",
    re.I | re.A,
)
_BETWEEN = re.compile(r"(?:\. )?[ ,+&]*(?:(?:and|plus) )?", re.I)
UNIT_NAMES = Names(UNITS, {word: item for word, item in _PIECES.items() if item in UNITS} | {"siege weapons": "siege"})


def end_of(pattern: re.Pattern[str], text: str) -> int:
    """Where a match at the front ends, or 0."""
    found = pattern.match(text)
    return found.end() if found else 0


def _number(typed: str) -> int:
    number = int(typed[-9:]) if typed.isdecimal() else NUMBERS[typed.lower()]
    if len(typed) > 9 or not 1 <= number <= LARGEST_COUNT:
        raise Misread(f"A count must be from 1 to {LARGEST_COUNT:,}, not {excerpt(typed, 20)}.", typed, near=True)
    return number


def _piece(text: str, context: Context) -> tuple[str | None, re.Match[str] | None]:
    """The kind of piece that the text begins with, as `_PIECES` spells it."""
    if not (found := _PIECE.match(text)):
        return None, None
    word = found[1].lower().replace(" ", "")
    if word == "s":
        raise Misread("“s” could be siege or ships. Write the word.", near=True)
    if word == "castle" and context.vocabulary["territory"].exact(" ".join(text.split()[:2])):
        return None, None  # "5 Castle Black"
    if word not in _PIECES:
        if not (meant := _slip_for(word)):
            return None, None
        word = meant
        context.guesses.append((found[1], word))
    return word, found


@lru_cache(maxsize=1024)
def _slip_for(word: str) -> str | None:
    """The one piece that a word may be a slip for. Most are the names of territories, which come again and again."""
    slips = close_to(word, (*ITEMS, *ONE.values()))
    return slips[0] if len({_PIECES[slip] for slip in slips}) == 1 else None


def take_lot(text: str, context: Context, unnumbered: str) -> tuple[Lot | None, str]:
    amount = _AMOUNT.match(text)
    rest = text[amount.end() :] if amount else text
    word, piece = _piece(rest, context)
    item, rest = _PIECES[word] if word else None, rest[piece.end() :] if piece else rest
    if not amount:
        if piece and word not in _SINGULAR:
            raise Misread(f"Say how many {item or 'troops'}.", piece[0], f"{unnumbered} {piece[0]}", near=True)
        return Lot(1, item) if item else None, rest
    but, share = amount[2] or (piece and piece[2]), _SHARES[amount[1].lower()] if amount[1] else None
    if but and share != "all":
        raise Misread("Only “all” can be followed by “but”.", near=True)
    return Lot(share or _number(amount[3]), item, _number(but) if but else 0), rest


def take_lots(text: str, context: Context, allowed: tuple[Item, ...], unnumbered: str = "all") -> tuple[Lots, str]:
    """The counts at the front of the text. `unnumbered` is offered in place of a count that was left out."""
    lots: list[Lot] = []
    while len(lots) <= MOST_LOTS:
        lot, rest = take_lot(text[end_of(_BETWEEN, text) :], context, unnumbered)
        if not lot:
            return tuple(lots), text
        if lot.item and lot.item not in allowed:
            raise Misread(f"This takes {listing(allowed, 'or')}, not {lot.item}.", near=True)
        if lots and not lot.item:
            word = excerpt(" ".join(rest.split()[:1]), 40)
            raise Misread(f"Say which kind of piece “{lot.amount} {word}” is: {listing(allowed, 'or')}.", near=True)
        if lots and lots[-1].but and isinstance(lot.amount, int):
            raise Misread(f"“{lots[-1]}, {lot}” could mean that {lot} go, or stay. Count those that go.", near=True)
        lots.append(lot)
        text = rest
    raise Misread(f"A list may have at most {MOST_LOTS} counts.", near=True)
