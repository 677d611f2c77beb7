"""The figures that follow from a unit's record."""

from engine.rulesets.houses.book import SKILLS, STEEL, HousesBook, SkillName
from engine.rulesets.houses.realm import Character, Realm, Skill, Unit


def starting_skills(book: HousesBook, type: str, named: tuple[SkillName, ...] = ()) -> dict[str, Skill]:
    """Two skills: those named, and then the type's own, the favored one first."""
    two = list(dict.fromkeys((*named, *book.data.types[type].skills)))[:2]
    return {name: Skill(book.data.starting_skill * (name in two)) for name in SKILLS}


def health(book: HousesBook, unit: Unit) -> int:
    data = book.data
    armor = data.improved_armor if unit.armor else 0
    character = data.character.health if unit.character else 0
    return max(data.least_health, *unit.levels.values()) + armor + character + unit.extra_health


def attack(book: HousesBook, character: Character | None) -> int:
    if character is None:
        return 0
    bonus = book.data.character
    has_advantage = any(advantage in book.data.advantages for advantage in character.advantages)
    return bonus.attack + bonus.advantage * has_advantage + bonus.steel * (STEEL in character.advantages)


def defense(book: HousesBook, unit: Unit) -> int:
    return book.data.character.defense if unit.character else 0


def breached_by(book: HousesBook, realm: Realm, battle: str) -> str | None:
    """What has breached the defender's fortifications, if anything has."""
    attackers = realm.in_the_field(battle, realm.battles[battle].attacker).values()
    engine = next((unit.name for unit in attackers if book.data.types[unit.type].breaches), None)
    return engine or ("stealth" if realm.battles[battle].breached else None)


def buffer(book: HousesBook, realm: Realm, battle: str) -> int:
    """The Health that fortifications lend each defending unit, afresh every round."""
    works = realm.houses[realm.battles[battle].defender].fortification
    return book.data.fortifications[works] if works and not breached_by(book, realm, battle) else 0
