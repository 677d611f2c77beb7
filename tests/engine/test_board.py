import pytest

from engine.board.fields import Places
from engine.board.grid import grid_of
from engine.board.hexes import Hex
from engine.board.map import Map, Zone, board_of
from orders.fields import Context
from orders.misread import Misread

ABC = (Zone("A", "Alder"), Zone("B", "Birch"), Zone("C", "Cedar"))


def test_zones_border_where_their_hexes_touch():
    board = board_of(Map("A ~ C\n B ~ C", ABC))
    assert board.borders == {"Alder": {"Birch"}, "Birch": {"Alder"}, "Cedar": set()}


def test_every_neighbour_is_mutual():
    for place in (Hex(3, 2), Hex(3, 3)):
        assert len(set(place.neighbours())) == 6
        assert all(place in other.neighbours() for other in place.neighbours())


@pytest.mark.parametrize(
    ("grid", "zones", "fault"),
    [
        ("A B C\nA B", ABC, "row 2 has 2 cells"),
        ("A B X", ABC, "the cell 'X'"),
        ("A B B", ABC, "no hex of the zone Cedar"),
        ("A* A* B C", ABC, "second hold"),
        ("A", (Zone("A", "Alder"), Zone("A", "Ash")), "symbol A twice"),
        ("A B", (Zone("A", "Alder"), Zone("B", "the alder")), "to two zones"),
        ("A " * 61, ABC, "1 to 60 rows"),
    ],
)
def test_a_wrong_map_names_its_fault(grid, zones, fault):
    with pytest.raises(ValueError, match=fault):
        Map(grid, zones)


def test_distance_counts_steps():
    grid = grid_of(Map(". . . . .\n" * 5))
    for there in grid.hexes:
        assert grid.distance("B2", there) == len(grid.route("B2", {there}, {"plain": 1}))
    assert (len(grid.within("C3", 1)), len(grid.within("C3", 2))) == (6, 18)


def test_a_line_stops_at_the_edge():
    grid = grid_of(Map(". . .\n" * 3))
    assert (grid.line("A3", "NE", 5), grid.line("A1", "W", 2)) == (("A2", "B1"), ())


def test_a_map_of_hexes_has_a_letter_for_every_column():
    with pytest.raises(ValueError, match="at most 26 columns"):
        grid_of(Map(". " * 27))


@pytest.mark.parametrize("typed", ["E5 F10", "e 5, f 10", "E-5 -> F-10", "e5 then f10.", "from E5 to F10", "E5-F10"])
def test_coordinates_as_people_type_them(typed):
    assert Places().take(typed, Context({}), whole=True) == (("E5", "F10"), "")


@pytest.mark.parametrize("typed", ["5E", "E", "E5 6", "EE5", "E5.5", "E500", "E5 not F6", "east"])
def test_a_coordinate_is_never_guessed(typed):
    with pytest.raises(Misread, match="is not a hex"):
        Places().take(typed, Context({}), whole=True)
