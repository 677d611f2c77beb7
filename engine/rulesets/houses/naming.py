"""The names that an order may use. Each set is kept while it lasts, since most requests change none of them."""

from collections import Counter
from functools import lru_cache

from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.draft import house_names, spellings
from engine.rulesets.houses.view import View
from engine.rulesets.houses.war import DRAW
from orders.names import Names, Vocabulary, letters


def names(book: HousesBook, view: View) -> Vocabulary:
    realm, houses = view.realm, tuple(view.realm.houses)
    own = realm.units_of(view.house)
    living = tuple((name, id) for id, unit in own.items() if unit.lives for name in dict.fromkeys(spellings(unit)))
    return {
        **book.names,
        "House": house_names(houses),
        "unit": _units(living),
        "character": _characters(tuple(name for name, each in realm.characters.items() if each.house == view.house)),
        "record": _records(tuple(realm.characters), houses, living),
        "verdict": _verdicts(tuple(side for id in view.open_battles for side in realm.battles[id].sides)),
    }


def _ids(living: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """An id outlasts a RENAME, so a name stands for its unit's id unless two units share it."""
    shared = Counter(letters(name) for name, _ in living)
    return {name: id if shared[letters(name)] == 1 else name for name, id in living}


@lru_cache(maxsize=256)
def _units(living: tuple[tuple[str, str], ...]) -> Names:
    return Names((), _ids(living))


@lru_cache(maxsize=256)
def _characters(own: tuple[str, ...]) -> Names:
    return Names(own)


@lru_cache(maxsize=64)
def _records(characters: tuple[str, ...], houses: tuple[str, ...], living: tuple[tuple[str, str], ...]) -> Names:
    return Names((*characters, *houses), {f"House {name}": name for name in houses} | _ids(living))


@lru_cache(maxsize=64)
def _verdicts(sides: tuple[str, ...]) -> Names:
    forms = {
        form: f"{side} won"
        for side in sides
        for house in (side, f"House {side}")
        for form in (f"{house} wins", f"{house} won", f"{house} victory", f"won by {house}")
    }
    return Names((*dict.fromkeys(forms.values()), DRAW), forms | dict.fromkeys(("drawn", "tie"), DRAW))
