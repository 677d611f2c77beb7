import pytest

from engine import dice
from engine.rulesets.houses import strength
from engine.rulesets.houses.stand_in import Fought
from engine.rulesets.houses.steps import LeftOnTheField
from tests.engine.houses.court import at_war


def buffer(court):
    return strength.buffer(court.book, court.realm, "B1")


def loaded(monkeypatch, *lucky):
    """These units roll 20, and all others 1."""
    monkeypatch.setattr(dice, "face", lambda seed, label, sides: sides if label.split()[1] in lucky else 1)


def test_war_locks_its_units(war):
    for typed in ("TRAIN U2 fighting", "ARMOR U2", "WAR on Caron with U2", "MUSTER B1 U2"):
        assert "locked" in war.refusal("Ana", typed)
    assert "under attack" in war.refusal("Bo", "FORTIFY great castle")


def test_the_enemy_learns_of_a_war_only_when_it_is_approved(court):
    id = court.send("Ana", "WAR on Caron with all")
    assert not court.heard("Bo")
    court.send("Gwen", f"APPROVE {id}")
    assert [told.event.request for told in court.told if told.alert.includes(court.viewer("Bo"))] == [id]
    assert list(map(str, court.sight("Bo").prompt().lines)) == ["MUSTER B1 all"]


@pytest.mark.parametrize(
    ("works", "health"), [("temporary", 1), ("small keep", 2), ("large keep", 3), ("great castle", 3)]
)
def test_fortifications(court, works, health):
    court.do("Bo", f"FORTIFY {works}")
    assert buffer(at_war(court)) == health


@pytest.mark.parametrize(
    ("who", "typed"), [("Ana", "MUSTER B1 U5"), ("Ana", "MUSTER B1 Ember"), ("Gwen", "BREACH B1 stealth")]
)
def test_support_a_dragon_or_stealth_breaches_them(court, who, typed):
    court.do("Bo", "FORTIFY great castle")
    court.do("Gwen", 'GRANT Swann dragon "Ember" fighting 6 rider Sera')
    at_war(court).do(who, typed)
    assert buffer(court) == 0


def test_three_units_defeated_give_three_trophies(won):
    assert [house.trophies for house in won.realm.houses.values()] == [3, 0]
    assert [won.unit(id).status for id in ("U1", "U3", "U6", "U7")] == ["active", "defeated", "destroyed", "defeated"]


def test_a_draw_gives_none(war):
    war.do("Gwen", "OUTCOME B1 draw defeated U2, U7")
    assert [house.trophies for house in war.realm.houses.values()] == [0, 0]


def test_an_aftermath_waits_for_approval_and_goes_stale_if_the_field_changes(war):
    id = war.send("Gwen", "OUTCOME B1 Swann won defeated U7")
    assert war.unit("U7").lives
    war.do("Ana", "MUSTER B1 U4")
    assert "stale" in war.refusal("Gwen", f"APPROVE {id}")


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("OUTCOME B1 Tarth won", "Swann won, Caron won or draw"),
        ("OUTCOME B1 Swann lost", "Swann won, Caron won or draw"),
        ("OUTCOME B1 draw defeated U4", "did not fight"),
        ("OUTCOME B1 draw defeated Honor Guard", "Give its id"),
        ("OUTCOME B2 draw", "no battle B2"),
        ("BREACH B1 stealth", "no fortifications"),
    ],
)
def test_an_impossible_outcome_is_refused(war, typed, rule):
    assert rule in war.refusal("Gwen", typed)


def test_each_survivor_of_either_side_gains_once(won):
    id = won.do("Bo", "VETERAN U9 stealth B1")
    assert won.unit("U9").stealth.earned == f"battle B1 ({id})"
    assert "gives only one" in won.refusal("Bo", "VETERAN U9 fighting B1")
    assert "was defeated" in won.refusal("Ana", "VETERAN U3 fighting B1")
    assert "did not fight" in won.refusal("Ana", "VETERAN U4 fighting B1")


def test_a_veteran_stops_at_seven(won):
    won.do("Ana", "TRAIN U1 fighting\n" * 5)
    assert "above +7" in won.refusal("Ana", "VETERAN U1 fighting B1")


def test_a_capture_costs_a_trophy_and_gives_a_base_unit(court):
    court.do("Bo", "TRAIN U7 equestrian\nARMOR U7")
    at_war(court).do("Gwen", "OUTCOME B1 Swann won defeated U7")
    court.do("Ana", "CAPTURE U7 B1")
    taken = court.unit("U10")
    assert (taken.house, taken.type, taken.equestrian.level, court.health("U10")) == ("Swann", "Mounted", 2, 2)
    assert (court.realm.houses["Swann"].trophies, court.unit("U7").status) == (0, "captured")


