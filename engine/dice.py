"""Dice that anyone can check once the campaign's seed is published."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

import msgspec

T = TypeVar("T")
_SPAN = 2**256


class Roll(msgspec.Struct, frozen=True):
    label: str
    sides: int
    value: int


def by_label(rolls: Iterable[Roll]) -> dict[tuple[str, int], list[int]]:
    """The faces of each label and die, in the order rolled. The second roll of a label was made as "label #2"."""
    faces: dict[tuple[str, int], list[int]] = {}
    for roll in rolls:
        label, _, use = roll.label.rpartition(" #")
        runs_on = use.isdecimal() and len(faces.get((label, roll.sides), ())) == int(use) - 1
        faces.setdefault((label if runs_on else roll.label, roll.sides), []).append(roll.value)
    return faces


def commitment(seed: str) -> str:
    """Published at the start, so that the seed cannot be changed later."""
    return hashlib.sha256(seed.encode()).hexdigest()


def face(seed: str, label: str, sides: int) -> int:
    """HMAC-SHA256 of the label, drawn again if it falls in the remainder that would favour low faces."""
    for attempt in count():
        message = f"{label}|{attempt}" if attempt else label
        drawn = int.from_bytes(hmac.digest(seed.encode(), message.encode(), "sha256"))
        if drawn < _SPAN - _SPAN % sides:
            break
    return drawn % sides + 1


class Dice:
    """The dice of one step.

    A label names a roll in public terms and is used in no other step, so that neither a rival's secrets nor the order
    in which mail arrives can change it. Within a step, a repeated label is numbered.
    """

    def __init__(self, seed: str, retake: int = 0) -> None:
        self._prefix = f"retake {retake}, " if retake else ""
        self._seed = seed
        self._uses: dict[str, int] = {}
        self._untold: list[Roll] = []

    def roll(self, sides: int, label: str) -> int:
        label = self._prefix + label
        self._uses[label] = use = self._uses.get(label, 0) + 1
        label = f"{label} #{use}" if use > 1 else label
        self._untold.append(Roll(label, sides, face(self._seed, label, sides)))
        return self._untold[-1].value

    def draw(self, among: Sequence[T], label: str) -> T:
        return among[self.roll(len(among), label) - 1]

    def roll_off(self, seats: Sequence[str], label: str) -> "RollOff":
        """Ranks seats by a D6 each. The tied roll again among themselves."""
        throws: dict[str, tuple[int, ...]] = dict.fromkeys(seats, ())
        tied = list(seats)
        while len(tied) > 1:
            for seat in tied:
                throws[seat] += (self.roll(6, f"{label}, {seat}"),)
            thrown = list(throws.values())
            tied = [seat for seat in tied if thrown.count(throws[seat]) > 1]
        return RollOff(tuple(sorted(seats, key=throws.__getitem__, reverse=True)), throws)

    def untold(self) -> tuple[Roll, ...]:
        """The rolls since the last call."""
        rolls, self._untold = tuple(self._untold), []
        return rolls


class RollOff(msgspec.Struct, frozen=True):
    ranking: tuple[str, ...]
    throws: dict[str, tuple[int, ...]]

    @property
    def winner(self) -> str:
        return self.ranking[0]
