"""A sensible member, and staff who see a war through."""

from random import Random

from engine.requests.orders import Story
from engine.rulesets.houses import checks, orders, prompts, strength
from engine.rulesets.houses.book import STEEL, HousesBook
from engine.rulesets.houses.fields import ALL
from engine.rulesets.houses.view import View
from orders.order import Order

_FOUNDINGS = (
    orders.Found("Swann", "Stormlands", "major", ("Ranged", "Ranged", "Support")),
    orders.Found("Caron", "Stormlands", "minor", ("Ranged",)),
    orders.Found("Mallister", "Riverlands", "major", ("Mounted", "Ships")),
    orders.Found("Harlaw", "Iron Islands", "great", ("Ships", "Ships", "Support")),
)
_CHARACTERS = ("Sera", "Bryce", "Jeyne", "Rodrik", "Alys", "Donnel", "Mya", "Osric", "Elenei", "Lyman")
_UNIT_NAMES = ("Marcher Bows", "Black Swans", "Storm Lances", "Grey Cloaks", "Reavers", "Salt Spears", "Nightingales")
_STORIES = {
    orders.Found: "The old lord is buried, and his heir calls the banners.",
    orders.Train: "All winter they drilled in the yard, until the master-at-arms ran out of curses.",
    orders.Armor: "The smiths of the harbour town have worked by lamplight since harvest.",
    orders.Recruit: "Second sons and poachers answer the summons, and are given a colour to wear.",
    orders.Fortify: "Masons are sent for. Nobody says whom the walls are meant to keep out.",
    orders.War: "A raven came back with its message unopened. At dawn the host marched.",
    orders.Muster: "The beacons are lit, and every man who can stand is on the walls.",
}
WAR_IN_PHASE = 3
BUSY = 0.3  # The chance that a member asks for something on any one day.


def bot(book: HousesBook, view: View, rng: Random) -> list[Order]:
    if not view.viewer.plays:
        return _umpire(book, view)
    changes: list[Order] = []
    for change in _wishes(book, view, rng) if view.house else _arrive(book, view):
        changes += [change] * (checks.check(book, view, change, changes) is None)
    story = _STORIES.get(type(changes[0])) if changes else None
    return [*changes, Story(story)] if story else changes


def _umpire(book: HousesBook, view: View) -> list[Order]:
    for id in view.open_battles:
        if checks.check(book, view, orders.Fight(id), ()) is None:
            return [orders.Breach(id, "stealth") if strength.buffer(book, view.realm, id) else orders.Fight(id)]
    return []


def _arrive(book: HousesBook, view: View) -> list[Order]:
    place = book.seats.index(view.viewer.name or "")
    founding, name = _FOUNDINGS[place % len(_FOUNDINGS)], _CHARACTERS[place % len(_CHARACTERS)]
    advantages = (book.data.advantages[place % len(book.data.advantages)], *[STEEL] * (place == 0))
    return [founding if place < len(_FOUNDINGS) else orders.Enter(founding.house), orders.Character(name, advantages)]


def _wishes(book: HousesBook, view: View, rng: Random) -> list[Order]:
    realm, house = view.realm, view.house or ""
    units = {id: unit for id, unit in realm.units_of(house).items() if unit.lives and not unit.battle}
    own = [name for name, each in realm.characters.items() if each.player == view.viewer.name]
    lead: list[Order] = [orders.Attach(name, id) for name in own[:1] for id in list(units)[1:2]]
    if owed := list(prompts.prompt(book, view).lines):
        return owed + lead * isinstance(owed[0], orders.Muster)
    if not any(unit.is_guard and unit.lives for unit in realm.units_of(house).values()):
        return [orders.Recruit("Honor Guard")]
    if house == _FOUNDINGS[1].house and not realm.houses[house].fortification:
        return [orders.Fortify("small keep")]
    if house == _FOUNDINGS[0].house and realm.phase >= WAR_IN_PHASE and not realm.battles:
        return [orders.War(_FOUNDINGS[1].house, (ALL,)), *lead]
    if not units or rng.random() > BUSY:
        return []
    id = rng.choice(list(units))
    best = max(units[id].levels, key=units[id].levels.__getitem__)
    name = rng.choice([name for name in _UNIT_NAMES if all(unit.name != name for unit in units.values())] or [None])
    wishes = (
        orders.Train(id, best),
        orders.Armor(id),
        orders.Recruit(rng.choice(("Infantry", "Ranged", "Mounted")), name),
    )
    return rng.choices(wishes, (5, 2, 1))
