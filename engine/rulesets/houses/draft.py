"""A copy of the realm on which a request's changes are tried. It notes all that they read and write."""

from functools import lru_cache

import msgspec
from msgspec.structs import astuple, replace

from engine.events import plain
from engine.impossible import Impossible
from engine.requests.request import Edit, key
from engine.rulesets.houses.book import HONOR_GUARD, HousesBook
from engine.rulesets.houses.fields import is_id
from engine.rulesets.houses.realm import Battle, Character, House, Realm, Unit
from orders.misread import Misread
from orders.names import Names, letters
from orders.wording import listing

UNNUMBERED = "?"  # Begins the id of something new, until its request is approved.


class Draft:
    def __init__(self, book: HousesBook, realm: Realm, by: str, request: str = "") -> None:
        self.book = book
        self.before = realm
        self.realm = realm.copy()
        self.by = by
        self.request = request
        self.numbered = False  # New units and battles take their ids only when it is for real.
        self.filed_earlier = False  # So the window for captures was open then.
        self.touched: dict[tuple[str, str], None] = {}
        self.read: set[str] = set()
        self.houses: dict[str, None] = {}  # Whose request it is.
        self.against: dict[str, None] = {}
        self.significant = False
        self.flags: dict[tuple[str, str], list[str]] = {}  # The rules that an imported record breaks.

    def put(self, table: str, id: str, record: object) -> None:
        """None removes it."""
        self.touched[table, id] = None
        self.read.add(key(table, id))
        if record is None:
            del getattr(self.realm, table)[id]
        else:
            getattr(self.realm, table)[id] = record

    def amend(self, table: str, id: str, **fields: object) -> None:
        self.put(table, id, replace(getattr(self.realm, table)[id], **fields))

    def add_unit(self, unit: Unit) -> str:
        self.realm.units_raised += 1
        self.put("units", id := self._id("U", self.realm.units_raised, self.before.units_raised), unit)
        return id

    def add_battle(self, battle: Battle) -> str:
        self.realm.battles_called += 1
        self.put("battles", id := self._id("B", self.realm.battles_called, self.before.battles_called), battle)
        return id

    def _id(self, letter: str, number: int, before: int) -> str:
        return f"{letter}{number}" if self.numbered else f"{UNNUMBERED}{letter}{number - before}"

    def edits(self) -> tuple[Edit, ...]:
        edits = []
        for table, id in self.touched:
            old, new = getattr(self.before, table).get(id), getattr(self.realm, table).get(id)
            if isinstance(old, msgspec.Struct) and new is not None:
                pairs = zip(old.__struct_fields__, astuple(old), astuple(new), strict=True)
                edits += [Edit(table, id, field, plain(was), plain(now)) for field, was, now in pairs if was != now]
            elif old != new:
                edits.append(Edit(table, id, None, plain(old), plain(new)))
        return tuple(edits)

    def own_house(self) -> str:
        if not (house := self.realm.members.get(self.by)):
            raise Impossible(
                f"{self.by} is in no House. FOUND or ENTER must come first, which can be in the same request."
            )
        self.read |= {key("members", self.by), key("houses", house)}
        self.houses[house] = None
        return house

    def house(self, typed: str) -> tuple[str, House]:
        name = typed if typed in self.realm.houses else _match(house_names(tuple(self.realm.houses)), typed, "House")
        self.read.add(key("houses", name))
        return name, self.realm.houses[name]

    def unit(self, typed: str, *houses: str) -> tuple[str, Unit]:
        """A unit of one of these Houses, by its id or its name."""
        units = self.realm.units
        if typed in units and units[typed].house in houses:
            id = typed
        elif is_id(typed):
            raise Impossible(f"{listing(houses, 'or')} has no unit {typed}. SHEET lists the units.")
        else:
            id = _unit_called(typed, {id: unit for id, unit in units.items() if unit.house in houses})
        self.read.add(key("units", id))
        return id, units[id]

    def own_character(self, typed: str) -> tuple[str, Character]:
        house = self.own_house()
        own = [name for name, each in self.realm.characters.items() if (each.player, each.house) == (self.by, house)]
        if not own:
            raise Impossible(f"You have no character in House {house}. Name one with CHARACTER.")
        self.read.add(key("characters", name := _match(Names(own), typed, "character of yours")))
        return name, self.realm.characters[name]

    def battle(self, id: str) -> Battle:
        if id not in self.realm.battles:
            raise Impossible(f"There is no battle {id}.")
        self.read.add(key("battles", id))
        return self.realm.battles[id]


def label(id: str, unit: Unit) -> str:
    return unit.name if id.startswith(UNNUMBERED) else f"{unit.name} ({id})"


@lru_cache(maxsize=64)
def house_names(houses: tuple[str, ...]) -> Names:
    return Names(houses, {f"House {name}": name for name in houses})


def _match(names: Names, typed: str, noun: str) -> str:
    if name := names.exact(typed):
        return name
    try:
        raise Impossible(f"There is no {noun} called “{typed}”. Did you mean {names.guess(typed, noun)}?")
    except Misread as misread:
        raise Impossible(misread.reason) from None


def spellings(unit: Unit) -> list[str]:
    return [unit.name, *[HONOR_GUARD, unit.name.removesuffix(f" ({HONOR_GUARD})")] * unit.is_guard]


def _unit_called(typed: str, units: dict[str, Unit]) -> str:
    name = _match(Names(dict.fromkeys(name for unit in units.values() for name in spellings(unit))), typed, "unit")
    alike = [id for id, unit in units.items() if letters(name) in map(letters, spellings(unit))]
    living = [id for id in alike if units[id].lives] or alike[-1:]
    if len(living) > 1:
        raise Impossible(f"“{typed}” could be {listing((label(id, units[id]) for id in living), 'or')}. Give its id.")
    return living[0]
