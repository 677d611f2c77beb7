"""Four empires on a drawn map, each with 10 EP, taking turns in the order of their names."""

from functools import partial

import pytest

from engine.rulesets.empires import EMPIRES
from tests.engine.table import Table

GRID = """
.  .  .  .  .  .  .  .  .
 .  *  .  ^  .  .  *  .  .
.  .  .  =  .  .  .  .  .
 .  .  ~  .  .  .  .  .  .
.  .  .  .  .  .  .  .  .
 .  .  .  .  .  .  .  .  .
.  *  .  .  .  .  *  .  .
"""
HOMES = {"Ana": "A1, B1, A2", "Bo": "G1, H1, H2", "Cy": "A7, A6, B6", "Di": "H7, G6, H6"}


class Club(Table):
    def __init__(self, monkeypatch, seats=tuple(HOMES), battles="tabletop", **options):
        options = {"start_points": 10, **options}
        super().__init__(monkeypatch, EMPIRES, seats, battles=battles, options=options, map={"grid": GRID})
        self.play(**{seat: f"HOME {HOMES[seat]}" for seat in seats})
        self.state.order = seats

    def events_phase(self, **picks):
        """Skips to the moves, through any battle window."""
        while self.state.stage == "battles":
            self.ring()
        self.state.order = tuple(self.state.playing)
        self.play(**{seat: f"EVENT {pick}" for seat, pick in picks.items()})
        return self

    def turn(self, away=(), **orders):
        if self.state.stage != "moves":
            self.events_phase()
        self.play(away, **orders)
        return self

    def fight(self, battle, winner, killed=5):
        fight = self.state.battles[battle]
        reporter = winner or fight.attacker
        self.send(reporter, f"RESULT {battle} {f'won killed {killed}' if winner else 'draw'}")
        self.send(fight.rival(reporter), f"CONFIRM {battle}")

    def place(self, seat, warband=None, holds=""):
        self.state.empires[seat].warband = warband or self.state.empires[seat].warband
        self.state.holders |= dict.fromkeys(holds.split(), seat)
        return self

    def ep(self, *seats):
        return tuple(self.state.empires[seat].points for seat in seats)

    def at(self, seat):
        return self.state.empires[seat].warband

    @property
    def pairings(self):
        return [fight.players for fight in self.state.battles.values()]


@pytest.fixture
def club_of(monkeypatch):
    return partial(Club, monkeypatch)


@pytest.fixture
def game(club_of):
    return club_of()


@pytest.fixture
def border(game):
    """Ana's Warband is beside Bo's F2, and Bo's beside Ana's E3."""
    return game.place("Ana", "E2", "E3").place("Bo", "F3", "F2")
