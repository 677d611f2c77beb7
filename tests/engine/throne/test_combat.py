from collections import Counter

import pytest
from click.testing import CliRunner

from engine.rulesets.throne import combat, events
from engine.rulesets.throne.army import Army
from processor.cli import main
from tests.engine.throne.table import army

BONUSES = {"footmen": 0, "archers": 1, "knights": 3, "siege": 5}


def exchange(invader, defender, *faces, front=(), ties=False):
    orders, dice = (combat.marching_order(BONUSES, front), combat.marching_order(BONUSES)), iter(faces)
    left, _ = combat.exchange((army(invader), army(defender)), orders, BONUSES, ties, lambda _: next(dice))
    assert next(dice, None) is None
    return tuple(map(str, left))


@pytest.mark.parametrize(
    ("faces", "ties", "left"),
    [
        ((6, 5, 5, 4), False, ("5 footmen", "3 footmen")),
        ((6, 4, 5, 5), False, ("4 footmen", "4 footmen")),
        ((4, 6, 5, 5), False, ("4 footmen", "4 footmen")),
        ((5, 5, 5, 5), False, ("5 footmen", "3 footmen")),
        ((5, 5, 5, 5), True, ("3 footmen", "5 footmen")),
    ],
)
def test_highest_meets_highest(faces, ties, left):
    assert exchange("5f", "5f", *faces, ties=ties) == left


def test_a_lone_unit_rolls_one_die_against_the_higher_of_two():
    assert exchange("3f", "1f", 1, 5, 6) == ("2 footmen", "1 footman")


def test_the_unit_whose_die_loses_dies():
    assert exchange("1k 1f", "2f", 1, 6, 5, 5) == ("1 footman", "1 footman")


def test_the_strongest_fight_first_unless_front_says_otherwise():
    assert exchange("2f 1a 1k", "2k", 1, 1, 6, 6)[0] == "2 footmen"
    assert exchange("2f 1a 1k", "2k", 1, 1, 6, 6, front=("footmen",))[0] == "1 archer and 1 knight"


def test_siege_weapons_roll_one_die_at_most_and_fall_with_the_last_troop():
    assert exchange("1f 2 siege", "3f", 6, 1, 6, 6) == ("nothing", "2 footmen")


@pytest.mark.parametrize(
    ("bonuses", "counts"), [((0, 0), [581, 420, 295]), ((3, 0), [880, 348, 68]), ((3, 3), [1201, 84, 11])]
)
def test_one_exchange_against_two_footmen(bonuses, counts):
    by_losses = Counter()
    for (invaders_lost, _), throws in combat.outcomes(bonuses, (0, 0), False).items():
        by_losses[len(invaders_lost)] += throws
    assert [by_losses[lost] for lost in range(3)] == counts


@pytest.mark.parametrize(("invaders", "defenders", "chance"), [(3, 1, 0.972985), (5, 5, 0.718679), (10, 10, 0.800420)])
def test_the_exact_odds(invaders, defenders, chance):
    assert round(combat.chance(Army(invaders), Army(defenders), BONUSES), 6) == chance


def test_odds_by_mail_allow_for_who_wins_ties(game):
    game.give("Bo", "Casterly Rock")
    plain, at_his_castle = (
        game.sight("Ana").answer(*game.orders("Ana", f"odds 1f vs 1f{where}")) for where in ("", " at Riverrun")
    )
    assert (plain.chance, at_his_castle.chance) == pytest.approx((21 / 36, 15 / 36))


def test_the_odds_command_gives_a_percentage():
    assert CliRunner().invoke(main, ["odds", "10 footmen", "10f"]).output == "80.04%\n"


@pytest.mark.parametrize(
    ("attackers", "reason"),
    [
        ("101 footmen", "at most 100 troops"),
        ("9" * 5000 + " knights", "from 1 to 9,999"),
        ("0 knights", "from 1 to 9,999"),
        ("3 dragons", "not an army"),
        ("all", "by number and kind"),
        ("1 siege", "needs a troop"),
        ("2 ships", "Ships fight only ships"),
    ],
    ids=lambda value: value[:12],
)
def test_the_odds_command_refuses_in_one_line(attackers, reason):
    result = CliRunner().invoke(main, ["odds", attackers, "4 knights"])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert reason in result.stderr


def test_a_battle_runs_to_the_last_troop_and_the_winner_has_the_land(game):
    game.give("Bo", "Moat Cailin", "3f")
    game.rolls(6, 4, 5, 5, 6, 6, 1, 1)
    game.play(Ana="1 MOVE 4 footmen Winterfell to Moat Cailin")
    assert game.at("Moat Cailin") == ("Ana", "3 footmen")
    assert len(game.events(events.Fought)[0].exchanges) == 2


def test_the_defender_keeps_land_on_which_both_armies_die(game):
    game.give("Ana", "Winterfell", "1f 1 siege").give("Bo", "Moat Cailin", "1f 1 siege")
    game.rolls(6, 1, 2, 6)  # Ana's footman loses to Bo's siege weapon, and Bo's footman to hers.
    game.play(Ana="FRONT footmen\n1 MOVE all Winterfell to Moat Cailin")
    assert game.at("Moat Cailin") == ("Bo", "nothing")


def test_front_stands_in_later_rounds_and_only_its_owner_sees_it(game):
    game.play(Ana="FRONT footmen")
    game.give("Ana", "Winterfell", "2f 2k").give("Bo", "Moat Cailin", "2f")
    game.rolls(1, 1, 6, 6)
    game.play(Ana="1 MOVE all Winterfell to Moat Cailin")
    assert game.at("Moat Cailin") == ("Ana", "2 knights")
    assert [game.sight(seat).view.secrets.front for seat in ("Ana", "Bo", None)] == [("footmen",), (), ()]
