"""The options and numbers of a realm. The defaults are in data.toml."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from engine.board.map import Label
from engine.book import Book, Points, Positive, Setting
from orders.names import Names, Vocabulary

SkillName = Literal["fighting", "marksmanship", "equestrian", "tactics", "awareness", "stealth", "stewardship"]
SKILLS: tuple[SkillName, ...] = get_args(SkillName)
INFANTRY, DRAGON, HONOR_GUARD, STEEL, NONE = "Infantry", "Dragon", "Honor Guard", "Valyrian steel", "none"
FATES = ("surrender", "escape", "fight")


class Options(Setting, frozen=True):
    rosters: Literal["public", "private"] = "public"


class UnitType(Setting, frozen=True):
    skills: tuple[SkillName, SkillName]
    size: str
    movement: str
    breaches: bool = False
    also: tuple[Label, ...] = ()


class CharacterBonus(Setting, frozen=True):
    attack: Points
    defense: Points
    health: Points
    advantage: Points
    steel: Points


class StandIn(Setting, frozen=True):
    die: Positive
    rounds: Annotated[int, Meta(ge=1, le=100)]
    skills: Annotated[tuple[SkillName, ...], Meta(min_length=1)]


class Data(Setting, frozen=True):
    starting_wealth: Points
    starting_skill: Points
    highest_skill: Positive
    least_health: Positive
    improved_armor: Points
    character: CharacterBonus
    advantages: tuple[Label, ...]
    trophies_to_capture: Points
    trophies_for_wealth: Positive
    days_to_capture: Annotated[int, Meta(ge=1, le=365)]
    stand_in: StandIn
    regions: dict[Label, Label]
    ranks: dict[Label, Annotated[int, Meta(ge=0, le=30)]]
    fortifications: dict[Label, Points]
    types: dict[Label, UnitType]


class HousesBook(Book, frozen=True, kw_only=True):
    options: Options = Options()
    data: Data

    def __post_init__(self) -> None:
        for region, specialty in self.data.regions.items():
            if specialty not in self.data.types:
                raise ValueError(f"`data.regions.{region}`: there is no unit type called {specialty}")

    @property
    def private(self) -> bool:
        return self.options.rosters == "private"

    @cached_property
    def names(self) -> Vocabulary:
        data = self.data
        types = {word: name for name, kind in data.types.items() for word in (*kind.also, f"{name} unit")}
        works = {"temporary": "temporary fortifications", "temporary fortification": "temporary fortifications"}
        return {
            "region": Names(data.regions, {"Iron Isles": "Iron Islands", "Vale of Arryn": "Vale"}),
            "rank": Names(data.ranks, {f"{rank} house": rank for rank in data.ranks}),
            "unit type": Names(data.types, types),
            "kind of unit": Names((*data.types, HONOR_GUARD), types),
            "skill": Names(
                SKILLS, {form: skill for skill in SKILLS for form in (f"in {skill}", f"{skill} +1", f"in {skill} +1")}
            ),
            "advantage": Names(
                (*data.advantages, STEEL, NONE),
                {
                    f"{metal} {arm}": STEEL
                    for metal in (STEEL, "Valyrian")
                    for arm in ("sword", "weapon", "blade", "dagger", "axe")
                },
            ),
            "fortification": Names((*data.fortifications, NONE), works),
            "fate": Names(FATES, {"surrenders": "surrender", "escapes": "escape", "flee": "escape", "fights": "fight"}),
            "means": Names(("stealth", "support", "dragon"), {"by stealth": "stealth", "siege": "support"}),
            "figure": Names(("wealth", "trophies", "health", *SKILLS), {"trophy": "trophies"}),
        }
