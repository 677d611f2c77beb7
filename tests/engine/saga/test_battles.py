from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from engine.battles.battle import Report
from engine.game import make_book
from engine.rulesets.saga import SAGA, events, routes
from engine.rulesets.saga.battle import quick_report
from tests.engine.saga.conftest import BO_FIRST


def test_contact_freezes_the_turn_and_the_rest_resumes_after_it(raid):
    raid.place(Red="C3", Blue="D3").turn(Ana="MOVE A D3; LAND B at B3", Bo="MOVE A E3; MOVE B G4")
    assert raid.at("Black", "Green") == ("A2", "H4")
    assert "frozen" in raid.refusal("Ana", "HOLD B")[0]
    raid.fight("won", 0, 0, 1, 6)
    assert (raid.at("Red", "Black", "Blue", "Green"), raid.state.turn) == (("D3", "B3", "F3", "G4"), 1)
    assert "MOVE A E3` is dropped" in raid.story("Bo")


def test_a_size_is_shown_only_while_its_army_fights(b1):
    assert [army.points for army in b1.sight().view.armies.values()] == [6, None, None, 6, None, None]
    b1.fight("draw", 2, 2)
    assert {army.points for army in b1.sight().view.armies.values()} == {None}


def test_a_rival_learns_nothing_of_saves_or_cards(raid_with):
    seen = []
    for faces in ((1, 1, 1, 1, 1), (6, 6, 6, 6, 12)):
        game = raid_with().place(Red="C3", Blue="D3").turn(Ana="MOVE A D3").fight("won", 4, 0, *faces, 6)
        rolls = [told.rolls for told in game.told if told.to.includes(game.viewer("Bo"))]
        seen.append((game.sight("Bo").view, game.story("Bo"), rolls, game.sight("Bo").picture(), game.game.standing))
        assert game.points("Red") == (6 if faces[0] == 6 else 2,)
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("outcome", "points", "hands"), [("won", (5, 4), (1, 0)), ("lost", (4, 5), (0, 1)), ("draw", (4, 4), (0, 0))]
)
def test_3_4_5_and_6_save_three_for_a_winner_and_two_otherwise(b1, outcome, points, hands):
    b1.fight(outcome, 4, 4, 3, 4, 5, 6, 3, 4, 5, 6)
    assert (b1.points("Red", "Blue"), tuple(map(len, b1.state.hands.values()))) == (points, hands)


def test_in_a_draw_the_mover_steps_back(b1):
    assert b1.fight("draw").turn().at("Red", "Blue") == ("C3", "D3")


def test_the_deck_is_three_of_each_and_is_not_refilled(b1):
    assert Counter(b1.state.deck) == dict.fromkeys(("double move", "free crossing", "deploy last", "shift terrain"), 3)
    b1.state.deck = []
    assert b1.fight("won").state.hands["Ana"] == ()


@pytest.mark.parametrize(
    "typed",
    ["RESULT B1 won, I lost 2, they lost 4", "won, lost 2 and killed four", "result b1 I won, Bo lost 4,\nAna lost 2"],
)
def test_a_result_as_people_type_it(b1, typed):
    b1.send("Ana", typed)
    assert b1.state.battle.reports == {"Ana": Report("Ana", {"Ana": 2, "Bo": 4})}


@pytest.mark.parametrize("typed", ["RESULT B1 won", "RESULT B1 won, I lost 7, they lost 1"])
def test_a_result_needs_both_losses_within_what_was_fielded(b1, typed):
    assert b1.refusal("Ana", typed)[1] == "RESULT B1 won, I lost 2, they lost 3"


def test_half_a_result_is_refused(b1):
    assert "both sides' losses" in b1.refusal("Ana", "RESULT B1 won, I lost 2")[0]


def test_your_own_loss_with_figures_waits_to_be_confirmed(b1):
    b1.send("Ana", "RESULT B1 lost, I lost 0, they lost 6")
    assert (b1.points("Blue"), b1.game.standing.at_table) == ((6,), ("Bo",))


def test_conceding_costs_half_the_army_before_saves(b1):
    b1.rolls(1, 1, 1)
    b1.send("Ana", "CONCEDE B1")
    assert b1.points("Red", "Blue") == (3, 6)


@pytest.mark.parametrize(
    ("line", "others", "ford", "end"),
    [
        (None, {}, 4, "F3"),
        (None, {}, 3, "E3"),
        ("south-west", {}, 1, "C5"),
        (None, {"Green": "F3"}, 1, "E5"),
        (None, {"Green": "E3", "White": "D4", "Black": "D2", "Gold": "C5"}, 1, "C4"),
    ],
    ids=["straight away", "a failed ford", "the owner's line", "another line", "as far as it can"],
)
def test_a_loser_retreats(b1, line, others, ford, end):
    if line:
        b1.send("Bo", f"RETREAT A {line}")
    assert b1.place(**others).fight("won", 0, 0, 1, ford).at("Red", "Blue") == ("D3", end)


def test_a_beaten_attacker_goes_back_the_way_it_came(b1):
    assert b1.fight("lost").at("Red", "Blue") == ("B3", "D3")


def test_a_loser_that_cannot_leave_the_hex_is_destroyed(raid):
    raid.place(Blue="I7", Red="H7", Black="I6", Gold="H6").turn(Ana="MOVE A I7").fight("won")
    assert raid.at("Red", "Blue") == ("I7", None)


def test_an_opposed_landing_is_a_battle_and_a_beaten_lander_reboards(raid):
    assert raid.place(Blue="B3").turn(Ana="LAND A at B3").fight("lost").at("Red", "Blue") == ("A2", "B3")


