"""Going to war: declaring it, mustering, characters in the field, breaches, and the aftermath."""

from engine.impossible import Impossible
from engine.requests.request import key
from engine.rulesets.houses import orders, strength, units
from engine.rulesets.houses.draft import Draft, label
from engine.rulesets.houses.fields import ALL
from engine.rulesets.houses.realm import Battle, Outcome
from orders.wording import listing

DRAW = "draw"


def declare(draft: Draft, order: orders.War) -> None:
    house, (enemy, _) = draft.own_house(), draft.house(order.house)
    if enemy == house:
        raise Impossible("A House cannot make war on itself.")
    draft.against[enemy] = None
    _take_the_field(draft, draft.add_battle(Battle(house, enemy)), order.units)


def muster(draft: Draft, order: orders.Muster) -> None:
    house, battle = draft.own_house(), undecided(draft, order.battle)
    if house not in battle.sides:
        raise Impossible(f"{order.battle} is between {listing(battle.sides)}.")
    draft.against[battle.rival(house)] = None
    _take_the_field(draft, order.battle, order.units)


def _take_the_field(draft: Draft, battle: str, named: tuple[str, ...]) -> None:
    at_home = [id for id, unit in draft.realm.units_of(draft.own_house()).items() if unit.lives and not unit.battle]
    if not at_home:
        raise Impossible("Your House has no unit that is free to march.")
    for id, unit in dict(units.own_living(draft, typed) for typed in (at_home if named == (ALL,) else named)).items():
        units.require_at_home(id, unit)
        draft.amend("units", id, battle=battle)


def undecided(draft: Draft, id: str) -> Battle:
    battle = draft.battle(id)
    if battle.outcome:
        raise Impossible(f"{id} was decided by {battle.outcome.request}.")
    return battle


def attach(draft: Draft, order: orders.Attach) -> None:
    (name, character), (id, unit) = draft.own_character(order.character), units.own_living(draft, order.unit)
    if unit.character:
        raise Impossible(f"{unit.character} is with {label(id, unit)}, and a unit takes one character.")
    if character.fell_in:
        raise Impossible(f"{name}'s unit fell in {character.fell_in}. Choose their FATE first.")
    if character.unit:
        units.require_at_home(character.unit, draft.realm.units[character.unit])
        draft.amend("units", character.unit, character=None)
    if unit.battle in draft.before.battles:
        draft.against[draft.battle(unit.battle).rival(unit.house)] = None
    draft.amend("units", id, character=name)
    draft.amend("characters", name, unit=id)


def breach(draft: Draft, order: orders.Breach) -> None:
    battle = undecided(draft, order.battle)
    draft.houses |= dict.fromkeys(battle.sides)
    if not draft.realm.houses[battle.defender].fortification:
        raise Impossible(f"House {battle.defender} has no fortifications to breach.")
    if by := strength.breached_by(draft.book, draft.realm, order.battle):
        raise Impossible(f"The fortifications are breached already, by {by}.")
    if order.means != "stealth":
        raise Impossible(f"House {battle.attacker} has no Support unit or dragon in {order.battle}.")
    draft.amend("battles", order.battle, breached=True)


def fight(draft: Draft, order: orders.Fight) -> None:
    """Only asks whether it can be fought. What is filed is the outcome that the dice then give."""
    for side in undecided(draft, order.battle).sides:
        if not draft.realm.in_the_field(order.battle, side):
            raise Impossible(f"House {side} has mustered nobody. Wait for its MUSTER, or record an OUTCOME.")


def aftermath(draft: Draft, order: orders.Outcome) -> None:
    battle, field = undecided(draft, order.battle), draft.realm.in_the_field(order.battle)
    draft.houses |= dict.fromkeys(battle.sides)
    verdicts = {f"{side} won": side for side in battle.sides} | {DRAW: None}
    if order.verdict not in verdicts:
        raise Impossible(f"Give the outcome of {order.battle} as {listing(verdicts, 'or')}.")
    victor = verdicts[order.verdict]
    if order.defeated == (ALL,):
        raise Impossible("Name each unit that was defeated, on either side.")
    defeated = dict(draft.unit(typed, *battle.sides) for typed in order.defeated or ())
    if absent := [label(id, unit) for id, unit in defeated.items() if id not in field]:
        raise Impossible(f"{listing(absent)} did not fight in {order.battle}.")
    for id, unit in field.items():
        draft.read.add(key("units", id, "battle"))
        if unit.character:
            draft.amend("units", id, character=None)
            draft.amend("characters", unit.character, unit=None, fell_in=order.battle if id in defeated else None)
        if id in defeated:
            draft.amend("units", id, status="destroyed" if unit.is_guard or unit.is_dragon else "defeated")
        else:
            draft.amend("units", id, battle=None)
    if victor and (trophies := sum(unit.house != victor for unit in defeated.values())):
        draft.amend("houses", victor, trophies=draft.realm.houses[victor].trophies + trophies)
    draft.amend("battles", order.battle, outcome=Outcome(victor, tuple(field), tuple(defeated), draft.request))


def fate(draft: Draft, order: orders.Fate) -> None:
    name, character = draft.own_character(order.character)
    if not character.fell_in:
        raise Impossible(f"{name} has no fate to choose: that comes when their unit is defeated.")
    draft.against[draft.battle(character.fell_in).rival(character.house)] = None
    draft.amend("characters", name, fell_in=None, fate=f"chose to {order.fate} in {character.fell_in}")
