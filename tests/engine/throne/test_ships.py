import pytest

from engine.rulesets.throne import events


@pytest.fixture
def port(game):
    """Di has an army and two ships at Sunspear, between Starfall and Storm's End."""
    return game.give("Di", "Sunspear", "12f 2k 3 siege", stags=40).moor("Di", "Sunspear", 2)


@pytest.mark.parametrize("cargo", ["10 footmen", "2 siege", "1 siege, 5 footmen"])
def test_what_a_ship_takes(port, cargo):
    assert port.problem("Di", f"1 SAIL 1 ship Sunspear to Starfall with {cargo}") is None


@pytest.mark.parametrize("cargo", ["11 footmen", "1 siege, 6 footmen", "2 siege, 1 footman", "all"])
def test_what_a_ship_does_not(port, cargo):
    assert "places" in port.refusal("Di", f"1 SAIL 1 ship Sunspear to Starfall with {cargo}")


def test_max_is_as_much_as_fits(port):
    port.play(Di="1 SAIL 1 ship Sunspear to Starfall with max footmen")
    assert (port.fleets("Starfall"), port.fleets("Sunspear")) == ([("Di", 1, "10 footmen")], [("Di", 1, "nothing")])


def test_one_card_loads_sails_and_lands(port):
    port.play(Di="1 SAIL Sunspear to Storm's End with 10 footmen, 1 siege, land")
    assert port.at("Storm's End") == ("Di", "10 footmen and 1 siege")


def test_troops_afloat_hold_nothing_sail_on_and_may_land_later(port):
    port.play(Di="1 SAIL Sunspear to Starfall with 2k 1 siege\n2 SAIL Starfall to Oldtown")
    assert [port.at(place)[0] for place in ("Starfall", "Oldtown")] == [None, None]
    port.play(Di="1 LAND Oldtown")
    assert port.at("Oldtown") == ("Di", "2 knights and 1 siege")


def test_ships_go_one_port_and_land_at_a_castle_only_with_a_siege_weapon(port):
    assert "2 ports" in port.refusal("Di", "1 SAIL Sunspear to Oldtown")
    assert "no port" in port.refusal("Di", "3 SAIL Sunspear to Hellholt")
    assert "no port" in port.refusal("Di", "3 BUY 1 ship at Hellholt")
    assert "siege" in port.refusal("Di", "1 SAIL Sunspear to Storm's End with 5 footmen, land")


def test_the_ring_closes(game):
    first, *_, last = game.book.map.ports
    assert game.moor("Ana", last, 1).problem("Ana", f"1 SAIL {last} to {first}") is None


def test_the_harbour_is_fought_first_and_the_cheapest_cargo_sinks(port):
    port.moor("Cy", "Storm's End", 2).give("Cy", "Storm's End", "1f").rolls(6, 4, 5, 5, 3, 3)
    port.play(Di="1 SAIL Sunspear to Storm's End with 10f 2k 1 siege, land")
    assert [(fight.harbour, fight.seats[0]) for fight in port.events(events.Fought)] == [(True, "Di"), (False, "Di")]
    assert port.at("Storm's End") == ("Di", "3 footmen, 2 knights and 1 siege")
    assert "Di loses 7 footmen with the ships sunk off Storm's End." in port.story


def test_whoever_spawns_into_a_rivals_fleet_invades(game):
    game.give("Di", "Sunspear", stags=15).moor("Cy", "Sunspear", 1, "4k").play(Di="1 BUY 1 ship")
    assert game.fleets("Sunspear") == [("Di", 1, "nothing")]
    assert str(game.events(events.CargoSank)[0].army) == "4 knights"


def test_nobody_leaves_a_disputed_harbour_and_no_third_fleet_enters(port):
    port.moor("Ana", "Starfall", 1).moor("Bo", "Storm's End", 1)
    port.play(Ana="1 SAIL Starfall to Sunspear", Bo="1 SAIL Storm's End to Sunspear", Di="1 SAIL Sunspear to Starfall")
    third, leaver = (event.reasons[0] for event in port.events(events.FellShort))
    assert "no third player" in third
    assert "nobody leaves" in leaver
