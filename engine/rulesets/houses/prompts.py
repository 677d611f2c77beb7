"""What a House has coming to it: musters, fates, captures and veterans."""

from engine.protocol import Prompt
from engine.rulesets.houses import orders, spoils
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.fields import ALL
from engine.rulesets.houses.view import View
from orders.order import Order


def prompt(book: HousesBook, view: View) -> Prompt:
    realm, house = view.realm, view.house
    if house is None:
        return Prompt()
    own = {id: unit for id, unit in realm.units_of(house).items() if unit.lives and not unit.battle}
    lines: list[Order] = [
        orders.Fate(name, "escape")
        for name, each in realm.characters.items()
        if each.fell_in and (each.player, each.house) == (view.viewer.name, house)
    ]
    for id, battle in realm.battles.items():
        if house not in battle.sides:
            continue
        if not battle.outcome:
            lines += [orders.Muster(id, (ALL,))] * bool(own and not realm.in_the_field(id, house))
            continue
        if id in realm.windows and realm.houses[house].trophies >= book.data.trophies_to_capture:
            beaten = realm.in_the_field(id, battle.rival(house))
            lines += [orders.Capture(each, id) for each, unit in beaten.items() if unit.status == "defeated"]
        for each in battle.outcome.fought:
            if (unit := own.get(each)) and not unit.is_dragon and not spoils.has_gained(unit, id):
                below = [skill for skill, level in unit.levels.items() if level < book.data.highest_skill]
                lines += [orders.Veteran(each, max(below, key=unit.levels.__getitem__), id)] if below else []
    return Prompt(lines=tuple(lines))
