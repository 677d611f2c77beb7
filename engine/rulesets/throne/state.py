"""All that is live in an Iron Throne campaign."""

from typing import Literal

import msgspec

from engine.board.picture import Move
from engine.protocol import Ending
from engine.rulesets.throne.army import NOBODY, Army, Unit
from engine.rulesets.throne.hand import Hand

# In a "round" all three actions are written. At the slower pace it is a "lock" and then a "card" three times.
Stage = Literal["capitals", "round", "lock", "card", "over"]


class Invader(msgspec.Struct, frozen=True):
    seat: str
    army: Army


class Fleet(msgspec.Struct, frozen=True):
    seat: str
    ships: int
    cargo: Army = NOBODY
    landing: bool = False  # The cargo goes ashore once the harbour is won.


class Realm(msgspec.Struct):
    """The board and the treasuries: all that an action reads or changes. None of it is secret."""

    round: int = 1
    stags: dict[str, int] = {}
    holders: dict[str, str] = {}  # In the order in which they were taken.
    armies: dict[str, Army] = {}  # Each is the holder's.
    invaders: dict[str, Invader] = {}  # A territory is disputed while it has one.
    fleets: dict[str, tuple[Fleet, ...]] = {}  # By port, or the open sea. In a port, a second fleet is the invader.
    built: tuple[str, ...] = ()
    next_first: str | None = None
    event: str | None = None  # The event card in force.

    def copy(self) -> "Realm":
        return Realm(
            self.round,
            self.stags.copy(),
            self.holders.copy(),
            self.armies.copy(),
            self.invaders.copy(),
            self.fleets.copy(),
            self.built,
            self.next_first,
            self.event,
        )

    def station(self, place: str, army: Army) -> None:
        if army:
            self.armies[place] = army
        else:
            self.armies.pop(place, None)

    def hand_over(self, place: str, seat: str, army: Army) -> None:
        self.holders.pop(place, None)
        self.holders[place], self.armies[place] = seat, army

    def fleet(self, place: str, seat: str) -> Fleet | None:
        return next((fleet for fleet in self.fleets.get(place, ()) if fleet.seat == seat), None)

    def moor(self, place: str, fleet: Fleet) -> None:
        """In place of its owner's fleet there, or else after the others. A fleet of no ships is taken away."""
        by_seat = {each.seat: each for each in (*self.fleets.get(place, ()), fleet)}
        if afloat := tuple(each for each in by_seat.values() if each.ships):
            self.fleets[place] = afloat
        else:
            self.fleets.pop(place, None)


class House(msgspec.Struct, frozen=True):
    """What everyone knows of one player, beyond the board."""

    hand: Hand  # A locked card stays here until it is flipped.
    lives: int
    capital: str | None = None
    second_heir_lost: bool = False
    out: bool = False


class Secrets(msgspec.Struct, frozen=True):
    locked: Hand = ()
    front: tuple[Unit, ...] = ()
    watch_unit: Unit | None = None
    watch_from: str | None = None


class State(msgspec.Struct):
    houses: dict[str, House]
    secrets: dict[str, Secrets]
    realm: Realm
    order: tuple[str, ...]  # Those still in, from the first player on.
    stage: Stage = "capitals"
    phase: int = 1
    title: str = "Choosing capitals"
    card: int = 1  # The next to be flipped.
    raven: str | None = None
    events_drawn: tuple[str, ...] = ()
    moves: list[Move] = []
    ending: Ending | None = None
