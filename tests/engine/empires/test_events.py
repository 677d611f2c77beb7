import pytest

from engine.playout import NAMES
from engine.rulesets.empires import EMPIRES, chart, events, prompts
from engine.rulesets.empires.orders import Event
from tests.engine.table import Table


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("EVENT plague on Bo, divine intervention on Cy NE, 7", "plague on Bo, divine intervention on Cy NE, mine"),
        ("event storm cy north-east then on to victory", "divine intervention on Cy NE, victory"),
        ("EVENT 7 4 10", "mine, victory, portal"),
        ("EVENT plage on bo or the art of diplomacy against di", "plague on Bo, diplomacy on Di"),
        ("EVENT portal vs Bo, cunning plan on Cy", "portal against Bo, cunning plan against Cy"),
        ("EVENT mine, plague on\nBo,\nvictory", "mine, plague on Bo, victory"),
        ("1. Deserter Scum on Bo\n2. getting better", "deserters on Bo, getting better"),
    ],
)
def test_a_list_as_people_type_it(game, typed, meant):
    assert [str(entry.order) for entry in game.read("Ana", typed).entries] == [f"EVENT {meant}"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("EVENT mine, 11", "no event called"),
        ("EVENT plague", "Say whom"),
        ("EVENT plague on Zed", "no player called"),
        ("EVENT storm on Bo north", "one of E, SE"),
        ("EVENT mine on Bo", "for whoever picks it"),
        ("EVENT diplomacy on Ana", "names the rival"),
    ],
)
def test_one_bad_entry_refuses_the_list(game, typed, reason):
    assert reason in game.refusal("Ana", typed)[0]


def test_the_10th_picker_has_one_event_left_and_the_11th_all_ten(monkeypatch):
    game = Table(monkeypatch, EMPIRES, NAMES[:11])
    game.play()
    order = str(Event(tuple(prompts.aimed(event, game.state.order[0], "E") for event in chart.CHART)))
    first = "EVENT people want on Bo"
    game.play(**dict.fromkeys(game.state.order, order) | {game.state.order[0]: first})
    assert [event.pick.event for event in game.events(events.EventPicked)] == [*chart.CHART, chart.CHART[0]]


def test_a_used_up_list_gets_nothing_and_unused_picks_stay_secret(game):
    game.send("Bo", "EVENT mine")
    assert "Rank 1 more" in game.page("Bo", "forecast")
    game.events_phase(Ana="mine, plague on Bo")
    assert "no event this turn" in game.story("Bo")
    assert "plague" not in game.story() and "Gone" not in game.story("Ana")


@pytest.mark.parametrize(("had", "left"), [(10, 8), (1, 0)])
def test_1_the_people_take_what_there_is_and_give_it_to_nobody(club_of, had, left):
    game = club_of(start_points=had).events_phase(Ana="people want on Bo")
    assert game.ep("Ana", "Bo") == (had, left)
    assert f"Bo pays {had - left} EP" in game.story()


def test_copies_do_not_stack(game):
    game.events_phase(Ana="victory").turn().events_phase(Ana="victory").turn(Ana="CHALLENGE Bo")
    game.fight("B1", "Ana")
    assert game.ep("Ana") == (14,)


@pytest.mark.parametrize(
    ("pick", "words"),
    [("deserters on Bo", "Courage test"), ("getting better", "all its upgrades"), ("portal", "Strength 12")],
)
def test_2_8_and_10_wait_for_the_next_battle_and_are_in_its_briefing_alone(game, pick, words):
    game.events_phase(Ana=pick).turn().turn(Ana="CHALLENGE Bo")
    assert words in game.page("Bo", "briefing")
    assert game.state.battles["B1"].fielded == {"Ana": 36, "Bo": 36}
    game.fight("B1", None)
    assert words not in game.turn(Ana="CHALLENGE Bo").page("Bo", "briefing")


def test_3_the_plagued_move_one_for_a_turn(game):
    game.events_phase(Bo="plague on Ana")
    assert game.refusal("Ana", "MOVE C2 D2") == ("Your Warband may move 1 this turn, and this is 2 hexes.", "MOVE C2")
    assert game.turn(Ana="MOVE C2").turn(Ana="MOVE D2 E2").at("Ana") == "E2"


@pytest.mark.parametrize(("winner", "points"), [("Ana", 14), ("Bo", 10), (None, 10)])
def test_4_is_two_more_or_nothing(game, winner, points):
    game.events_phase(Ana="victory").turn(Ana="CHALLENGE Bo").fight("B1", winner)
    assert game.ep("Ana") == (points,)


def test_5_is_for_this_turn_only_and_two_cancel(game):
    game.events_phase(Ana="cunning plan").turn().turn(Ana="CHALLENGE Bo")
    assert game.state.stakes["B1"].effects == {}
    game.fight("B1", None)
    game.events_phase(Ana="cunning plan").state.empires["Bo"].effects = {"cunning plan": None}
    assert game.turn(Ana="CHALLENGE Bo").page("Ana", "briefing").count("cancelled") == 2


@pytest.mark.parametrize(
    ("pick", "battle"), [("portal", "B1"), ("portal against Cy", "B2"), ("portal against Di", "B1")]
)
def test_an_effect_goes_to_the_battle_named_or_else_the_first(game, pick, battle):
    game.events_phase(Ana=pick).turn(Ana="CHALLENGE Bo\nCHALLENGE Cy")
    assert [name for name, stakes in game.state.stakes.items() if stakes.effects] == [battle]


def test_6_bars_a_challenge_an_alliance_and_an_assault(game):
    game.events_phase(Ana="diplomacy on Bo")
    for typed in ("CHALLENGE Ana", "CHALLENGE Ana with Cy", "ASSAULT A1 if I win"):
        assert "diplomacy" in game.refusal("Bo", typed)[0]
    game.turn(Ana="CHALLENGE Bo").fight("B1", "Bo")
    assert "none unspent" in game.refusal("Bo", "ASSAULT A1")[0]


@pytest.mark.parametrize(("claim", "cost"), [("C2", 1), ("D2", 2), ("C2, D2", 4), ("D2, C2", 4)])
def test_7_takes_one_off_the_first_claim(game, claim, cost):
    assert game.events_phase(Ana="mine").turn(Ana=f"MOVE C2 D2; CLAIM {claim}").ep("Ana") == (10 - cost,)


@pytest.mark.parametrize(("way", "end"), [("E", "D2"), ("NE", "C1"), ("SE", "C3"), ("SW", "B2")])
def test_9_blows_a_full_move_as_far_as_the_edge_the_sea_or_a_border(game, way, end):
    game.place("Bo", holds="B3").events_phase(Bo=f"storm on Ana {way}")
    assert "storm" in game.refusal("Ana", "CLAIM C2")[0]
    assert "storm" in game.page("Ana", "todo")
    assert game.turn().at("Ana") == end
