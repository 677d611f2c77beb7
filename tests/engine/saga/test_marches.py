import pytest

from tests.engine.saga.conftest import ANA_FIRST, BO_FIRST


def test_a_route_lasts_several_turns_through_silence_until_hold(raid):
    raid.place(Black="B4").turn(Ana="move b c 4, d-4 then e5")
    assert raid.at("Black") + raid.turn().at("Black") + raid.turn(Ana="hold black").turn().at("Black") == (
        "C4",
        "D4",
        "D4",
    )


def test_hold_stops_the_ship_too(raid):
    assert raid.turn(Ana="SAIL A3 A4 B5 B6").turn(Ana="HOLD ship").state.ship == "A4"


def test_a_route_is_its_owners_secret(raid):
    raid.turn(Bo="MOVE A to Saltby")
    assert "Saltby" not in repr(raid.sight("Ana").view)
    assert [[move.kind for move in raid.sight(seat).picture().moves] for seat in ("Ana", "Bo")] == [
        ["march"],
        ["march", "plan"],
    ]


@pytest.mark.parametrize(
    ("seat", "typed", "reason", "fix"),
    [
        ("Bo", "MOVE A G4 E4", "E4 is not next to G4", "MOVE A to E4"),
        ("Bo", "MOVE A to A1", "A1 is sea", None),
        ("Bo", "MOVE A K9", "no hex K9", None),
        ("Bo", "MOVE A", "Say where", None),
        ("Bo", "MOVE G4 F4", "which of your armies", None),
        ("Bo", "MOVE B4 C4", "which of your armies", None),
        ("Bo", "MOVE Red G4", "which of your armies", None),
        ("Bo", "MOVE A to York", "no place called", None),
        ("Bo", "SAIL A3", "Only the Vikings", None),
        ("Bo", "CHASE A Green", "no enemy", "CHASE A Red"),
        ("Bo", "RETREAT A north", "six sides", None),
        ("Ana", "SAIL A3 B4", "B4 is land", "SAIL A3 A4"),
        ("Ana", "SAIL A5", "not next to A2", "SAIL A3 A4 A5"),
        ("Ana", "MOVE ship A3", "only SAIL", "SAIL A3"),
        ("Ana", "LAND A at D4", "not land on the coast", "LAND A at B3"),
        ("Ana", "ARMIES 5 5 5", "mustered", None),
    ],
)
def test_an_illegal_order_is_refused(raid, seat, typed, reason, fix):
    refused = raid.refusal(seat, typed)
    assert reason in refused[0] and refused[1] == fix


@pytest.mark.parametrize(("first", "attacker"), [(ANA_FIRST, "Bo"), (BO_FIRST, "Ana"), ((3, 3, *BO_FIRST), "Ana")])
def test_the_initiative_moves_everything_first(raid, first, attacker):
    raid.place(Red="C3", Blue="E3").turn(first=first, Ana="MOVE A D3", Bo="MOVE A D3")
    assert raid.state.battle.attacker == attacker


@pytest.mark.parametrize(("orders", "black"), [("MOVE A D4; MOVE B C4", "C4"), ("MOVE B C4; MOVE A D4", "B4")])
def test_armies_move_in_the_order_written_and_friends_do_not_share(raid, orders, black):
    assert raid.place(Red="C4", Black="B4").turn(Ana=orders).at("Red", "Black") == ("D4", black)


def test_a_destination_is_reached_round_a_friend(raid):
    raid.place(Red="B4", Black="C4").turn(Ana="MOVE A to D4").turn().turn()
    assert (raid.at("Red"), raid.state.plans["Ana"]) == (("D4",), [])


def test_the_ship_sails_two_and_a_landing_waits_for_it(raid):
    raid.turn(Ana="SAIL A3 A4 B5 B6; LAND A at B4; LAND B at C6; move c thorp")
    assert (raid.state.ship, raid.at("Red", "Black", "Gold")) == ("A4", ("B4", "A4", "A4"))
    assert raid.turn().at("Red", "Black", "Gold") == ("B4", "C6", "C5")


