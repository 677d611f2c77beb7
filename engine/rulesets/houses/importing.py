"""Bringing the realm into line with a sheet. What the sheet leaves out is left as it is."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from engine.impossible import Impossible
from engine.rulesets.houses import orders, sheets, strength, units
from engine.rulesets.houses.book import INFANTRY, SKILLS
from engine.rulesets.houses.draft import Draft, label
from engine.rulesets.houses.realm import House, Skill, Unit, is_guards_name
from orders.names import letters

Values = Mapping[str, str | int]


def apply(draft: Draft, order: orders.Import) -> None:
    """Raises `Impossible`, with a line for each row at fault."""
    names = {letters(name): name for name in draft.realm.houses}
    rows: dict[str, list[orders.Row]] = defaultdict(list)
    for row in order.rows:
        rows[names.setdefault(letters(row.house_name), row.house_name)].append(row)
    rosters: dict[str, dict[str, Unit]] = defaultdict(dict)
    for id, unit in draft.realm.units.items():
        rosters[unit.house][id] = unit
    faults: list[str] = []
    for name, own in rows.items():
        touched = len(draft.touched)
        _house(draft, name, own, faults)
        _roster(draft, name, [row for row in own if row.unit], rosters[name], faults)
        if len(draft.touched) > touched:
            draft.house(name)
            draft.against[name] = None
    if faults:
        raise Impossible("\n".join(faults))


def _house(draft: Draft, name: str, rows: list[orders.Row], faults: list[str]) -> None:
    given: dict[str, tuple[str, str | int]] = {}
    for row in rows:
        for column, value in row.house.items():
            if (first := given.setdefault(column, (row.where, value)))[1] != value:
                faults.append(f"{row.where}: House {name} has {column} {value} here, but {first[1]} in {first[0]}.")
    known = draft.realm.houses.get(name)
    house = replace(
        known or House(wealth=draft.book.data.starting_wealth), **{key: each[1] for key, each in given.items()}
    )
    if house != known:
        draft.put("houses", name, house)
        if min(house.wealth, house.trophies) < 0:
            draft.flags["houses", name] = ["Wealth and Trophies are never below 0"]


def _roster(draft: Draft, house: str, rows: list[orders.Row], known: dict[str, Unit], faults: list[str]) -> None:
    """Each row stands for the first unit of its name that no row above stands for; the living before the fallen."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for id, unit in known.items():
        by_name[letters(unit.name)].append(id)
    named = {str(row.unit["unit"]) for row in rows if "unit" in row.unit}
    spare = {type: units.default_names(type, named) for type in ("", *draft.book.data.types)}
    guards = {id for id, unit in known.items() if unit.is_guard and unit.lives}
    if len(living := [row for row in rows if row.unit.get("status", "active") == "active"]) > units.MOST_LIVING:
        faults.append(f"{living[units.MOST_LIVING].where}: a House may have at most {units.MOST_LIVING} units.")
        return
    for row in rows:
        name = str(row.unit.get("unit", "")) or next(spare[str(row.unit.get("type", ""))])
        alike, lives = by_name[letters(name)], row.unit.get("status", "active") == "active"
        id = next((each for each in alike if known[each].lives == lives), next(iter(alike), ""))
        try:
            unit = _updated(draft, known[id], row.unit) if id else _new(draft, house, name, row.unit)
            if id and unit != known[id] and known[id].battle:
                where = f"{'is' if known[id].lives else 'fell'} in {unit.battle}"
                raise Impossible(f"{label(id, unit)} {where}, so a sheet cannot change it.")
        except Impossible as impossible:
            faults.append(f"{row.where}: {impossible}")
            continue
        if id:
            alike.remove(id)
        if unit != known.get(id):
            id = _store(draft, id, unit)
            guards = guards | {id} if unit.is_guard and unit.lives else guards - {id}
            second = ["a House has one Honor Guard"] * (id in guards and len(guards) > 1)
            draft.flags["units", id] = sheets.flags(draft.book, unit) + second


def _store(draft: Draft, id: str, unit: Unit) -> str:
    if not id:
        return draft.add_unit(unit)
    if unit.character and not unit.lives:
        draft.amend("characters", unit.character, unit=None)
        unit = replace(unit, character=None)
    draft.put("units", id, unit)
    return id


def _new(draft: Draft, house: str, name: str, given: Values) -> Unit:
    type = str(given.get("type") or (INFANTRY if is_guards_name(name) else ""))
    if not (type := type or draft.book.names["unit type"].exact(name) or ""):
        raise Impossible(f"{f'“{name}”' if 'unit' in given else 'This unit'} needs a type, such as Infantry.")
    if any(skill in given for skill in SKILLS):
        skills: dict[str, Skill] = {skill: Skill(int(given.get(skill, 0))) for skill in SKILLS}
    else:
        skills = strength.starting_skills(draft.book, type)
    return _updated(draft, replace(Unit(house, name, type), **skills), given)


def _updated(draft: Draft, unit: Unit, given: Values) -> Unit:
    changes: dict[str, object] = {column: given[column] for column in ("type", "equipment") if column in given}
    for name in SKILLS:
        if (level := int(given.get(name, unit.skill(name).level))) != unit.skill(name).level:
            changes[name] = unit.skill(name).set_to(level, "a sheet", draft.request)
    if "armor" in given:
        changes["armor"] = (unit.armor or draft.request) if given["armor"] == "improved" else None
    # With no battle to be captured after, a defeated unit is simply lost.
    status = given.get("status", unit.status)
    if {status, unit.status} != {"defeated", "destroyed"} and status != unit.status:
        changes["status"] = "destroyed" if status == "defeated" else status
    unit = replace(unit, **changes)
    if "health" in given:
        unit = replace(unit, extra_health=unit.extra_health + int(given["health"]) - strength.health(draft.book, unit))
    return unit
