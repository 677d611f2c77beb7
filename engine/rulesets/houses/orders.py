"""The orders of a realm. All but the two queries are changes, which wait for staff."""

from typing import Annotated

import msgspec

from engine.adjusting import Shift, Shifted
from engine.requests.orders import Audit, Change
from engine.rulesets.houses.book import SkillName
from engine.rulesets.houses.fields import (
    Advantages,
    Attached,
    Called,
    Description,
    Figures,
    Listed,
    Title,
    Trophies,
    Units,
)
from orders.fields import FreeText, Name, NameList, Reference
from orders.order import Kind, Order, Timing

BattleId = Annotated[str, Reference("B", "battle")]


class Found(Change, frozen=True):
    """Found a House, and become its first member. Its bonus units are Infantry unless you name their types."""

    house: Annotated[str, Called("House", until="region", then=",", new=True)]
    region: Annotated[str, Listed("region")]
    rank: Annotated[str, Name("rank")]
    bonus: Annotated[tuple[str, ...] | None, NameList("unit type", repeats=True, ranked=False, after=("with",))] = None

    examples = ("FOUND Swann, Stormlands, major", "FOUND Swann, Stormlands, major with Ranged, Ranged, Support")


class Enter(Change, frozen=True):
    """Become a member of a House, leaving any other, and perhaps name your character in it."""

    house: Annotated[str, Called("House")]
    character: Annotated[str | None, Called("character", new=True, after=("as",))] = None

    everyday = True
    examples = ("ENTER Swann as Sera",)


class Character(Change, frozen=True):
    """Name a character of yours, or change one, with all their Advantages and any Valyrian steel; or none."""

    name: Annotated[str, Called("character", until="advantage", then=":", new=True)]
    advantages: Annotated[tuple[str, ...], Advantages("advantage", open=True, ranked=False)]

    everyday = True
    examples = ("CHARACTER Sera: Alert, Valyrian steel",)


class Recruit(Change, frozen=True):
    """Raise a unit, or replace a lost Honor Guard. You may name its two starting skills. Significant."""

    type: Annotated[str, Name("kind of unit")]
    name: Annotated[str | None, Title()] = None
    skills: Annotated[tuple[SkillName, ...] | None, NameList("skill", ranked=False, after=("with",))] = None

    synonyms = ("raise",)
    examples = ('RECRUIT Ranged "Marcher Bows"', 'RECRUIT Ranged "Marcher Bows" with marksmanship, stealth')


class Skills(Change, frozen=True):
    """Name the two starting skills of a unit that has not yet improved, such as one that your House is founded with."""

    unit: Annotated[str, Called("unit", until="skill")]
    skills: Annotated[tuple[SkillName, ...], NameList("skill", ranked=False)]

    everyday = True
    examples = ("SKILLS U2 fighting, awareness",)


class Rename(Change, frozen=True):
    """Give a unit a new name."""

    unit: Annotated[str, Called("unit")]
    name: Annotated[str, Title()]

    examples = ('RENAME U3 "Black Swans"',)


class Train(Change, frozen=True):
    """Raise one skill of a unit by 1. Significant."""

    unit: Annotated[str, Called("unit", until="skill")]
    skill: Annotated[SkillName, Name("skill")]

    examples = ("TRAIN Honor Guard fighting",)


class Armor(Change, frozen=True):
    """Give a unit improved armor. Significant."""

    unit: Annotated[str, Called("unit")]

    synonyms = ("armour",)
    examples = ("ARMOR U3",)


class Equip(Change, frozen=True):
    """Say what equipment a unit has, for the House's sheet."""

    unit: Annotated[str, Called("unit", then=",")]
    equipment: Annotated[str, Description()]

    examples = ("EQUIP U3, yew longbows and boiled leather",)


class Fortify(Change, frozen=True):
    """Give your House temporary fortifications, a small keep, a large keep, a great castle, or none."""

    works: Annotated[str, Name("fortification")]

    examples = ("FORTIFY small keep",)


class Attach(Change, frozen=True):
    """Put a character of yours with a unit, until the end of its next battle."""

    character: Annotated[str, Called("character")]
    unit: Annotated[str, Called("unit", after=("to",))]

    examples = ("ATTACH Sera to U2",)


class War(Change, frozen=True):
    """Attack a House with some of your units, or all. It learns of it only when staff approve."""

    house: Annotated[str, Called("House", after=("on", "against", "upon"))]
    units: Annotated[tuple[str, ...], Units(after=("with",))]

    synonyms = ("attack", "besiege", "declare")
    fillers = ("war",)
    examples = ("WAR on Caron with U1, U2",)


