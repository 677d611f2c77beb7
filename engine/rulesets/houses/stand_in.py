"""Our stand-in for the World Battle System, which is not published with the rules."""

from dataclasses import dataclass

from engine.events import Event
from engine.protocol import Step
from engine.rulesets.houses import orders, strength
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.draft import label
from engine.rulesets.houses.realm import Realm, Unit
from engine.rulesets.houses.war import DRAW


class Fought(Event, frozen=True):
    battle: str
    attacker: str
    defender: str
    by: str | None  # What had breached the fortifications.
    buffer: int
    rounds: int
    fallen: tuple[tuple[int, str, str], ...]  # The round, the House and the unit.
    victor: str | None


@dataclass
class _Fighter:
    id: str
    unit: Unit
    attack: int
    defense: int
    health: int
    buffer: int = 0


def _fighters(book: HousesBook, realm: Realm, battle: str, house: str) -> list[_Fighter]:
    fighters = []
    for id, unit in realm.in_the_field(battle, house).items():
        skill = max(unit.skill(name).level for name in book.data.stand_in.skills)
        attack = strength.attack(book, realm.characters.get(unit.character or ""))
        fighters.append(
            _Fighter(id, unit, skill + attack, skill + strength.defense(book, unit), strength.health(book, unit))
        )
    return fighters


def fight(realm: Realm, id: str, step: Step[HousesBook]) -> orders.Outcome:
    """Everyone who stands at the start of a round strikes in it, at the enemy who is nearest to falling."""
    book, battle = step.book, realm.battles[id]
    attackers, defenders = (_fighters(book, realm, id, side) for side in battle.sides)
    buffer = strength.buffer(book, realm, id)
    fallen: dict[str, tuple[int, str, str]] = {}
    rounds = 0
    while attackers and defenders and rounds < book.data.stand_in.rounds:
        rounds += 1
        for defender in defenders:
            defender.buffer = buffer
        for side, enemies in ((attackers, defenders), (defenders, attackers)):
            for fighter in side:
                _strike(fighter, enemies, id, step)
        for each in (*attackers, *defenders):
            if each.health <= 0:
                fallen[each.id] = rounds, each.unit.house, label(each.id, each.unit)
        attackers, defenders = ([each for each in side if each.id not in fallen] for side in (attackers, defenders))
    victor = None if bool(attackers) == bool(defenders) else battle.attacker if attackers else battle.defender
    breach = strength.breached_by(book, realm, id) if realm.houses[battle.defender].fortification else None
    step.tell(Fought(id, *battle.sides, breach, buffer, rounds, tuple(fallen.values()), victor))
    return orders.Outcome(id, f"{victor} won" if victor else DRAW, tuple(fallen) or None)


def _strike(fighter: _Fighter, enemies: list[_Fighter], battle: str, step: Step[HousesBook]) -> None:
    target = min(
        (each for each in enemies if each.health > 0), key=lambda each: each.health + each.buffer, default=None
    )
    if target is None:
        return
    die = step.book.data.stand_in.die
    blow = step.dice.roll(die, f"{battle}, {fighter.id} attacks") + fighter.attack
    if blow > step.dice.roll(die, f"{battle}, {target.id} defends") + target.defense:
        if target.buffer:
            target.buffer -= 1
        else:
            target.health -= 1
