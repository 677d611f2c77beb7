"""What a battle leaves: veterans, captures, and Trophies to spend."""

from engine.impossible import Impossible
from engine.requests.request import key
from engine.rulesets.houses import orders, units
from engine.rulesets.houses.book import HONOR_GUARD, SKILLS
from engine.rulesets.houses.draft import Draft, label
from engine.rulesets.houses.realm import Battle, Outcome, Unit
from orders.names import letters
from orders.wording import listing

MOST_ADVANCEMENTS = 100


def trophies(number: int) -> str:
    return f"{number} {'Trophy' if number == 1 else 'Trophies'}"


def _decided(draft: Draft, id: str) -> tuple[Battle, Outcome]:
    house, battle = draft.own_house(), draft.battle(id)
    if house not in battle.sides:
        raise Impossible(f"{id} is between {listing(battle.sides)}.")
    if not battle.outcome:
        raise Impossible(f"{id} has not been decided yet.")
    draft.read.add(key("battles", id, "outcome"))
    return battle, battle.outcome


def has_gained(unit: Unit, battle: str) -> bool:
    return any(unit.skill(name).came_from(f"battle {battle}") for name in SKILLS)


def veteran(draft: Draft, order: orders.Veteran) -> None:
    (_, outcome), (id, unit) = _decided(draft, order.battle), units.improvable(draft, order.unit)
    if id not in outcome.fought:
        raise Impossible(f"{label(id, unit)} did not fight in {order.battle}.")
    if has_gained(unit, order.battle):
        raise Impossible(f"{label(id, unit)} has had its gain from {order.battle}, and a battle gives only one.")
    units.improve(draft, id, order.skill, f"battle {order.battle}")


def capture(draft: Draft, order: orders.Capture) -> None:
    battle, outcome = _decided(draft, order.battle)
    house, data = draft.own_house(), draft.book.data
    id, unit = draft.unit(order.unit, enemy := battle.rival(house))
    if id not in outcome.defeated:
        raise Impossible(f"{label(id, unit)} was not defeated in {order.battle}.")
    if unit.is_guard or unit.is_dragon:
        raise Impossible(f"{'A dragon' if unit.is_dragon else f'An {HONOR_GUARD}'} is never captured.")
    if unit.status != "defeated":
        raise Impossible(f"{label(id, unit)} has been {unit.status} already.")
    if order.battle not in draft.realm.windows and not draft.filed_earlier:
        raise Impossible(f"{label(id, unit)} is destroyed: a capture is asked for within {data.days_to_capture} days.")
    _pay(draft, house, data.trophies_to_capture)
    draft.against[enemy] = None
    draft.amend("units", id, status="captured")
    units.raise_unit(draft, house, unit.type)


def spend(draft: Draft, order: orders.Spend) -> None:
    name, price = draft.own_house(), draft.book.data.trophies_for_wealth
    house = draft.realm.houses[name]
    if order.trophies < 1:
        raise Impossible("Spend at least one Trophy.")
    if letters(order.purpose) in ("wealth", "housewealth", "wealthlevel", "morewealth"):
        if order.trophies % price:
            raise Impossible(f"A level of Wealth costs {trophies(price)}.")
        draft.amend("houses", name, wealth=house.wealth + order.trophies // price)
    elif len(house.advancements) < MOST_ADVANCEMENTS:
        draft.amend("houses", name, advancements=(*house.advancements, order.purpose))
    else:
        raise Impossible(f"A House may have at most {MOST_ADVANCEMENTS} advancements.")
    _pay(draft, name, order.trophies)


def _pay(draft: Draft, house: str, price: int) -> None:
    if (held := draft.realm.houses[house].trophies) < price:
        raise Impossible(f"That costs {trophies(price)}, and House {house} has {held}.")
    draft.amend("houses", house, trophies=held - price)
