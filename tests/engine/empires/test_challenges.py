from datetime import timedelta

import pytest

from engine.playout import START
from engine.protocol import Delay


def test_first_choices_come_before_seconds_and_the_rest_lapse_without_forfeit(game):
    game.turn(Ana="CHALLENGE Bo; CHALLENGE Di", Bo="CHALLENGE Di", Cy="CHALLENGE Di")
    assert game.pairings == [("Ana", "Bo"), ("Bo", "Di"), ("Cy", "Di")]
    assert [stakes.second for stakes in game.state.stakes.values()] == [(), ("Bo",), ("Di",)]
    assert (game.ep("Ana", "Di"), "lapses" in game.story("Ana"), "lapses" in game.story("Di")) == (
        (10, 10),
        True,
        False,
    )


def test_a_third_challenge_is_refused(game):
    game.events_phase().send("Ana", "CHALLENGE Bo; CHALLENGE Cy")
    assert "CANCEL one" in game.refusal("Ana", "CHALLENGE Di")[0]


@pytest.mark.parametrize(("winner", "holders"), [("Ana", ("Ana", "Ana")), ("Bo", ("Bo", "Bo")), (None, ("Ana", "Bo"))])
def test_a_mutual_challenge_is_one_battle_with_both_prizes(border, winner, holders):
    border.turn(Ana="CHALLENGE Bo for F2", Bo="CHALLENGE Ana for E3")
    assert (len(border.pairings), "mutual" in border.refusal("Bo", "DECLINE B1")[0]) == (1, True)
    border.fight("B1", winner)
    assert (border.state.holders["E3"], border.state.holders["F2"]) == holders


@pytest.mark.parametrize(
    ("prize", "reason"),
    [("G1", "has a Guard"), ("G2", "is a city"), ("E3", "not Bo's"), ("I7", "too far"), ("Z1", "no hex")],
)
def test_a_bad_prize_is_refused_with_a_good_one(border, prize, reason):
    refused = border.place("Bo", holds="I7").events_phase().refusal("Ana", f"CHALLENGE Bo for {prize}")
    assert reason in refused[0] and refused[1] == "CHALLENGE Bo for F2"


def test_a_prize_is_measured_after_the_move_and_only_the_earlier_challenge_cites_it(border):
    border.place("Cy", "F4").place("Di", "F6").events_phase().send("Di", "CHALLENGE Bo for F2")
    assert "F2 would be no prize" in border.page("Di", "forecast")
    border.turn(Ana="CHALLENGE Bo for F2", Cy="CHALLENGE Bo for F2")
    assert [stakes.prizes for stakes in border.state.stakes.values()] == [{"Ana": "F2"}, {}]


def test_one_who_is_away_neither_challenges_nor_is_challenged(game):
    game.turn(away=("Bo",), Ana="CHALLENGE Bo", Bo="CHALLENGE Cy", Cy="CHALLENGE Di")
    assert game.pairings == [("Cy", "Di")]


def test_allies_bring_18_each_take_a_slot_each_and_the_first_takes_the_prize(border):
    border.turn(Ana="CHALLENGE Bo for F2 with Cy", Cy="CHALLENGE Bo with Ana; CHALLENGE Di")
    assert border.pairings == [("Ana", "Cy", "Bo"), ("Cy", "Di")]
    assert (border.state.stakes["B1"].shares, border.state.stakes["B2"].second) == ({"Ana": 18, "Cy": 18}, ("Cy",))
    border.fight("B1", "Cy", 20)
    assert (border.ep("Ana", "Cy", "Bo"), border.state.holders["F2"]) == ((13, 13, 11), "Ana")


def test_allies_may_have_18_and_18_but_not_19_and_18(game):
    game.events_phase()
    assert game.problem("Ana", "CHALLENGE Bo with Cy 18 + 18") is None
    assert "at most 36" in game.refusal("Ana", "CHALLENGE Bo with Cy 19 + 18")[0]
    game.turn(Ana="CHALLENGE Bo with Cy", Cy="challenge bo with ana 20/16")
    assert game.state.stakes["B1"].shares == {"Ana": 16, "Cy": 20}


