"""The shipped map. Ana's Vikings are Red, Black and Gold; Bo's Normans Blue, Green and White."""

from functools import partial

import pytest

from engine.rulesets.saga import SAGA
from tests.engine.table import Table

ANA_FIRST, BO_FIRST = (6, 1), (1, 6)


class Raid(Table):
    def __init__(self, monkeypatch, quiet_turns=1, battles="tabletop", **options):
        super().__init__(monkeypatch, SAGA, battles=battles, options=options, data={"quiet": {"turns": quiet_turns}})
        self.play(Ana="ARMIES 6 5 4", Bo="ARMIES 6 5 4")

    def place(self, **armies):
        """Each army's hex, and then its points if they are to change; or None for one that is gone."""
        for name, written in armies.items():
            if written is None:
                del self.state.armies[name]
                continue
            army = self.state.armies[name]
            army.at, _, points = written.partition(" ")
            army.points = int(points or army.points)
        return self

    def turn(self, *faces, first=ANA_FIRST, **orders):
        self.rolls(*first, *faces)
        self.play(**orders)
        return self

    def fight(self, outcome, ana_lost=0, bo_lost=0, *faces):
        """Ana reports and Bo confirms. The faces are the attacker's saves, the defender's, the card, and any fords."""
        battle = self.state.battle.id
        self.send("Ana", f"RESULT {battle} {outcome}, I lost {ana_lost}, they lost {bo_lost}")
        self.rolls(*faces)
        self.send("Bo", f"CONFIRM {battle}")
        return self

    def deal(self, seat, *cards):
        self.state.hands[seat] = cards
        return self

    def at(self, *names):
        return tuple(self.state.armies[name].at if name in self.state.armies else None for name in names)

    def points(self, *names):
        return tuple(self.state.armies[name].points for name in names)

    @property
    def ending(self):
        return self.state.ending and (self.state.ending.name, *self.state.ending.winners)


@pytest.fixture
def raid_with(monkeypatch):
    return partial(Raid, monkeypatch)


@pytest.fixture
def raid(raid_with):
    """One turn at a time."""
    return raid_with()


@pytest.fixture
def b1(raid):
    """Red, from the west, attacks Blue in D3. Both have 6 points."""
    return raid.place(Red="C3", Blue="D3").turn(Ana="MOVE A D3")
