"""The records of a realm. Each is frozen, and is replaced only by an approved request."""

from datetime import datetime
from functools import lru_cache
from typing import Literal

import msgspec

from engine.rulesets.houses.book import DRAGON, HONOR_GUARD, SKILLS, SkillName
from orders.names import letters

UnitStatus = Literal["active", "defeated", "destroyed", "captured"]


class Record(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class House(Record, frozen=True, omit_defaults=False):
    region: str | None = None
    rank: str | None = None
    wealth: int = 0
    trophies: int = 0
    fortification: str | None = None
    advancements: tuple[str, ...] = ()


class Skill(Record, frozen=True, array_like=True):
    level: int = 0
    earned: str = ""  # What granted each improvement: "training (R12), battle B4 (R15)".

    def set_to(self, level: int, source: str, request: str) -> "Skill":
        return Skill(level, f"{self.earned}, {source} ({request})".removeprefix(", "))

    def came_from(self, source: str) -> bool:
        return f"{source} (" in self.earned


class Unit(Record, frozen=True):
    house: str
    name: str
    type: str
    fighting: Skill = Skill()
    marksmanship: Skill = Skill()
    equestrian: Skill = Skill()
    tactics: Skill = Skill()
    awareness: Skill = Skill()
    stealth: Skill = Skill()
    stewardship: Skill = Skill()
    armor: str | None = None  # The request that improved it.
    extra_health: int = 0  # What staff or an import have put on top of the rule's figure.
    equipment: str = ""
    rider: str | None = None
    status: UnitStatus = "active"
    battle: str | None = None  # The one that it is in, or fell in.
    character: str | None = None

    def skill(self, name: SkillName) -> Skill:
        skill: Skill = getattr(self, name)
        return skill

    @property
    def levels(self) -> dict[SkillName, int]:
        return {name: getattr(self, name).level for name in SKILLS}

    @property
    def is_guard(self) -> bool:
        return is_guards_name(self.name)

    @property
    def is_dragon(self) -> bool:
        return self.type == DRAGON

    @property
    def lives(self) -> bool:
        return self.status == "active"


@lru_cache(maxsize=4096)
def is_guards_name(name: str) -> bool:
    """An Honor Guard is known by its name, so that it stays one in a spreadsheet."""
    return letters(HONOR_GUARD) in letters(name)


class Character(Record, frozen=True, omit_defaults=False):
    house: str
    player: str
    advantages: tuple[str, ...] = ()
    unit: str | None = None
    fell_in: str | None = None  # The battle in which their unit was defeated, until they choose their fate.
    fate: str | None = None


class Outcome(Record, frozen=True):
    victor: str | None
    fought: tuple[str, ...]
    defeated: tuple[str, ...]
    request: str


class Battle(Record, frozen=True):
    attacker: str
    defender: str
    breached: bool = False  # By stealth. A breach by a unit follows from its being in the field.
    outcome: Outcome | None = None

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender

    def rival(self, house: str) -> str:
        return self.defender if house == self.attacker else self.attacker


class Realm(msgspec.Struct):
    houses: dict[str, House] = {}
    units: dict[str, Unit] = {}
    characters: dict[str, Character] = {}
    battles: dict[str, Battle] = {}
    members: dict[str, str] = {}  # Each person's House.
    windows: dict[str, datetime] = {}  # The battles whose defeated may still be captured, and until when.
    units_raised: int = 0
    battles_called: int = 0
    phase: int = 1

    def copy(self) -> "Realm":
        return msgspec.structs.replace(
            self,
            houses=self.houses.copy(),
            units=self.units.copy(),
            characters=self.characters.copy(),
            battles=self.battles.copy(),
            members=self.members.copy(),
            windows=self.windows.copy(),
        )

    def units_of(self, house: str | None) -> dict[str, Unit]:
        return {id: unit for id, unit in self.units.items() if unit.house == house}

    def in_the_field(self, battle: str, house: str | None = None) -> dict[str, Unit]:
        return {id: unit for id, unit in self.units.items() if unit.battle == battle and house in (None, unit.house)}

    def enemies_of(self, house: str) -> list[str]:
        return [battle.rival(house) for battle in self.battles.values() if house in battle.sides and not battle.outcome]

    def status(self, unit: Unit) -> UnitStatus:
        """A defeated unit that nobody has captured in time is destroyed."""
        return "destroyed" if unit.status == "defeated" and unit.battle not in self.windows else unit.status
