from itertools import combinations
from random import Random

import msgspec
import pytest

from engine.board.grid import grid_of
from engine.game import make_book
from engine.playout import NAMES, bot_book
from engine.rulesets.empires import EMPIRES, atlas
from processor.turns.match import seat_problem
from tests.engine.empires.conftest import GRID
from tests.engine.table import Table


@pytest.mark.parametrize("players", range(2, 16))
def test_a_generated_map_is_one_continent_of_12_hexes_a_player_with_cities_5_apart(players):
    for seed in range(3):
        grid = grid_of(atlas.generate(players, bot_book(EMPIRES, 2, {}).data.map, 3, Random(seed)))
        assert (len(grid.marked), len(grid.land)) == (players, 12 * players)
        assert min(grid.distance(*pair) for pair in combinations(grid.marked, 2)) >= 5
        assert min(len(grid.within(city, 2)) for city in grid.marked) >= 4
        assert {"plain", "river", "hills"} <= set(grid.terrain.values())
        overland = dict.fromkeys(("plain", "river", "hills"), 1)
        assert all(grid.route(grid.marked[0], {city}, overland) is not None for city in grid.marked)


def test_a_map_for_15_is_narrow_enough_to_read_on_a_phone():
    maps = (atlas.generate(15, bot_book(EMPIRES, 2, {}).data.map, 3, Random(seed)) for seed in range(5))
    assert all(max(grid_of(written).hexes.values()).column < 13 for written in maps)


def test_a_16th_player_is_refused():
    assert seat_problem(EMPIRES, bot_book(EMPIRES, 15, {})) is None
    assert "2 to 15 players" in seat_problem(EMPIRES, bot_book(EMPIRES, 16, {}))


@pytest.mark.parametrize(
    ("grid", "fault"),
    [
        (". * . .", "marks 1 site for cities"),
        (". * * .", "city at B1 needs 3 hexes"),
        (". ~* . . . . * . .", "in the sea"),
        (". x . .", "the cell 'x'"),
        ("....*", "with spaces between cells"),
    ],
)
def test_a_wrong_drawn_map_names_its_fault(grid, fault):
    with pytest.raises(msgspec.ValidationError, match=fault):
        make_book(EMPIRES, {"players": [{"name": name} for name in NAMES[:2]], "map": {"grid": grid}})


@pytest.fixture
def start(monkeypatch):
    return Table(monkeypatch, EMPIRES, map={"grid": GRID})


def test_homes_are_free_and_guarded_and_the_silent_get_the_nearest(start):
    start.play(Ana="home d 2, C-1 and a1")
    state = start.state
    assert (state.guards("Ana"), state.guards("Bo")) == (["D2", "C1", "A1"], ["H2", "H3", "G3"])
    assert (state.size("Ana"), state.empires["Ana"].points, state.empires["Ana"].warband) == (4, 0, "B2")


def test_a_bare_list_on_several_lines_is_the_homes(start):
    assert [str(entry.order) for entry in start.read("Ana", "1. D2\n2. C1\n3. A1").entries] == ["HOME D2, C1, A1"]


@pytest.mark.parametrize(
    "typed", ["HOME A1, B1, E2", "HOME A1, B1", "HOME A1, A1, B1", "HOME A1, B1, B2", "HOME A1 B1 C4"]
)
def test_a_bad_home_is_refused_with_a_good_one(start, typed):
    assert start.refusal("Ana", typed)[1] == "HOME A1, B1, C2"


def test_a_home_that_two_want_goes_by_roll_off(monkeypatch):
    game = Table(monkeypatch, EMPIRES, map={"grid": ". . . . . . .\n . * . . . * .\n. . . . . . ."})
    game.rolls(2, 5)
    game.play(Ana="HOME D2, A1, B1, C1", Bo="HOME D2, G1, F1")
    assert (game.state.guards("Ana"), game.state.guards("Bo")) == (["A1", "B1", "C1"], ["D2", "G1", "F1"])


def test_the_smallest_empire_goes_first_and_equals_roll_afresh(game):
    game.place("Ana", holds="C2 C3").place("Bo", holds="F2").events_phase()
    game.rolls(3, 3, 1, 6)
    game.play()
    assert game.state.order == ("Di", "Cy", "Bo", "Ana")


def test_an_order_for_another_phase_says_what_is_due(game):
    assert "Events are being picked" in game.refusal("Ana", "MOVE C2")[0]