def test_an_offer_that_is_not_matched_stays_secret(game):
    game.turn(Ana="CHALLENGE Bo with Cy")
    assert (game.pairings, "Cy" in game.story("Ana"), "Cy" in game.story("Cy")) == ([("Ana", "Bo")], True, False)


@pytest.mark.parametrize(("had", "after"), [(10, (12, 8)), (1, (2, 0))])
def test_declining_passes_up_to_2_with_no_debt(club_of, had, after):
    game = club_of(start_points=had).turn(Ana="CHALLENGE Bo")
    assert "Only Bo" in game.refusal("Ana", "DECLINE B1")[0]
    game.send("Bo", "DECLINE B1")
    assert (game.ep("Ana", "Bo"), game.state.stage) == (after, "events")


@pytest.mark.parametrize(("fought_between", "holder"), [(False, "Ana"), (True, "Bo")])
def test_a_second_refusal_in_a_row_loses_the_prize(border, fought_between, holder):
    border.turn(Ana="CHALLENGE Bo for F2").send("Bo", "DECLINE B1")
    assert border.state.holders["F2"] == "Bo"
    if fought_between:
        border.turn(Ana="CHALLENGE Bo").fight("B2", None)
    border.turn(Ana="CHALLENGE Bo for F2").send("Bo", f"DECLINE B{2 + fought_between}")
    assert border.state.holders["F2"] == holder


def test_a_declined_battle_gives_back_its_events(game):
    game.events_phase(Ana="portal").turn(Ana="CHALLENGE Bo").send("Bo", "DECLINE B1")
    assert list(game.state.empires["Ana"].effects) == ["portal"]


@pytest.mark.parametrize(("answer", "points"), [(None, (12, 8)), ("ACCEPT B1", (10, 10)), ("AUTO B1", (10, 10))])
def test_silence_after_a_call_for_forfeit_is_a_refusal(game, answer, points):
    game.turn(Ana="CHALLENGE Bo").send("Ana", "FORFEIT B1")
    assert "ACCEPT B1" in game.page("Bo", "todo")
    if answer:
        game.send("Bo", answer)
    game.ring()
    assert (game.now - START, game.ep("Ana", "Bo")) == (timedelta(days=14), points)


def test_a_late_call_for_forfeit_leaves_time_to_answer(game):
    game.turn(Ana="CHALLENGE Bo").now += timedelta(days=13)
    game.send("Ana", "FORFEIT B1")
    assert game.state.battles["B1"].next_date == START + timedelta(days=16)


def test_an_unplayed_battle_carries_over_with_its_prize_locked_and_pays_when_decided(border):
    border.turn(Ana="CHALLENGE Bo for F2").events_phase()
    assert (border.now - START, border.state.turn) == (timedelta(days=14), 2)
    assert "prize of B1" in border.refusal("Ana", "CHALLENGE Bo for F2")[0]
    border.turn(Cy="CHALLENGE Di").fight("B2", None)
    assert (border.state.turn, list(border.state.battles)) == (3, ["B1"])
    border.fight("B1", "Ana")
    assert (border.ep("Ana"), border.state.holders["F2"]) == ((12,), "Ana")


def test_a_dispute_freezes_only_its_own_battle(game):
    game.turn(Ana="CHALLENGE Bo", Cy="CHALLENGE Di").send("Bo", "DISPUTE B1 We never met.")
    assert "RULE B1 Ana won Bo lost N" in game.page("Gwen", "todo")
    game.fight("B2", None)
    game.events_phase().send("Gwen", "RULE B1 Ana won Bo lost 30 I saw it.")
    assert (game.state.turn, game.ep("Ana", "Bo")) == (2, (15, 11))


def test_a_delay_moves_the_window_and_every_battle(game):
    game.turn(Ana="CHALLENGE Bo", Cy="CHALLENGE Di")._step(Delay(timedelta(days=2)))
    assert [timer.at - START for timer in game.game.standing.timers] == [timedelta(days=16)] * 3


def test_a_player_left_out_of_the_battles_is_told_so(game):
    game.turn(Ana="CHALLENGE Bo")
    assert ["no battle to fight" in game.page(name, "todo") for name in ("Ana", "Cy", "Gwen")] == [False, True, False]