def test_a_base_is_defended_singly_the_largest_first(raid):
    raid.place(Red="G4", Blue="H4 3", White="H4 2").turn(Ana="MOVE A to the castle")
    assert raid.state.clash.armies["Bo"] == "Green"
    assert raid.fight("won").state.clash.armies["Bo"] == "Blue"
    assert raid.fight("won").at("Red") == ("H4",) and "White was too weak" in raid.story("Ana")


def test_the_ship_is_attacked_from_the_shore(raid):
    raid.place(Blue="B3").turn(Bo="MOVE A to ship")
    assert (raid.state.clash.armies["Ana"], "a beached ship" in raid.page("Bo", "briefing")) == ("Red", True)


@pytest.mark.parametrize(("card", "words"), [("deploy last", "sets up after"), ("shift terrain", "moves one piece")])
def test_a_table_card_goes_in_the_briefing_whether_played_before_or_after_contact(raid, card, words):
    raid.place(Red="E3", Blue="F3").deal("Ana", card).deal("Bo", card)
    raid.turn(4, Ana=f"MOVE A F3; PLAY {card} on A").send("Bo", f"PLAY {card} on A")
    briefing = raid.page("Ana", "briefing")
    assert (briefing.count(words), "Battle at the Ford" in briefing, raid.state.hands["Bo"]) == (2, True, ())


@pytest.mark.parametrize(("enemy", "win", "draw"), [(6, "793/2048", "231/1024"), (3, "191/256", "21/128")])
def test_the_quick_resolvers_odds(enemy, win, draw):
    odds = Counter()
    for mine in range(7):
        for theirs in range(enemy + 1):
            winner = quick_report({"Ana": 6, "Bo": enemy}, {"Ana": mine, "Bo": theirs}).winner
            odds[winner] += Fraction(comb(6, mine) * comb(enemy, theirs), 2 ** (6 + enemy))
    assert (odds["Ana"], odds[None]) == (Fraction(win), Fraction(draw))


def test_the_quick_resolver_rolls_a_die_a_point_and_one_for_a_card_and_hits_on_4(raid_with):
    game = raid_with(battles="auto").place(Red="C3", Blue="D3 3").deal("Bo", "deploy last")
    game.turn(4, 4, 4, 4, 4, 3, 4, 5, 6, 6, Ana="MOVE A D3", Bo="PLAY deploy last on A")
    (fought,), (decided,) = game.events(events.QuickBattle), game.events(events.BattleDecided)
    assert (fought.hits, decided.winner, decided.losses) == ({"Ana": 5, "Bo": 4}, "Ana", {"Ana": 4, "Bo": 3})


@pytest.mark.parametrize(("others", "frozen"), [({}, False), ({"Green": None, "White": None}, True)])
def test_an_unplayed_battle_goes_to_the_dice_unless_it_could_end_the_campaign(b1, others, frozen):
    b1.place(**others).ring()
    b1.ring()
    assert bool(b1.state.battle) == frozen


@pytest.mark.parametrize(("points", "battle"), [(3, True), (2, False)])
def test_three_points_fight_and_two_flee(raid, points, battle):
    raid.place(Red=f"D4 {points}", Blue="E4").turn(first=BO_FIRST, Bo="MOVE A D4")
    assert (bool(raid.state.battle), raid.at("Red", "Blue")) == (battle, ("D4", "E4") if battle else ("B4", "D4"))


def test_a_broken_army_that_fails_its_ford_in_flight_is_destroyed(raid):
    assert raid.place(Red="D3", Blue="E3 2").turn(3, Ana="CHASE A Blue").at("Red", "Blue") == ("E3", None)


def test_a_broken_army_with_nowhere_to_flee_is_destroyed(raid):
    raid.place(Blue="I7 2", Red="H7", Black="I6", Gold="H6").turn(Ana="MOVE A I7")
    assert raid.at("Blue") == (None,)


def test_a_broken_army_takes_no_orders_and_goes_home_by_a_bridge(raid):
    assert "broken" in raid.place(Blue="E4 2", Red="C3 1").refusal("Bo", "MOVE A D4")[0]
    assert [raid.turn().at("Blue", "Red") for _ in range(4)] == [("F5", "B3"), ("G5", "A2"), ("G4", "A2"), ("H4", "A2")]


@pytest.mark.parametrize(("start", "crossing"), [("B2", "C3"), ("B1", "C1")])
def test_the_way_home_takes_a_bridge_if_the_detour_is_2_or_less(start, crossing):
    grid = "~ T = * .\n ~ . = . .\n~ . # . ."
    book = make_book(SAGA, {"map": {"grid": grid, "ship": "A1", "zones": [{"symbol": "T", "name": "Thorpe"}]}})
    assert crossing in routes.overland(book, start, book.castle)


def test_at_its_base_a_broken_army_is_regrouped_in_secret(raid):
    raid.place(Blue="H4 2", Green="G4", White="H4 6")
    assert "B is not there" in raid.refusal("Bo", "REGROUP A 4 B 3")[0]
    assert raid.refusal("Bo", "REGROUP A 6 C 2")[1] == "REGROUP A 5 C 3"
    raid.turn(Bo="MOVE A I4; regroup a 5, c 3")
    assert (raid.points("Blue", "White"), raid.at("Blue"), "regroup" in raid.story("Ana")) == ((5, 3), ("I4",), False)


def test_two_remnants_may_merge(raid):
    raid.place(Blue="H4 2", White="H4 1").turn(Bo="REGROUP A 3 C 0")
    assert (raid.points("Blue"), raid.at("White")) == ((3,), (None,))