def test_no_honor_guard_is_captured_but_one_replacement_may_be_raised(won):
    assert "never captured" in won.refusal("Ana", "CAPTURE U6 B1")
    won.do("Bo", "RECRUIT Honor Guard")
    assert "still stands" in won.refusal("Bo", "RECRUIT Honor Guard")


def test_no_dragon_is_captured(court):
    court.do("Gwen", 'GRANT Caron dragon "Ember" fighting 6 rider Bryce')
    at_war(court).do("Gwen", "OUTCOME B1 Swann won defeated Ember")
    assert "never captured" in court.refusal("Ana", "CAPTURE U10 B1")


def test_a_capture_must_be_filed_within_seven_days_but_may_be_approved_later(won):
    won.wait(days=6)
    id = won.send("Ana", "CAPTURE U7 B1")
    won.wait(days=1)
    assert [len(event.units) for event in won.heard(None) if isinstance(event, LeftOnTheField)] == [3]
    assert "within 7 days" in won.refusal("Ana", "CAPTURE U8 B1")
    won.send("Gwen", f"APPROVE {id}")
    assert [won.realm.status(won.unit(id)) for id in ("U7", "U8")] == ["captured", "destroyed"]


def test_twenty_trophies_buy_a_level_of_wealth_and_staff_price_the_rest(court):
    court.do("Gwen", "ADJUST Swann trophies +25 Old wars")
    assert "costs 20" in court.refusal("Ana", "SPEND 19 trophies on wealth")
    court.do("Ana", "SPEND 20 trophies on wealth\nSPEND 5 trophies on a new sept")
    house = court.realm.houses["Swann"]
    assert (house.wealth, house.trophies, house.advancements) == (2, 0, ("a new sept",))


def test_a_character_leaves_after_the_battle_and_chooses_a_fate_if_the_unit_fell(court):
    court.do("Ana", "CHARACTER Sera: Alert\nCHARACTER Tom: none\nATTACH Sera to U2\nATTACH Tom to U1")
    at_war(court).do("Gwen", "OUTCOME B1 Caron won defeated U2")
    assert [(each.unit, each.fell_in) for each in court.realm.characters.values()] == [(None, "B1"), (None, None)]
    assert "FATE first" in court.refusal("Ana", "ATTACH Sera to U1")
    court.do("Ana", "FATE Sera surrender")
    assert court.realm.characters["Sera"].fate == "chose to surrender in B1"


def test_the_stand_in_deals_one_for_each_higher_roll(war, monkeypatch):
    loaded(monkeypatch, "U1", "U2", "U3")
    id = war.send("Gwen", "FIGHT B1")
    (fought,) = (event for event in war.heard(None) if isinstance(event, Fought))
    assert (fought.rounds, fought.victor) == (3, "Swann")  # Three blows a round, at four units of Health 2.
    assert war.request(id).changes == ("OUTCOME B1 Swann won defeated U6, U7, U8, U9",)
    assert "still waits" in war.refusal("Hal", "FIGHT B1")


def test_equal_rolls_deal_nothing_and_twenty_rounds_are_a_draw(war, monkeypatch):
    loaded(monkeypatch)
    war.send("Gwen", "FIGHT B1")
    assert [(event.rounds, event.victor, event.fallen) for event in war.heard(None)] == [(20, None, ())]


def test_a_characters_attack_tips_equal_rolls(war, monkeypatch):
    loaded(monkeypatch)
    war.do("Ana", "CHARACTER Sera: none\nATTACH Sera to U1")
    war.send("Gwen", "FIGHT B1")
    assert [(event.rounds, event.victor) for event in war.heard(None)] == [(8, "Swann")]


@pytest.mark.parametrize(("works", "rounds", "victor"), [("small keep", 8, "Swann"), ("large keep", 20, None)])
def test_the_buffer_is_lost_first_and_refilled_each_round(court, monkeypatch, works, rounds, victor):
    loaded(monkeypatch, "U1", "U2", "U3")
    court.do("Bo", f"FORTIFY {works}")
    at_war(court).send("Gwen", "FIGHT B1")
    assert [(event.rounds, event.victor) for event in court.heard(None)] == [(rounds, victor)]


def test_nobody_is_fought_before_they_muster(court):
    court.do("Ana", "WAR on Caron with U1")
    assert "mustered nobody" in court.refusal("Gwen", "FIGHT B1")
