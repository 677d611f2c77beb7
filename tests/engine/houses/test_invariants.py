"""No sequence of requests, decisions and reverts breaks a rule."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec

from engine.requests.archive import decision_number, took_effect
from engine.rulesets.houses.book import SKILLS
from tests.engine.houses.court import Refused, marches

TABLES = ("houses", "units", "characters", "battles", "members")


def random_order(court, rng):
    realm, who, staff = court.realm, rng.choice(court.players), rng.choice(court.staff)
    own = list(realm.units_of(realm.members.get(who))) or ["U1"]
    unit, anyones = rng.choice(own), rng.choice([*realm.units, "U1"])
    battle, house = rng.choice([*realm.battles][-2:] or ["B1"]), rng.choice([*realm.houses, "Tarth"])
    field = list(realm.in_the_field(battle)) or ["U1"]
    skill, character = rng.choice(("fighting", "fighting", "tactics")), f"{who}{rng.choice(('sa', 'ric'))}"
    waiting = rng.choice([*court.game.queue.open] or ["R1"])
    recent = f"R{max(1, court.game.queue.filed - rng.randrange(8))}"
    changes = [
        *[f"TRAIN {unit} {skill}\n" * rng.randint(1, 3), f"ARMOR {unit}", f"SKILLS {unit} stealth, {skill}"],
        *[f"RECRUIT {rng.choice(('ranged', 'honor guard'))}", f'RENAME {unit} "Band {rng.randrange(3)}"'],
        *[f"FOUND {house}, Vale, minor", f"ENTER {house}", f"CHARACTER {character}: Alert", "FORTIFY small keep"],
        *[f"ATTACH {character} to {unit}", f"FATE {character} escape", f"WAR on {house} with {unit}"],
        *[f"MUSTER {battle} all", f"VETERAN {unit} {skill} {battle}", "SPEND 2 trophies on a sept"],
        *[f"CAPTURE {rng.choice(field)} {battle}"] * 2,
        *[f"CHARACTER {character}: none\nATTACH {character} to {unit}\nWAR on {house} with all"] * 2,
        *map(str, court.sight(who).prompt().lines * 2),
    ]
    duties = [
        *[f"APPROVE {waiting}"] * 12,
        *[f"REVERT {recent} A slip."] * 3,
        *[f"DENY {waiting} No.", f"ASK {waiting} Why?", f"FIGHT {battle}", f"BREACH {battle} stealth"],
        *[f"OUTCOME {battle} {house} won defeated {', '.join(rng.sample(field, len(field) // 2 + 1))}"] * 3,
        *[f"ADJUST {house} trophies {rng.randint(-2, 2):+} So.", f"ADJUST {anyones} {skill} +2 So."],
    ]
    return (
        (who, "\n".join(rng.sample(changes, rng.choice((1, 1, 2)))))
        if rng.random() < 0.5
        else (staff, rng.choice(duties))
    )


def assert_lawful(realm):
    assert all(house.trophies >= 0 and house.wealth >= 0 for house in realm.houses.values())
    assert set(realm.members.values()) <= set(realm.houses)
    guards = Counter(unit.house for unit in realm.units.values() if unit.is_guard and unit.lives)
    assert max(guards.values(), default=0) <= 1
    for id, unit in realm.units.items():
        assert unit.house in realm.houses
        assert all(0 <= level <= 7 for level in unit.levels.values())
        assert not (unit.is_guard and unit.status in ("defeated", "captured"))
        assert not unit.battle or bool(realm.battles[unit.battle].outcome) != unit.lives
        assert not unit.character or (unit.lives and realm.characters[unit.character].unit == id)
        battles = Counter(re.findall(r"B\d+", " ".join(unit.skill(name).earned for name in SKILLS)))
        assert all(gains == 1 and id in realm.battles[battle].outcome.fought for battle, gains in battles.items())
    assert all(realm.units[each.unit].character == name for name, each in realm.characters.items() if each.unit)


def from_the_audit_trail(court):
    """The realm as its approved requests alone account for it."""
    tables = {table: {} for table in TABLES}
    for request in sorted(filter(took_effect, court.game.archive.requests.values()), key=decision_number):
        for edit in request.proposal.edits:
            if edit.field:
                tables[edit.table][edit.id] = tables[edit.table][edit.id] | {edit.field: edit.after}
            elif edit.after is None:
                del tables[edit.table][edit.id]
            else:
                tables[edit.table][edit.id] = edit.after
    return msgspec.convert(tables, type(court.realm))


def test_no_sequence_breaks_a_rule():
    seen = Counter()
    for seed in range(8):
        rng, court = Random(seed), marches(rosters=("public", "private")[seed % 2])
        for _ in range(700):
            with suppress(Refused):
                court.send(*random_order(court, rng))
            court.wait(days=rng.random() / 8)
            assert_lawful(court.realm)
        audited = from_the_audit_trail(court)
        assert [getattr(audited, table) for table in TABLES] == [getattr(court.realm, table) for table in TABLES]
        for request in court.game.archive.requests.values():
            seen.update((request.status, change.split()[0]) for change in request.changes)
    assert all(seen["approved", verb] for verb in ("CAPTURE", "VETERAN", "ATTACH", "FATE", "SPEND"))
    assert all(seen[status, "OUTCOME"] and seen[status, "TRAIN"] for status in ("reverted", "stale"))
