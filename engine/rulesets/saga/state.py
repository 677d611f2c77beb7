"""All that is live in the 1069 campaign."""

from typing import Literal

import msgspec

from engine.battles.battle import Battle
from engine.board.grid import Path
from engine.protocol import Ending
from engine.rulesets.saga.book import Card
from engine.rulesets.saga.orders import Plan

Stage = Literal["muster", "orders", "battle", "over"]


class Seen(msgspec.Struct, frozen=True):
    """What an army's last battle showed of it."""

    battle: str
    fielded: int
    lost: int  # Before saves.


class Army(msgspec.Struct):
    """An army that is destroyed leaves the state. One that is aboard is at the ship's hex."""

    name: str
    seat: str
    letter: str
    at: str
    seen: Seen | None = None
    # The rest is its owner's secret.
    points: int = 0
    card: str | None = None
    line: str | None = None  # The way that it is to retreat.


class Clash(msgspec.Struct, frozen=True):
    """Where the open battle is, and each side's army. The attacker stays in its own hex until it has won."""

    at: str
    armies: dict[str, str]
    cards: dict[str, str] = {}


class State(msgspec.Struct):
    armies: dict[str, Army]
    ship: str
    hands: dict[str, tuple[str, ...]]
    plans: dict[str, list[Plan]]  # In the order that they are carried out.
    deck: list[Card]
    stage: Stage = "muster"
    phase: int = 1
    turn: int = 0
    plundered: tuple[str, ...] = ()
    trails: dict[str, tuple[str, Path]] = {}  # For the map: each piece's seat, and where it has been since the last.
    # The turn in progress.
    turns_run: int = 0  # On the present orders.
    to_move: list[tuple[str, str]] = []  # Seat and letter.
    stirred: list[str] = []  # What has moved or fought.
    carded: list[str] = []
    eventful: bool = False
    battles_called: int = 0
    battle: Battle | None = None
    clash: Clash | None = None
    ending: Ending | None = None

    def of(self, seat: str) -> dict[str, Army]:
        return {army.letter: army for army in self.armies.values() if army.seat == seat}

    def at(self, place: str) -> list[Army]:
        return [army for army in self.armies.values() if army.at == place]

    def plan(self, seat: str, letter: str) -> Plan | None:
        for plan in self.plans[seat]:
            if plan.army == letter:
                return plan
        return None

    def replan(self, seat: str, letter: str, new: Plan | None) -> None:
        """A plan that goes on keeps its place in the order."""
        self.plans[seat] = [plan for old in self.plans[seat] if (plan := new if old.army == letter else old)]
