"""Troops and siege weapons, and the ways in which an order picks some of them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import msgspec

from orders.wording import listing

Unit = Literal["footmen", "archers", "knights", "siege"]
Item = Literal["footmen", "archers", "knights", "siege", "ships", "castles"]
TROOPS: tuple[Unit, ...] = ("footmen", "archers", "knights")  # Cheapest first.
UNITS: tuple[Unit, ...] = (*TROOPS, "siege")
ITEMS: tuple[Item, ...] = (*UNITS, "ships", "castles")
ONE = {"footmen": "footman", "archers": "archer", "knights": "knight", "ships": "ship", "castles": "castle"}


def counted(number: int, item: str) -> str:
    return f"{number} {ONE.get(item, item) if number == 1 else item}"


class Army(msgspec.Struct, frozen=True, omit_defaults=True):
    footmen: int = 0
    archers: int = 0
    knights: int = 0
    siege: int = 0

    @classmethod
    def of(cls, unit: str, number: int) -> "Army":
        return cls(**{unit: number})

    @property
    def troops(self) -> int:
        return self.footmen + self.archers + self.knights

    def count(self, unit: str) -> int:
        number: int = getattr(self, unit)
        return number

    def cheapest(self, number: int, order: Sequence[Unit] = TROOPS) -> "Army":
        """Up to this many, each kind used up before the next."""
        taken = {}
        for unit in order:
            taken[unit] = min(number, self.count(unit))
            number -= taken[unit]
        return Army(**taken)

    def __add__(self, other: "Army") -> "Army":
        return Army(
            self.footmen + other.footmen,
            self.archers + other.archers,
            self.knights + other.knights,
            self.siege + other.siege,
        )

    def __sub__(self, other: "Army") -> "Army":
        """All of this army that is not in the other."""
        return Army(
            self.footmen - other.footmen if self.footmen > other.footmen else 0,
            self.archers - other.archers if self.archers > other.archers else 0,
            self.knights - other.knights if self.knights > other.knights else 0,
            self.siege - other.siege if self.siege > other.siege else 0,
        )

    def __and__(self, other: "Army") -> "Army":
        return self - (self - other)

    def __bool__(self) -> bool:
        return bool(self.footmen or self.archers or self.knights or self.siege)

    def __str__(self) -> str:
        return listing(counted(self.count(unit), unit) for unit in UNITS if self.count(unit)) or "nothing"


NOBODY = Army()


class Lot(msgspec.Struct, frozen=True, omit_defaults=True):
    """A count as it was written: "3 knights", "half", "max archers", "all but 2"."""

    amount: int | Literal["all", "half", "max"]
    item: Item | None = None  # None for troops of any kind.
    but: int = 0

    def __str__(self) -> str:
        if isinstance(self.amount, int):
            return counted(self.amount, self.item or ("troop" if self.amount == 1 else "troops"))
        if self.but:
            return f"all but {counted(self.but, self.item) if self.item else self.but}"
        return f"{self.amount} {self.item}" if self.item else self.amount


Lots = tuple[Lot, ...]


def lots_of(army: Army) -> Lots:
    return tuple(Lot(army.count(unit), unit) for unit in UNITS if army.count(unit))


@lru_cache(maxsize=1024)
def named(lots: Lots) -> Army:
    """The units that are asked for by kind and number."""
    return sum((Army.of(lot.item, lot.amount) for lot in lots if lot.item and isinstance(lot.amount, int)), NOBODY)


@lru_cache(maxsize=4096)
def pick(lots: Lots, stack: Army, before: Army | None = None) -> Army:
    """As much of what is asked for as there is. `half` is half of what stood there `before` a split began."""
    left = stack
    for lot in lots:
        left -= _wanted(lot, left, before or stack, alone=len(lots) == 1)
    return stack - left


def _wanted(lot: Lot, left: Army, whole: Army, *, alone: bool) -> Army:
    if isinstance(lot.amount, int):
        return Army.of(lot.item, lot.amount) if lot.item else left.cheapest(lot.amount, TROOPS[::-1])
    if lot.amount == "half":
        wanted = Army(*((whole.count(unit) + 1) // 2 for unit in UNITS))
    else:
        wanted = left - (Army.of(lot.item, lot.but) if lot.item else left.cheapest(lot.but))
    # By itself, "all but 2 footmen" takes the knights along.
    return Army.of(lot.item, wanted.count(lot.item)) if lot.item and not (lot.but and alone) else wanted