def test_the_receipt_gives_each_way_and_says_when_a_landing_cannot_happen(raid):
    raid.send("Ana", "LAND A at C6; MOVE B B3 C3 D3 E3 F3")
    forecast = raid.page("Ana", "forecast")
    assert "A **cannot land" in forecast and "needs 4+ to ford F3" in forecast
    raid.send("Ana", "SAIL to C6")
    assert "A goes to C6" in raid.page("Ana", "forecast")


def test_boarding_is_a_move_and_the_ship_then_carries_the_army(raid):
    assert raid.place(Red="C3").turn(Ana="BOARD A").at("Red") == ("B3",)
    assert raid.turn(Ana="BOARD A; SAIL A3").at("Red") == ("A3",)


@pytest.mark.parametrize(("roll", "end"), [(3, "E3"), (4, "F3")])
def test_a_ford_takes_4_or_more(raid, roll, end):
    assert raid.place(Red="E3").turn(roll, Ana="MOVE A F3 G3").at("Red") == (end,)


def test_a_bridge_takes_no_roll(raid):
    assert raid.place(Red="D2").turn(1, Ana="MOVE A E2").at("Red") == ("E2",)


def test_a_chase_follows_the_enemy(raid):
    raid.place(Red="B4", Blue="D4").turn(Ana="MOVE A C5", Bo="CHASE A red").turn()
    assert (raid.state.clash.at, raid.state.battle.attacker) == ("C5", "Bo")


@pytest.mark.parametrize(
    ("armies", "orders", "turns"),
    [
        ({}, {"Bo": "MOVE A to Elmley; MOVE B I4 I5 I6 I7"}, 3),
        ({}, {"Ana": "SAIL A3 A4 B5 B6; LAND A at C6"}, 2),
        ({"Red": "C4"}, {"Ana": "MOVE A C5", "Bo": "MOVE A I4 I5 I6"}, 2),
        ({"Red": "B4", "Blue": "E4"}, {"Bo": "MOVE A D4 C4"}, 1),
        ({}, {}, 1),
    ],
    ids=["three at most", "a landing", "a plunder", "an enemy within 2", "nothing moves"],
)
def test_quiet_turns_run_on(raid_with, armies, orders, turns):
    assert raid_with(quiet_turns=3).place(**armies).turn(**orders).state.turn == turns


def test_double_move_is_two_hexes_once(raid):
    raid.place(Red="B4").deal("Ana", "double move").turn(Ana="MOVE A C4 D4 E4 E5\nplay double move on a")
    assert (raid.at("Red"), raid.state.hands["Ana"], raid.turn().at("Red")) == (("D4",), (), ("E4",))


def test_free_crossing_is_spent_only_at_a_ford(raid):
    raid.place(Red="D3").deal("Ana", "free crossing").turn(Ana="MOVE A E3 F3; PLAY free crossing on A")
    assert (raid.sight("Bo").view.hand_sizes["Ana"], "crossing" in repr(raid.sight("Bo").view)) == (1, False)
    assert (raid.turn(1).at("Red"), raid.state.hands["Ana"]) == (("F3",), ())


def test_a_card_must_be_in_hand_and_serves_one_army(raid):
    raid.deal("Ana", "double move", "deploy last").send("Ana", "PLAY double move on A")
    assert raid.refusal("Ana", "PLAY double move on B")[1] == "PLAY deploy last on B"
    raid.send("Ana", "PLAY none on A")
    assert raid.problem("Ana", "PLAY double move on B") is None


def test_an_army_spends_one_card_a_turn(raid):
    raid.place(Red="B3", Blue="D3").deal("Ana", "double move", "deploy last")
    raid.turn(Ana="MOVE A C3 D3; PLAY double move on A").send("Ana", "PLAY deploy last on A")
    assert (raid.state.clash.cards, raid.state.hands["Ana"]) == ({}, ("deploy last",))
