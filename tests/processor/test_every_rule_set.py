"""The staff tools, in the middle of a campaign of each rule set that ends."""

from random import Random

import pytest

from engine.rulesets import RULE_SETS
from processor import record
from processor.intake import direct
from processor.intake.quotes import Written
from processor.turns import phases
from processor.turns.publish import publish
from tests.homes import people_of, play_a_round, send_bots_orders


@pytest.fixture(params=[name for name, rules in RULE_SETS.items() if not rules.endless])
def match(request, club):
    club.found(rules=request.param, players=people_of(RULE_SETS[request.param]))
    with club.home.match("north") as match:
        play_a_round(match, Random(1))
        yield match
        assert "verifies" in record.verify(record.of(match), match.game.state)


def staff_send(match, order):
    receipt, entered = direct.submit(match, match.person_named("Gwen"), Written(order, frozenset()))
    assert entered, receipt.markdown


def test_undo_and_the_same_orders_lead_to_the_same_position(match):
    send_bots_orders(match, match.players, Random(2))
    before = match.game.stored()
    staff_send(match, "RESOLVE")
    after = match.game.stored()
    staff_send(match, "UNDO Too soon.")
    assert match.game.stored() == before != after
    staff_send(match, "RESOLVE")
    assert match.game.stored() == after


def test_a_newcomer_takes_over_a_seat_and_its_name_and_plays_on(match):
    rng = Random(2)
    play_a_round(match, rng)
    send_bots_orders(match, match.players, rng)
    staff_send(match, "REPLACE Bo with Zed zed@players.example")
    assert '"Bo"' not in match.game.stored() and "Zed" in match.book.seats
    phase = match.campaign.phase
    for _ in range(3):
        play_a_round(match, rng)
    assert match.campaign.phase > phase


def test_seats_on_autopilot_owe_nothing_and_hold_up_no_battle(match):
    staff_send(match, "\n".join(f"AUTOPILOT {person.name}" for person in match.players))
    for _ in range(6):
        if match.standing.ending:
            break
        assert match.standing.timed and not match.owing
        phases.close(match)
        publish(match)
    assert match.campaign.phase > 4
