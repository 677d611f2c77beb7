"""Houses, their members and their characters."""

import re

from engine.impossible import Impossible
from engine.rulesets.houses import orders, units
from engine.rulesets.houses.book import DRAGON, HONOR_GUARD, INFANTRY, NONE
from engine.rulesets.houses.draft import Draft, house_names
from engine.rulesets.houses.fields import is_id
from engine.rulesets.houses.realm import Character, House
from orders.names import Names, letters
from orders.wording import count

MOST_CHARACTERS_EACH = 20
MOST_ADVANTAGES = 20


def house_name(typed: str) -> str:
    return typeable(re.sub(r"(?i)^house (?:of )?(?=.)", "", typed))


def typeable(name: str) -> str:
    if letters(name) == letters("Yourname"):
        raise Impossible(f"Write a name of your own in place of “{name}”.")
    if is_id(name) or not letters(name) or re.search(r'[,;:?"“”]|\. |\b(?:with|as|to)\b', name, re.I):
        rule = "It cannot look like U7 or B7, or hold a comma, colon or full stop, or the word with, as or to."
        raise Impossible(f"The name “{name}” could not be typed in an order. {rule}")
    return name


def found(draft: Draft, order: orders.Found) -> None:
    data, name, chosen = draft.book.data, house_name(order.house), order.bonus or ()
    if taken := house_names(tuple(draft.realm.houses)).exact(name):
        raise Impossible(f"There is a House {taken} already. To become one of its members, send ENTER {taken}.")
    if len(chosen) > (bonus := data.ranks[order.rank]):
        raise Impossible(f"A {order.rank} House has {count(bonus, 'bonus unit')}, not {len(chosen)}.")
    if DRAGON in chosen:
        raise Impossible("A dragon is never a bonus unit. Only staff grant one.")
    draft.put("houses", name, House(order.region, order.rank, data.starting_wealth))
    _join(draft, name)
    units.raise_unit(draft, name, INFANTRY, HONOR_GUARD)
    for type in (data.regions[order.region], *chosen, *[INFANTRY] * (bonus - len(chosen))):
        units.raise_unit(draft, name, type)


def enter(draft: Draft, order: orders.Enter) -> None:
    name, _ = draft.house(order.house)
    if draft.realm.members.get(draft.by) == name:
        raise Impossible(f"You are a member of House {name} already. To add a character, send CHARACTER.")
    _join(draft, name)
    if order.character:
        _add_character(draft, order.character, ())


def _join(draft: Draft, house: str) -> None:
    """A person is in one House at a time. Their characters stay with the House that they leave."""
    if left := draft.realm.members.get(draft.by):
        if draft.houses:
            raise Impossible("A request is for one House. Send this in a mail of its own.")
        draft.against[left] = None
    draft.put("members", draft.by, house)
    draft.own_house()


def character(draft: Draft, order: orders.Character) -> None:
    advantages = tuple(advantage for advantage in order.advantages if advantage != NONE)
    if len(advantages) > MOST_ADVANTAGES:
        raise Impossible(f"A character may have at most {MOST_ADVANTAGES} Advantages.")
    house, name = draft.own_house(), Names(draft.realm.characters).exact(order.name)
    known = draft.realm.characters[name] if name else None
    if name and known and (known.player, known.house) == (draft.by, house):
        if known.unit:
            units.require_at_home(known.unit, draft.realm.units[known.unit])
        draft.amend("characters", name, advantages=advantages)
    else:
        _add_character(draft, order.name, advantages)


def _add_character(draft: Draft, name: str, advantages: tuple[str, ...]) -> None:
    characters = draft.realm.characters
    if taken := Names(characters).exact(name):
        raise Impossible(f"There is a character called {taken} in House {characters[taken].house}. Add a surname.")
    if sum(each.player == draft.by for each in characters.values()) >= MOST_CHARACTERS_EACH:
        raise Impossible(f"A person may have at most {MOST_CHARACTERS_EACH} characters.")
    draft.put("characters", typeable(name), Character(draft.own_house(), draft.by, advantages))


def fortify(draft: Draft, order: orders.Fortify) -> None:
    house = draft.own_house()
    for id, battle in draft.realm.battles.items():
        if battle.defender == house and not battle.outcome and order.works != "temporary fortifications":
            raise Impossible(f"House {house} is under attack in {id}, so only temporary fortifications can be built.")
    draft.amend("houses", house, fortification=None if order.works == NONE else order.works)
