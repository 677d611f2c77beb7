from datetime import timedelta

import pytest

from engine.playout import START
from engine.protocol import Ending


def test_an_assault_costs_3_of_the_points_just_won_is_36_against_24_and_does_not_chain(club_of):
    game = club_of(start_points=0).turn(Ana="CHALLENGE Bo")
    assert game.refusal("Bo", "ASSAULT A1")[1] == "ASSAULT A1 if I win"
    game.fight("B1", "Bo", 10)
    game.send("Bo", "ASSAULT A1")
    assert (game.ep("Bo"), game.state.battles["B2"].fielded) == ((0,), {"Bo": 36, "Ana": 24})
    assert "cannot be refused" in game.refusal("Ana", "DECLINE B2")[0]
    game.fight("B2", "Bo", 19)
    assert (game.ep("Bo"), game.state.guards("Ana")) == ((5,), ["B1", "A2"])
    assert "none unspent" in game.refusal("Bo", "ASSAULT B1")[0]


def test_an_assault_needs_the_points_and_a_guard_and_lapses_at_the_next_pairing(club_of):
    game = club_of(start_points=0).turn(Ana="CHALLENGE Bo")
    game.fight("B1", "Ana")
    assert "costs 3 EP" in game.refusal("Ana", "ASSAULT G1")[0]
    assert "No rival's Guard" in game.problem("Ana", "ASSAULT G2").reason
    assert "none unspent" in game.turn().refusal("Ana", "ASSAULT G1")[0]


@pytest.mark.parametrize(("withdrawn", "winner", "battles"), [(False, "Ana", 1), (False, "Bo", 0), (True, "Ana", 0)])
def test_an_assault_sent_ahead_is_secret_and_follows_only_a_win(game, withdrawn, winner, battles):
    before = game.turn(Ana="CHALLENGE Bo").sight("Bo").view
    game.send("Ana", "assault g1 if i win" + "\nASSAULT none" * withdrawn)
    assert (game.sight("Bo").view, game.story("Bo").strip()) == (before, "")
    game.fight("B1", winner)
    assert len(game.state.battles) == battles


def test_a_beaten_guard_returns_when_its_hex_is_retaken(game):
    game.place("Ana", holds="G1").turn(Bo="CHALLENGE Ana for G1").fight("B1", "Bo")
    assert "G1" in game.state.guards("Bo") and "Guard returns" in game.story()


def besiege(game):
    """Ana takes Bo's last Guard, and the next turn brings the Great Battle, B3."""
    game.place("Ana", holds="H1").place(game.state.playing[-1] if len(game.state.playing) > 2 else "Ana", holds="H2")
    game.turn(Ana="CHALLENGE Bo").send("Ana", "ASSAULT G1 if I win")
    game.fight("B1", "Ana")
    game.fight("B2", "Ana")
    return game


def test_the_great_battle_is_free_cannot_be_declined_and_eliminates(game):
    points = besiege(game.place("Bo", holds="F2")).ep("Ana")
    game.turn(Cy="CHALLENGE Bo")
    assert (game.ep("Ana"), "Great Battle" in game.refusal("Bo", "DECLINE B3")[0]) == (points, True)
    assert "Bo is out" in game.page("Bo", "briefing")
    game.fight("B3", "Ana")
    state = game.state
    assert (game.game.standing.out, state.holders["G2"], state.size("Bo"), state.battles) == (("Bo",), "Ana", 0, {})
    assert "F2" not in state.holders and "Bo" not in state.order
    assert "still in the campaign" in game.refusal("Bo", "EVENT mine")[0]


def test_a_draw_holds_the_city_and_any_holder_of_a_guard_hex_may_try_again(game):
    besiege(game).turn().fight("B3", None)
    assert "is a city" in game.events_phase().refusal("Cy", "CHALLENGE Bo for G2")[0]
    game.turn(Di="CHALLENGE Bo for G2")
    assert (game.pairings, game.state.stakes["B4"].kind) == ([("Di", "Bo")], "great")


def test_the_great_battle_waits_for_one_who_is_away(game):
    assert besiege(game).turn(away=("Bo",)).pairings == []
    assert game.turn().pairings == [("Ana", "Bo")]


def test_an_unplayed_great_battle_goes_to_staff_and_the_turns_go_on(game):
    besiege(game).turn().events_phase().ring()
    assert (game.state.battles["B3"].frozen, game.turn().state.turn) == (True, 4)


def test_the_last_city_standing_wins(club_of):
    game = besiege(club_of(("Ana", "Bo"), turns=0)).turn()
    game.fight("B3", "Ana")
    assert game.state.ending == Ending("last city", ("Ana",))


@pytest.mark.parametrize(
    ("hexes", "points", "wins", "winners"),
    [("C2", 0, 0, ("Ana",)), ("", 9, 5, ("Bo",)), ("", 10, 1, ("Ana",)), ("", 10, 0, ("Ana", "Bo"))],
)
def test_after_the_last_turn_hexes_then_points_then_wins_decide(club_of, hexes, points, wins, winners):
    game = club_of(("Ana", "Bo"), turns=1).place("Ana", holds=hexes)
    game.state.empires["Ana"].points, game.state.empires["Ana"].wins = points, wins
    assert game.turn().state.ending == Ending("most hexes", winners)


def test_the_last_window_waits_for_the_dice_but_not_for_ever(club_of):
    game = club_of(turns=1).turn(Ana="CHALLENGE Bo", Cy="CHALLENGE Di")
    game.send("Di", "DISPUTE B2 No.")
    while not game.state.ending:
        game.ring()
    assert (game.now - START, sum(game.ep("Ana", "Bo")) > 20, game.ep("Cy", "Di")) == (
        timedelta(days=24),
        True,
        (10, 10),
    )
