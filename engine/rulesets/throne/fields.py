"""The parts that Iron Throne orders are made of: counts of pieces, places, purchases and cards."""

import re
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from engine.rulesets.throne.army import ITEMS, ONE, UNITS, Item, Lot, Lots
from orders.fields import MOST_ENTRIES, NUMBER_WORDS, STOPS, Context, Field, Name, NameList
from orders.misread import Misread
from orders.names import Names, close_to
from orders.wording import excerpt, listing

OPEN_SEA = "open sea"
LARGEST_COUNT = 9999
MOST_LOTS = 20

_TEENS = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_NUMBERS = {word: number for number, word in enumerate((*NUMBER_WORDS, *_TEENS, "twenty"))} | {"a": 1, "an": 1}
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
_NUMBER = rf"\d+(?![.,/]?\d)|(?:{'|'.join(_NUMBERS)})\b"
_SHARE = rf"(?:{'|'.join(_SHARES)})\b"
_BUT = rf" (?:but|except|bar) ({_NUMBER})"
_AMOUNT = re.compile(
    rf"({_SHARE})(?:{_BUT})?(?: o[fn]\b)?(?: my\b| the\b)?|(?:my |the )?({_NUMBER})(?: ?x\b)?", re.I | re.A
)
_PIECE = re.compile(
    rf" ?(?:my |the )?(foot ?m[ae]n|[a-z]+)\b(?: (?:weapon|engine|tower)s?\b)?(?:{_BUT})?"
    r"(?: as (?:possible|i can(?: afford)?)\b)?",
    re.I | re.A,
)
_BETWEEN = re.compile(r"(?:\. )?[ ,+&]*(?:(?:and|plus) )?", re.I)
_AFTER_A_PLACE = ("and", "with", "using", "from", "to", "into", "onto", "via", "leaving", "land", "siege", *_NUMBERS)
_PLACE_END = re.compile(rf"[,:(]| (?=\d|{_SHARE}|(?:{'|'.join(_AFTER_A_PLACE)})\b)|$", re.I)
_ARROW = re.compile(r" ?(?:[-=–—]*>|[→➡]\ufe0f?) ?")
_ROLE = re.compile(r"\b(?:(?P<origin>from)|(?P<target>to|into|onto)|(?P<troops>with|using)) ", re.I)
_FROM = re.compile(r"(?:from|at|in|on|of) ", re.I)
_AT = re.compile(r" ?(?:(?:at|in|on) |@ ?)", re.I)
_TO = re.compile(r" ?(?:to|into) ", re.I)
_LAND = re.compile(r"(?:and |then )*\(?(?:land|landing|disembark|unload)\b(?: them| there| all| troops)*\)?", re.I)
_CARD = re.compile(r"[^\W\d_]+ ?[/-] ?[^\W\d_]+")


def can_be_typed(name: str) -> bool:
    return _first_place(name) == name and not re.search(r"(?i)\b(?:else|or)\b", name)


def _first_place(text: str) -> str:
    """As much of the text as could be one name."""
    return _PLACE_END.split(text, maxsplit=1)[0]


def _end(pattern: re.Pattern[str], text: str) -> int:
    """Where a match at the front ends, or 0."""
    found = pattern.match(text)
    return found.end() if found else 0


def _number(typed: str) -> int:
    number = int(typed[-9:]) if typed.isdecimal() else _NUMBERS[typed.lower()]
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
        slips = close_to(word, (*ITEMS, *ONE.values()))
        if len({_PIECES[slip] for slip in slips}) != 1:
            return None, None
        word = slips[0]
        context.guesses.append((found[1], word))
    return word, found


def _lot(text: str, context: Context, unnumbered: str) -> tuple[Lot | None, str]:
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
        lot, rest = _lot(text[_end(_BETWEEN, text) :], context, unnumbered)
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


@dataclass(frozen=True)
class Place(Name):
    """A territory's name. `suffix` follows it in the canonical text."""

    suffix: str = ""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        text = text[_end(_FROM, text) :]
        end = len(_first_place(text))
        if not (typed := text[:end].strip(STOPS)):
            raise Misread(f"A {self.noun} must be named here.", near=True)
        if typed[0].isdigit() and not self.names(context).exact(typed):
            raise Misread(f"A {self.noun} must be named here, not “{excerpt(typed, 40)}”.", near=True)
        return self.one(typed, context), text[end:]

    def write(self, value: Any) -> str:
        return f"{value}{self.suffix}"

    def usage(self, name: str) -> str:
        return self.noun + self.suffix


_TERRITORY = Place("territory")
_WHICH_TROOPS = "Say which troops, as in “5 footmen, 1 siege”, “half” or “all but 2”."


@dataclass(frozen=True)
class Troops(Field):
    allowed: tuple[Item, ...] = UNITS

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        lots, rest = take_lots(text, context, self.allowed)
        if not lots:
            raise Misread(_WHICH_TROOPS, text)
        return lots, rest

    def write(self, value: Any) -> str:
        return ", ".join(map(str, value))


class March(msgspec.Struct, frozen=True):
    troops: Lots
    origin: str | None  # None for the one stack that can reach the target.
    target: str


