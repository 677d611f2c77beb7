import pytest

from engine.board.hexes import Hex
from engine.board.map import Map, Zone, board_of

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
