"""The parts that Iron Throne orders are made of: troops, places, purchases and cards."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec

from engine.rulesets.throne.army import ITEMS, UNITS, Item, Lot, Lots
from engine.rulesets.throne.counts import MOST_LOTS, NUMBERS, SHARE, end_of, take_lot, take_lots
from orders.fields import MOST_ENTRIES, STOPS, Context, Field, Name, NameList
from orders.misread import Misread
from orders.names import Names
from orders.wording import excerpt, listing

OPEN_SEA = "open sea"

_AFTER_A_PLACE = ("and", "with", "using", "from", "to", "into", "onto", "via", "leaving", "land", "siege", *NUMBERS)
_PLACE_END = re.compile(rf"[,:(]| (?=\d|{SHARE}|(?:{'|'.join(_AFTER_A_PLACE)})\b)|$", re.I)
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


@dataclass(frozen=True)
class Place(Name):
    """A territory's name. `suffix` follows it in the canonical text."""

    suffix: str = ""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        text = text[end_of(_FROM, text) :]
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
        lot, rest = take_lot(re.sub(r"(?i)^(?:my |the )?(?:ships|fleet)\b", "all", text), context, "all")
        if _TO.match(rest) or not rest.strip():
            raise Misread("Name the port that the ships leave, as in “Pyke to Seagard”.", near=bool(lot or rest))
        if lot and lot.item not in ("ships", None):
            raise Misread(f"Name the ships first, and the {lot.item} after “with”.", near=True)
        return (Lot(lot.amount, "ships", lot.but) if lot else None), rest

    def usage(self, name: str) -> str:
        return "[2 ships]"


@dataclass(frozen=True)
class Landing(Field):
    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        end = end_of(_LAND, text)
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
            if not lots or not (to := end_of(_TO, text)):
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
            at = end_of(_AT, rest)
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
