"""What a viewer may know of a realm: all of it, unless rosters are private."""

from functools import cached_property

import msgspec

from engine.events import Viewer
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.realm import Character, Realm


class View(msgspec.Struct, frozen=True, dict=True):
    viewer: Viewer
    house: str | None
    hidden: frozenset[str]  # The Houses whose rosters the viewer cannot see.
    realm: Realm

    @cached_property
    def open_battles(self) -> list[str]:
        return [id for id, battle in self.realm.battles.items() if not battle.outcome]


def view(book: HousesBook, realm: Realm, viewer: Viewer) -> View:
    house, known = realm.members.get(viewer.name or ""), realm.copy()
    hidden = _hidden(realm, viewer, house) if book.private else frozenset()
    if hidden:
        known.units = {id: unit for id, unit in realm.units.items() if unit.house not in hidden or unit.battle}
        known.characters = {
            name: each if each.house not in hidden or each.unit in known.units else Character(each.house, each.player)
            for name, each in realm.characters.items()
        }
        known.units_raised = 0
    return View(viewer, house, hidden, known)


def _hidden(realm: Realm, viewer: Viewer, house: str | None) -> frozenset[str]:
    """Staff see every roster, except an enemy's while there are other staff to umpire the war."""
    if not viewer.staff:
        return frozenset(realm.houses) - {house}
    wars = [battle for battle in realm.battles.values() if house in battle.sides and not battle.outcome]
    return frozenset(
        battle.rival(house or "")
        for battle in wars
        if any(realm.members.get(other) not in battle.sides for other in viewer.colleagues)
    )
