"""Raising units and improving them."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from engine.impossible import Impossible
from engine.requests.request import key
from engine.rulesets.houses import orders, strength
from engine.rulesets.houses.book import DRAGON, HONOR_GUARD, INFANTRY, SkillName
from engine.rulesets.houses.draft import Draft, label
from engine.rulesets.houses.fields import is_id
from engine.rulesets.houses.realm import Unit, is_guards_name

MOST_LIVING = 200


def raise_unit(draft: Draft, house: str, type: str, name: str | None = None, skills: tuple[SkillName, ...] = ()) -> str:
    fellows = draft.realm.units_of(house).values()
    if sum(unit.lives for unit in fellows) >= MOST_LIVING:
        raise Impossible(f"A House may have at most {MOST_LIVING} units.")
    if len(skills) > 2:
        raise Impossible("A new unit starts with two skills.")
    name = name or next(default_names(type, {unit.name for unit in fellows}))
    return draft.add_unit(replace(Unit(house, name, type), **strength.starting_skills(draft.book, type, skills)))


def default_names(type: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{_ordinal(number)} {type}") not in taken)


def _ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def checked_name(name: str | None, *, guard: bool = False) -> str | None:
    if name and is_id(name):
        raise Impossible(f"“{name}” would be taken for a unit's id. Choose another name.")
    if name and is_guards_name(name) and not guard:
        raise Impossible(f"A House has one {HONOR_GUARD}. If it is lost, RECRUIT {HONOR_GUARD} replaces it.")
    if guard and not is_guards_name(name or ""):
        return f"{name} ({HONOR_GUARD})" if name else HONOR_GUARD
    return name


def recruit(draft: Draft, order: orders.Recruit) -> None:
    house, guard = draft.own_house(), order.type == HONOR_GUARD
    if order.type == DRAGON:
        raise Impossible("A dragon cannot be recruited. Only staff grant one.")
    for id, unit in draft.realm.units_of(house).items():
        if guard and unit.is_guard:
            draft.read.add(key("units", id, "status"))
            if unit.lives:
                raise Impossible(f"A House has one {HONOR_GUARD}, and {label(id, unit)} still stands.")
    raise_unit(
        draft, house, INFANTRY if guard else order.type, checked_name(order.name, guard=guard), order.skills or ()
    )
    draft.significant = True


def own_living(draft: Draft, typed: str) -> tuple[str, Unit]:
    id, unit = draft.unit(typed, draft.own_house())
    if not unit.lives:
        raise Impossible(f"{label(id, unit)} was {draft.realm.status(unit)}{f' in {unit.battle}' * bool(unit.battle)}.")
    return id, unit


def require_at_home(id: str, unit: Unit) -> None:
    if unit.battle:
        battle = "a battle" if not is_id(unit.battle) else unit.battle
        raise Impossible(f"{label(id, unit)} is in {battle}, and is locked until that is decided.")


def improvable(draft: Draft, typed: str) -> tuple[str, Unit]:
    id, unit = own_living(draft, typed)
    if unit.is_dragon:
        raise Impossible(f"{label(id, unit)} is a dragon, and dragons gain nothing from training, armor or battle.")
    require_at_home(id, unit)
    return id, unit


def improve(draft: Draft, id: str, name: SkillName, source: str) -> None:
    unit, highest = draft.realm.units[id], draft.book.data.highest_skill
    skill = unit.skill(name)
    if skill.level >= highest:
        raise Impossible(
            f"{label(id, unit)} has {name.capitalize()} {skill.level:+}, and no skill rises above {highest:+}."
        )
    draft.amend("units", id, **{name: skill.set_to(skill.level + 1, source, draft.request)})


def train(draft: Draft, order: orders.Train) -> None:
    id, _ = improvable(draft, order.unit)
    improve(draft, id, order.skill, "training")
    draft.significant = True


def armor(draft: Draft, order: orders.Armor) -> None:
    id, unit = improvable(draft, order.unit)
    if unit.armor is not None:
        raise Impossible(f"{label(id, unit)} has improved armor already, and armor is improved only once.")
    draft.amend("units", id, armor=draft.request)
    draft.significant = True


def skills(draft: Draft, order: orders.Skills) -> None:
    id, unit = improvable(draft, order.unit)
    start = strength.starting_skills(draft.book, unit.type, order.skills)
    if len(order.skills) > 2:
        raise Impossible("A new unit starts with two skills.")
    if sorted(unit.levels.values()) != sorted(skill.level for skill in start.values()):
        raise Impossible(f"{label(id, unit)} is no longer a new unit, so its skills change only by training or battle.")
    draft.read |= {key("units", id, name) for name in start}
    draft.amend("units", id, **start)


def rename(draft: Draft, order: orders.Rename) -> None:
    id, unit = own_living(draft, order.unit)
    if not order.name:
        raise Impossible("Put the new name in quotes.")
    draft.amend("units", id, name=checked_name(order.name, guard=unit.is_guard))


def equip(draft: Draft, order: orders.Equip) -> None:
    id, _ = own_living(draft, order.unit)
    draft.amend("units", id, equipment=order.equipment)
