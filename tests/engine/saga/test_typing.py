"""Orders as people type them, and what the receipt and report say back."""

import pytest

from engine.game import language
from engine.rulesets.saga import SAGA
from orders.reader import read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Sail the ship to Saltby", "SAIL to Saltby"),
        ("move a to B3, C3", "MOVE A B3 C3"),
        ("MOVE A to C3", "MOVE A to C3"),
        ("MOVE A B 3", "MOVE A B3"),
        ("MOVE A to Thorpe via B3", "MOVE A B3 to Thorpe"),
        ("MOVE A via B3 to Thorpe", "MOVE A B3 to Thorpe"),
        ("MOVE A back to the ship", "MOVE A to ship"),
        ("Plunder Thorpe with army B", "MOVE B to Thorpe"),
        ("attack Blue with Red", "CHASE A Blue"),
        ("LAND at B3 with C", "LAND C at B3"),
    ],
)
def test_an_order_is_read_as_meant(raid, typed, read):
    assert [str(entry.order) for entry in raid.read("Ana", typed).entries] == [read]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("LAND A and B at Thorpe", "a line of its own"),
        ("move A, B to Thorpe", "a line of its own"),
        ("HOLD all", "a line of its own"),
        ("attack A castle", "MOVE the army “to castle”"),
    ],
)
def test_a_refusal_says_what_to_do(raid, typed, reason):
    assert reason in raid.refusal("Ana", typed)[0]


@pytest.mark.parametrize(
    ("figures", "losses"),
    [
        ("Red lost 2, Blue lost 3", (2, 3)),
        ("the Normans lost 3 and the Vikings lost 2", (2, 3)),
        ("we both lost 2", (2, 2)),
        ("I lost 1 of 6 and he lost all 6", (1, 6)),
    ],
)
def test_losses_may_name_a_banner_a_people_or_both_sides(b1, figures, losses):
    b1.send("Ana", f"RESULT B1 won, {figures}")
    assert b1.state.battle.reports["Ana"].losses == dict(zip(("Ana", "Bo"), losses, strict=True))


def test_the_receipt_warns_of_two_armies_bound_for_one_hex_unless_it_is_their_base(raid):
    raid.place(Blue="G4", Green="G3").send("Bo", "MOVE A to castle; MOVE B to castle")
    assert "ends there too" not in raid.page("Bo", "forecast")
    raid.send("Bo", "MOVE A to Kirkby; MOVE B to Kirkby")
    assert raid.page("Bo", "forecast").count("Army A ends there too") == 1


def test_an_idle_viking_in_a_village_is_shown_as_plundering_until_it_has(raid):
    assert "Stays to plunder" in raid.place(Red="C5").page("Ana", "standings")
    assert "Stays to plunder" not in raid.turn().page("Ana", "standings")


def test_a_viking_who_is_plundering_is_not_offered_a_march(raid):
    offered = [str(line) for line in raid.place(Black="C5").sight("Ana").prompt().lines]
    assert "HOLD B" in offered
    assert not any("Thorpe" in line for line in offered)


def test_shares_may_be_parted_by_commas_alone(raid):
    (entry,) = read("Armies 6,6,3", language(SAGA, raid.game.book), raid.sight("Ana").names()).entries
    assert str(entry.order) == "ARMIES 6 6 3"
