import pytest


@pytest.fixture
def moves(game):
    return game.place("Bo", "F3").events_phase()


@pytest.mark.parametrize(("claim", "cost"), [("C2", 2), ("D2", 3), ("C2, D2", 5)])
def test_a_claim_costs_2_and_rough_ground_3(moves, claim, cost):
    moves.play(Ana=f"claim {claim}\nmove c 2, D-2")
    assert (moves.ep("Ana"), moves.at("Ana"), moves.state.size("Ana")) == ((10 - cost,), "D2", 4 + claim.count("2"))


def test_a_river_is_rough_and_the_hex_stood_on_may_be_claimed(moves):
    moves.place("Ana", "D3").play(Ana="CLAIM D3")
    assert (moves.ep("Ana"), moves.state.holders["D3"]) == ((7,), "Ana")


@pytest.mark.parametrize(
    ("typed", "reason", "fix"),
    [
        ("MOVE C2 D2 E2", "may move 2", "MOVE C2 D2"),
        ("MOVE D2", "D2 is not next to B2", "MOVE C2 D2"),
        ("MOVE C3 C4", "C4 is sea", "MOVE C3"),
        ("MOVE B3", "B3 is Bo's", None),
        ("MOVE Z9", "runs from A1 to I7", None),
        ("MOVE C2 else H5", "fallback", "MOVE C2"),
        ("MOVE C2 2D", "is not a hex", None),
        ("CLAIM C2, G5", "G5 is not land that your Warband can enter", "CLAIM C2"),
        ("CLAIM B3", "held by Bo", None),
        ("CLAIM C2, D2, C1", "at most 2", "CLAIM C2, D2"),
    ],
)
def test_an_illegal_move_or_claim_is_refused(moves, typed, reason, fix):
    refused = moves.place("Bo", holds="B3").refusal("Ana", typed)
    assert reason in refused[0] and refused[1] == fix


def test_the_receipt_says_when_a_claim_is_off_the_path_or_too_dear(club_of):
    game = club_of(start_points=2).events_phase()
    game.send("Ana", "MOVE C2 D2; CLAIM C1, D2")
    forecast = game.page("Ana", "forecast")
    assert "C1 is not on your Warband's path" in forecast and "D2 costs 3 EP, and you have 2" in forecast
    game.play()
    assert (game.ep("Ana"), game.state.size("Ana")) == ((2,), 4)


@pytest.mark.parametrize(
    ("orders", "end", "points"),
    [
        ("MOVE F2 E2; CLAIM E2", "F2", 10),
        ("MOVE F2 E2 else E3; CLAIM E2 else E3", "E3", 8),
        ("MOVE F2 E2 else F1", "F1", 10),
    ],
)
def test_the_earlier_gets_a_hex_and_the_later_pays_nothing(moves, orders, end, points):
    moves.place("Ana", "D2").play(Ana="MOVE E2; CLAIM E2", Bo=orders)
    assert (moves.state.holders["E2"], moves.at("Bo"), moves.ep("Bo")) == ("Ana", end, (points,))
    assert "had taken E2" in moves.story("Bo") and "had taken" not in moves.story("Ana")