class Muster(Change, frozen=True):
    """Send units, or all, to a battle that your House is in."""

    battle: BattleId
    units: Annotated[tuple[str, ...], Units()]

    examples = ("MUSTER B4 U7, U8",)


class Fate(Change, frozen=True):
    """Choose surrender, escape or fight for a character of yours whose unit was defeated."""

    character: Annotated[str, Called("character", until="fate")]
    fate: Annotated[str, Name("fate")]

    everyday = True
    examples = ("FATE Sera escape",)


class Veteran(Change, frozen=True):
    """Raise one skill of a unit that fought and survived, once for each battle."""

    unit: Annotated[str, Called("unit", until="skill")]
    skill: Annotated[SkillName, Name("skill")]
    battle: BattleId

    examples = ("VETERAN U2 equestrian B4",)


class Capture(Change, frozen=True):
    """Spend a Trophy to take a defeated enemy unit, as a new unit of its type."""

    unit: Annotated[str, Called("unit")]
    battle: BattleId

    examples = ("CAPTURE U9 B4",)


class Spend(Change, frozen=True):
    """Spend Trophies on wealth, or on an advancement at a price that staff accept."""

    trophies: Annotated[int, Trophies()]
    purpose: Annotated[str, Description(after=("on", "for"))]

    examples = ("SPEND 20 trophies on wealth",)


class Sheet(Order, frozen=True):
    """See a House's sheet; by default, your own."""

    house: Annotated[str | None, Name("House")] = None

    timing = Timing.QUERY
    everyday = True
    synonyms = ("roster",)
    examples = ("SHEET",)

    @property
    def slot(self) -> str:
        return str(self)


class History(Audit, frozen=True):
    """See the approved changes to a unit, a character, a battle or a House; by default, your own House."""

    topic: Annotated[str | None, Called("record")] = None

    everyday = True
    examples = ("HISTORY U2",)


class Grant(Change, frozen=True):
    """Give a House a unit of any type, with any figures. A dragon needs its figures and its rider."""

    house: Annotated[str, Called("House", until="unit type")]
    type: Annotated[str, Name("unit type")]
    name: Annotated[str | None, Title()] = None
    figures: Annotated[tuple[tuple[str, int], ...] | None, Figures()] = None
    rider: Annotated[str | None, Called("character", new=True, after=("rider", "ridden by"))] = None

    staff = True
    examples = ('GRANT Swann Infantry "Levy"', 'GRANT Swann Dragon "Ember" fighting 7, health 12 rider Sera')


class Adjust(Change, frozen=True):
    """Change a House's wealth or trophies, or a unit's health or a skill, with a reason."""

    subject: Annotated[str, Called("record")]
    shift: Annotated[Shift, Shifted(Name("figure"))]
    reason: Annotated[str, FreeText()]

    staff = True
    examples = ("ADJUST U3 stealth to 2 A slip in the sheet.", "ADJUST Swann wealth -1 The price of the new armor.")


class Breach(Change, frozen=True):
    """Confirm that stealth has breached the defender's fortifications."""

    battle: BattleId
    means: Annotated[str, Name("means")]

    staff = True
    examples = ("BREACH B4 stealth",)


class Fight(Change, frozen=True):
    """Have the dice fight a battle. Its aftermath is filed as a request."""

    battle: BattleId

    staff = True
    destroys = True
    everyday = True
    examples = ("FIGHT B4",)


class Outcome(Change, frozen=True):
    """Record a battle that was played elsewhere. Its aftermath is filed as a request."""

    battle: BattleId
    verdict: Annotated[str, Called("verdict", new=True)]
    defeated: Annotated[tuple[str, ...] | None, Units(after=("defeated", "defeating", "fallen", "killed"))] = None

    staff = True
    examples = ("OUTCOME B4 draw", "OUTCOME B4 Swann won defeated U7, U8")


class Row(msgspec.Struct, frozen=True, omit_defaults=True):
    """One row of a sheet. `house` and `unit` hold only the values that the sheet gives."""

    where: str
    house_name: str
    house: dict[str, str | int] = {}
    unit: dict[str, str | int] = {}


class Import(Change, frozen=True):
    """A sheet that the host has read in. Nobody types it."""

    rows: Annotated[tuple[Row, ...], Attached("row")]

    staff = True


MEMBERS: tuple[Kind, ...] = (
    *(Found, Enter, Character, Recruit, Skills, Rename, Train, Armor, Equip, Fortify),
    *(Attach, War, Muster, Fate, Veteran, Capture, Spend),
)
STAFF: tuple[Kind, ...] = (Grant, Adjust, Breach, Fight, Outcome)
KINDS: tuple[Kind, ...] = (*MEMBERS, Sheet, History, *STAFF)