@dataclass(frozen=True)
class Marching(Troops):
    """Troops, origin and target in any order: "5 Riverrun to Darry", "Darry from Riverrun with 5"."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        found, rest = self._parts(_ARROW.sub(" to ", text), context)
        if "place" in found:
            role = "origin" if "target" in found else "target"
            if role in found:
                raise Misread("A march goes from one territory to one other.", near=True)
            # "Darry with 5" is an attack on it, but "5 Darry" could be either way.
            if found.keys() == {"troops", "place"} and not _ROLE.search(text):
                raise Misread(f"Say whether the troops go “from” or “to” {found['place']}.", near=True)
            found[role] = found["place"]
        if "target" not in found:
            raise Misread("Say where the troops go, after “to”.", near=True)
        march = March(found.get("troops", (Lot("all"),)), found.get("origin"), found["target"])
        if "troops" not in found:
            raise Misread(_WHICH_TROOPS, text, f"{self.write(march)} ", near=True)
        return march, rest

    def _parts(self, text: str, context: Context) -> tuple[dict[str, Any], str]:
        """By role, as written. A territory with no "from" or "to" before it is a "place"."""
        found: dict[str, Any] = {}
        while words := text.lstrip(" ,:"):
            lead = _ROLE.match(words)
            role, words = (lead.lastgroup, words[lead.end() :]) if lead else (None, words)
            if role in found or (not role and {"troops", "target"} <= found.keys()):
                break
            lots, rest = take_lots(words, context, UNITS) if role in (None, "troops") else ((), words)
            if lots and "troops" not in found:
                found["troops"], text = lots, rest
            elif role == "troops":
                raise Misread(_WHICH_TROOPS, near=bool(found))
            elif not role and (lots or "place" in found):
                break
            else:
                try:
                    found[role or "place"], text = _TERRITORY.take(words, context, whole=False)
                except Misread as misread:
                    misread.near = bool(found)  # "Moving to Leeds" is chat.
                    raise misread if found or role else Misread(_WHICH_TROOPS, words) from None
        return found, text

    def write(self, value: Any) -> str:
        return " ".join(filter(None, (Troops.write(self, value.troops), value.origin, "to", value.target)))

    def usage(self, name: str) -> str:
        return "troops territory to territory"


@dataclass(frozen=True)
class Ships(Field):
    """How many ships. Left out, it is the whole fleet."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        lot, rest = _lot(re.sub(r"(?i)^(?:my |the )?(?:ships|fleet)\b", "all", text), context, "all")
        if lot and lot.item not in ("ships", None):
            raise Misread(f"Name the ships first, and the {lot.item} after “with”.", near=True)
        return (Lot(lot.amount, "ships", lot.but) if lot else None), rest

    def usage(self, name: str) -> str:
        return "[2 ships]"


@dataclass(frozen=True)
class Landing(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        end = _end(_LAND, text)
        return bool(end), text[end:]

    def write(self, value: Any) -> str:
        return ", land"


class Column(msgspec.Struct, frozen=True):
    """One of the two parts of a split."""

    troops: Lots
    target: str


@dataclass(frozen=True)
class Columns(Troops):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        columns, text = [], _ARROW.sub(" to ", text)
        for _ in range(2):
            lots, text = take_lots(text, context, self.allowed)
            if not lots or not (to := _end(_TO, text)):
                raise Misread(f"A split needs two parts: {self.usage('')}.", near=True)
            target, text = _TERRITORY.take(text[to:], context, whole=False)
            columns.append(Column(lots, target))
        return tuple(columns), text

    def write(self, value: Any) -> str:
        return ", ".join(f"{Troops.write(self, column.troops)} to {column.target}" for column in value)

    def usage(self, name: str) -> str:
        return "troops to territory, troops to territory"


class Purchase(msgspec.Struct, frozen=True):
    lots: Lots
    site: str | None = None


@dataclass(frozen=True)
class Purchases(Troops):
    """Each "at" is the site of all the items since the one before."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        purchases: list[Purchase] = []
        while text.strip(STOPS) and len(purchases) < MOST_LOTS:
            lots, rest = take_lots(text, context, ITEMS, "max")
            if not lots or not lots[0].item:
                reason = f"Say what to buy in place of “{excerpt(text.strip(STOPS), 40)}”: {listing(ITEMS, 'or')}."
                raise Misread(reason, text, "" if purchases else None, near=bool(lots or purchases))
            if any(lot.but for lot in lots):
                raise Misread("A purchase takes a number, “half” or “max”.", near=True)
            at = _end(_AT, rest)
            site, text = _TERRITORY.take(rest[at:], context, whole=False) if at else (None, rest)
            if not at and (site := context.vocabulary["territory"].exact(rest)):
                text = ""
            purchases.append(Purchase(lots, site))
        return tuple(purchases), text

    def write(self, value: Any) -> str:
        return ", ".join(Troops.write(self, each.lots) + (f" at {each.site}" if each.site else "") for each in value)

    def usage(self, name: str) -> str:
        return "items [at territory], …"


@dataclass(frozen=True)
class CardList(NameList):
    """A card's name has a slash and may have "first" in it, both of which part the entries of other lists."""

    def entries(self, text: str, names: Names) -> list[str]:
        cards = _CARD.findall(text)[: MOST_ENTRIES + 1]
        strays = [
            word for word in re.findall(r"[^\W\d_]+", _CARD.sub(" ", text)) if word.lower() not in ("and", "then")
        ]
        return cards if cards and not strays else [part.strip(STOPS) for part in text.split(",") if part.strip(STOPS)]


UNIT_NAMES = Names(UNITS, {word: item for word, item in _PIECES.items() if item in UNITS} | {"siege weapons": "siege"})
