"""Orders that run over several lines, share a line, or come without their verb."""

import pytest

from engine.events import Viewer
from engine.game import Game, language
from engine.playout import START, bot_book
from engine.rulesets.empires import EMPIRES
from engine.rulesets.empires.orders import Assault, Event
from orders.order import usage
from orders.players import Away
from orders.reader import read
from orders.reading import Expecting

BOOK = bot_book(EMPIRES, 4, {})
NAMES = Game.start(EMPIRES, BOOK, "seed", START)[0].sight(Viewer("Ana", plays=True)).names()
ROSTER = "UNIT campaign: Elite Riders 6 elf, Scouts 2 elf, Light Foot 3"


def reading(text, due=(), stem=""):
    return read(text, language(EMPIRES, BOOK), NAMES, Expecting(due, stem))


def orders(text, **expecting):
    found = reading(text, **expecting)
    assert found.refusals == []
    return [str(entry.order) for entry in found.entries]


@pytest.mark.parametrize("typed", ["7 4 10", "EVENT\n7 4 10", "- 7 4 10", "7 then 4 then 10", "1. 7\n2. 4\n3. 10"])
def test_the_first_of_a_list_of_numbers_is_no_bullet(typed):
    assert orders(typed, due=(Event,)) == ["EVENT mine, victory, portal"]


@pytest.mark.parametrize(
    "typed",
    [
        "UNIT campaign:\n- Elite Riders 6 elf\n- Scouts 2 elf\n- Light Foot 3",
        "UNIT campaign:\n\n1. Elite Riders 6 elf\n\n2. Scouts 2 elf\n\n3. Light Foot 3",
        "UNIT campaign:\nElite Riders 6 elf\nScouts 2 elf\nLight Foot 3",
        "UNIT campaign: Elite Riders 6 elf,\nScouts 2 elf,\nLight Foot 3",
        "UNIT campaign: Elite Riders 6 elf, Scouts 2 elf, Light\nFoot 3",
    ],
)
@pytest.mark.parametrize("signature", ["", "\nAna", "\n- Ana", "\nAna (player 2)", "\n\nRoom 12", "\nThanks\nTable 4"])
def test_a_roster_goes_on_over_lines_and_stops_at_a_signature(typed, signature):
    assert orders(typed + signature) == [ROSTER]


def test_a_whole_line_takes_no_stray_figure():
    assert orders(f"{ROSTER}\nSee you at 7") == [ROSTER]


def test_a_count_before_a_unit_is_no_bullet():
    assert orders("UNIT campaign:\n- 2 Scouts 2\n- Foot 3") == ["UNIT campaign: Scouts 2, Scouts 2, Foot 3"]


def test_the_lines_from_a_bad_unit_on_are_listed_as_not_read():
    assert reading("UNIT campaign:\n- Scouts 2\n- Wizard\n- Foot 3").unread == ["- Wizard", "- Foot 3"]


@pytest.mark.parametrize("first", ["RESULT B1 won", "B1 won", "won"])
def test_a_result_goes_on_with_its_figures(first):
    assert orders(f"{first}\nI lost 2\nBo lost 3\nAna", stem="RESULT B1") == ["RESULT B1 won, I lost 2, Bo lost 3"]


@pytest.mark.parametrize("typed", ["B1 won killed 22", "b1: I won, killed 22", "Battle B1 - won killed 22"])
def test_a_result_needs_no_verb_if_its_battle_was_asked_about(typed):
    assert orders(typed, stem="RESULT B1") == ["RESULT B1 won killed 22"]
    assert orders(typed, stem="RESULT B2") == orders(typed) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move c6 and claim c7", ["MOVE C6", "CLAIM C7"]),
        ("MOVE C6 AND CLAIM C7", ["MOVE C6", "CLAIM C7"]),
        ("I'll move c6 and c7, claim c7 and then attack Bo.", ["MOVE C6 C7", "CLAIM C7", "CHALLENGE Bo"]),
        ("I am not sure that I want to\nmove c6 and claim c7", []),
        ("move c6 and claim c7?", []),
    ],
)
def test_a_verb_after_and_or_a_comma_begins_another_order(typed, meant):
    assert orders(typed) == meant


@pytest.mark.parametrize("typed", ["move c6 and claim the hill", "move c6 and back", "move c6 and concede B1"])
def test_a_line_is_refused_whole_unless_both_halves_are_plainly_orders(typed):
    found = reading(typed)
    assert (found.entries, [refusal.typed for refusal in found.refusals]) == ([], [typed])


def test_joined_orders_are_not_published_with_the_text_above():
    found = reading("SAY hello\nmove c6 and claim c7")
    assert (found.entries[0].order.text, found.buried) == ("hello", "move c6 and claim c7")


def test_help_shows_the_words_to_type():
    assert (usage(Assault), usage(Away)) == ("ASSAULT hex [if I win]", "AWAY until date")


@pytest.mark.parametrize(
    ("typed", "fix"), [("Dispute I won on points", "DISPUTE B3 I won on points"), ("auto", "AUTO B3")]
)
def test_a_battle_order_with_no_number_is_offered_for_the_battle_that_was_asked_about(typed, fix):
    found = reading(typed, stem="RESULT B3")
    assert (found.entries, [refusal.fix for refusal in found.refusals]) == ([], [fix])
