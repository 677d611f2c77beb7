"""Tabletop battles, as Warden uses them."""

from datetime import timedelta

import pytest

from engine.battles.battle import Overdue, Referred
from engine.playout import START
from engine.rulesets.warden import events


@pytest.fixture
def b1(war):
    war.play(Ana="ATTACK Towers")
    return war


def decided(game):
    return [(event.winner, event.method) for event in game.events(events.BattleDecided)]


def test_no_dice_are_rolled_until_the_report_is_confirmed(b1):
    b1.send("Ana", "RESULT B1 won")
    assert (b1.points, b1.holder("Towers"), [told.rolls for told in b1.told]) == ((0, 0), "Bo", [()])
    assert "nothing to confirm" in b1.problem("Ana", "CONFIRM B1").reason
    b1.send("Bo", "CONFIRM B1")
    assert decided(b1) == [("Ana", "agreed")]
    assert "decided already" in b1.problem("Bo", "CONFIRM B1").reason


@pytest.mark.parametrize(
    ("typed", "method"), [("RESULT B1 lost", "admitted"), ("RESULT B1 Ana won", "admitted"), ("CONCEDE B1", "conceded")]
)
def test_your_own_loss_confirms_itself(b1, typed, method):
    b1.send("Bo", typed)
    assert decided(b1) == [("Ana", method)]


def test_only_the_two_sides_report(b1):
    assert "between Ana and Bo" in b1.problem("Gwen", "RESULT B1 won").reason


def test_three_days_of_silence_accept_a_report(b1):
    b1.send("Ana", "RESULT B1 won")
    b1.ring()
    assert (b1.now - START, decided(b1)) == (timedelta(days=3), [("Ana", "unopposed")])


def test_silence_does_not_accept_a_result_that_would_end_the_campaign(b1):
    b1.state.houses["Ana"].qualified = True
    b1.send("Ana", "RESULT B1 won")
    b1.ring()
    assert (len(b1.events(Referred)), b1.told[0].alert.staff, b1.game.standing.timers) == (1, True, ())


def test_a_changed_report_cannot_be_confirmed_unseen(b1):
    b1.send("Ana", "RESULT B1 draw")
    b1.send("Ana", "RESULT B1 won")
    assert str(b1.problem("Bo", "CONFIRM B1").fix) == "RESULT B1 lost"


@pytest.mark.parametrize("answer", ["RESULT B1 won", "RESULT B1 draw", "DISPUTE B1 We never finished."])
def test_a_differing_report_or_a_dispute_freezes_it_until_staff_rule(b1, answer):
    b1.send("Ana", "RESULT B1 won")
    b1.send("Bo", answer)
    assert (b1.game.standing.timers, b1.told[0].alert.staff) == ((), True)
    b1.send("Gwen", "RULE B1 Ana lost The photo shows it.")
    assert decided(b1) == [("Bo", "ruled")]


def test_the_two_may_agree_after_a_dispute(b1):
    b1.send("Ana", "RESULT B1 won")
    b1.send("Bo", "RESULT B1 draw")
    b1.send("Ana", "RESULT B1 draw")
    assert decided(b1) == [(None, "agreed")]


def test_staff_in_the_battle_rule_only_by_override_and_only_if_nobody_else_can(b1):
    b1.staff = ("Ana", "Gwen")
    b1.send("Bo", "DISPUTE B1 No.")
    assert "Gwen must rule" in b1.problem("Ana", "RULE B1 Ana won override I did.").reason
    b1.staff = ("Ana",)
    assert str(b1.problem("Ana", "RULE B1 Ana won I did.").fix) == "RULE B1 Ana won override I did."
    b1.send("Ana", "RULE B1 Ana won override I did.")
    assert (b1.told[0].event.override, b1.told[0].to.everyone) == (True, True)


@pytest.mark.parametrize(("faces", "winner"), [((6, 2, 3, 4), "Ana"), ((1, 2, 3, 4), "Bo"), ((6, 1, 3, 4), None)])
def test_when_both_ask_the_dice_decide_on_2d6_each(b1, faces, winner):
    b1.send("Ana", "AUTO B1")
    assert decided(b1) == []
    b1.rolls(*faces)
    b1.send("Bo", "AUTO B1")
    assert decided(b1) == [(winner, "asked")]


def test_an_auto_campaign_fights_at_once(steps):
    game = steps(battles="auto").position(Ana="Umbers", Bo="Towers, Starks")
    game.rolls(1, 6, 6, 1, 1, 2)
    game.play(Ana="ATTACK Towers")
    assert (decided(game), game.points, game.game.standing.awaited) == ([("Ana", "auto")], (2, 1), ("Bo",))


def test_an_unplayed_battle_gets_a_warning_at_14_days_and_the_dice_a_week_later(b1):
    b1.ring()
    assert (b1.now - START, len(b1.events(Overdue))) == (timedelta(days=14), 1)
    b1.ring()
    assert (b1.now - START, decided(b1)[0][1]) == (timedelta(days=21), "unplayed")


def test_an_unplayed_battle_for_a_seat_goes_to_staff(march):
    game = march().position(Ana="Marsh Kings", Bo="Lockes")
    game.play(Ana="ATTACK Lockes")
    game.ring()
    game.ring()
    assert (len(game.events(Referred)), decided(game)) == (1, [])


def test_a_report_withdraws_an_earlier_request_for_the_dice(b1):
    b1.send("Ana", "AUTO B1")
    b1.send("Ana", "RESULT B1 won")
    b1.send("Bo", "AUTO B1")
    assert decided(b1) == []
