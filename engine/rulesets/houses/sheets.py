"""House sheets and battle rosters, worked out from a view for the templates."""

from collections import Counter
from dataclasses import dataclass

import msgspec

from engine.events import Event
from engine.rulesets.houses import orders, strength
from engine.rulesets.houses.book import SKILLS, HousesBook
from engine.rulesets.houses.realm import Battle, Character, House, Realm, Unit
from engine.rulesets.houses.view import View
from orders.order import Order


class UnitEntry(msgspec.Struct, frozen=True):
    id: str
    name: str
    type: str
    skills: dict[str, int]
    health: int
    attack: int
    defense: int
    armor: str | None
    character: str | None
    rider: str | None
    equipment: str
    status: str
    battle: str | None
    earned: dict[str, str]
    flags: list[str]


class SheetShown(Event, frozen=True):
    name: str
    house: House
    buffer: int
    members: list[str]
    characters: dict[str, Character]
    units: list[UnitEntry]
    hidden: bool


class Field(msgspec.Struct, frozen=True):
    """An open battle."""

    id: str
    battle: Battle
    works: str | None
    buffer: int
    breached_by: str | None
    sides: dict[str, list[UnitEntry]]


def flags(book: HousesBook, unit: Unit) -> list[str]:
    """The ways in which an imported unit breaks a rule."""
    highest = book.data.highest_skill
    found = [
        f"{name.capitalize()} is outside +0 to {highest:+}"
        for name, level in unit.levels.items()
        if not 0 <= level <= highest
    ]
    found += [f"Health is {unit.extra_health:+} off the rule's figure"] * bool(unit.extra_health)
    found += ["an Honor Guard is never captured"] * (unit.is_guard and unit.status == "captured")
    return ["a dragon wears no armor"] * (unit.armor is not None) if unit.is_dragon else found


def _entry(book: HousesBook, realm: Realm, id: str, unit: Unit) -> UnitEntry:
    return UnitEntry(
        id,
        unit.name,
        unit.type,
        {name: level for name, level in sorted(unit.levels.items(), key=lambda each: -each[1]) if level},
        strength.health(book, unit),
        strength.attack(book, realm.characters.get(unit.character or "")),
        strength.defense(book, unit),
        unit.armor,
        unit.character,
        unit.rider,
        unit.equipment,
        realm.status(unit),
        unit.battle,
        {name: earned for name in SKILLS if (earned := unit.skill(name).earned)},
        flags(book, unit),
    )


@dataclass(frozen=True)
class Survey:
    book: HousesBook
    view: View

    def sheet(self, name: str) -> SheetShown:
        realm, house = self.view.realm, self.view.realm.houses[name]
        return SheetShown(
            name,
            house,
            self.book.data.fortifications.get(house.fortification or "", 0),
            [person for person, theirs in realm.members.items() if theirs == name],
            {who: character for who, character in realm.characters.items() if character.house == name},
            self._entries(realm.units_of(name)),
            name in self.view.hidden,
        )

    def field(self, id: str) -> Field:
        realm = self.view.realm
        battle = realm.battles[id]
        return Field(
            id,
            battle,
            realm.houses[battle.defender].fortification,
            strength.buffer(self.book, realm, id),
            strength.breached_by(self.book, realm, id),
            {side: self._entries(realm.in_the_field(id, side)) for side in battle.sides},
        )

    def ranking(self) -> list[tuple[str, House, int | None]]:
        """Each House with its number of units, where that is known; the strongest first."""
        realm, hidden = self.view.realm, self.view.hidden
        units = Counter(unit.house for unit in realm.units.values() if unit.lives and unit.house not in hidden)
        ranked = sorted(realm.houses.items(), key=lambda each: (-units[each[0]], -each[1].wealth, each[0]))
        return [(name, house, None if name in hidden else units[name]) for name, house in ranked]

    def _entries(self, units: dict[str, Unit]) -> list[UnitEntry]:
        return [_entry(self.book, self.view.realm, id, unit) for id, unit in units.items()]


def answer(book: HousesBook, view: View, order: Order) -> Event:
    assert isinstance(order, orders.Sheet)
    return Survey(book, view).sheet(order.house or view.house or "")
