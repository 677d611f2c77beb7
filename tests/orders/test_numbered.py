import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.events import Viewer
from engine.game import Game, language
from engine.playout import START, bot_book
from engine.rulesets.throne import THRONE
from engine.rulesets.throne.orders import Capital, Tax
from orders.reader import read
from orders.reading import Expecting

BOOK = bot_book(THRONE, 4, {"pace": "card"})
NAMES = Game.start(THRONE, BOOK, "seed", START)[0].sight(Viewer("Ana", plays=True)).names()
ROUND = ["1 MOVE all but 2 Winterfell to Moat Cailin else TAX", "2 BUY 2 knights, 3 footmen", "3 FIRST"]
VOYAGE = "1 SAIL 2 ships Pyke to Seagard with 10 footmen, 1 siege, land"


def reading(text, on_file=()):
    return read(text, language(THRONE, BOOK), NAMES, on_file=on_file)


def orders(text, on_file=()):
    found = reading(text, on_file)
    assert found.refusals == []
    return sorted(str(entry.order) for entry in found.entries)


@pytest.mark.parametrize(
    "typed",
    [
        "move all but 2 winterfell to moat cailin else tax\nbuy 2k 3f\nfirst",
        "1. March all but two from Winterfell into Moat Cailin, or else tax.\n"
        "2) spend on 2 nights and 3 foot\n3: first player",
        "1 move all but 2 Winterfell to Moat Cailin else tax 2 buy 2k,3f 3 first",
        "1 MOVE all but 2 Winterfell to Moat Cailin else TAX, 2 BUY 2 knights, 3 footmen, 3 FIRST",
        "move all but 2 Winterfell to Moat Cailin else tax, buy 2 knights + 3 footmen then first",
        "Card 3: first\nCard 1: move all but 2 Winterfell to Moat Cailin else tax\nbuy 2 knights & 3 footmen",
        "Move: all but 2 Winterfell to Moat Cailin otherwise tax\nBuy: 2x knights, 3 x footmen\nFirst\n\nThanks\nAna",
        "1 MOVE all but\n2 Winterfell to Moat\nCailin else\nTAX\n2 BUY 2 knights,\n3 footmen\n3 FIRST\nAna",
        "1 mvoe all but 2 Winterfell to Moat Cailin\nelse TAX\n2 **buy** 2 knights 3 footmen pls\n3 first",
        "First: move all but 2 Winterfel to Moat Cailin else tax\nSecond: buy 2k 3f\nThird: first",
        "- move all but 2 Winterfell to Moat Cailin else tax; buy 2k 3f; first",
    ],
)
def test_ways_of_typing_a_round(typed):
    assert orders(typed) == ROUND


@pytest.mark.parametrize(
    "typed",
    [
        "sail 2 ships from pyke to seagard carrying 10f and a siege weapon and land",
        "1 SAIL 2 ships Pyke to Seagard with\n10 footmen, 1 seige,\nland",
        "1 SAIL two ships Pyke to Seagard\nwith 10 footmen, 1 siege, LAND",
    ],
)
def test_ways_of_typing_a_voyage(typed):
    assert orders(typed) == [VOYAGE]


@pytest.mark.parametrize(
    "typed",
    [
        "move 5 footmen to darry from riverrun else tax",
        "attack darry with 5 footmen from riverrun, fallback tax",
        "invade darry from riverrun using 5f (else tax)",
        "move from riverrun to darry with 5 footmen, if that fails tax",
        "move riverrun to darry, 5 footmen else tax",
        "move Riverrun: 5 footmen to Darry else tax",
        "send 5 footmen in riverrun -> darry else tax",
        "move 5f riverrun→darry else tax",
    ],
)
def test_the_parts_of_a_march_come_in_any_order(typed):
    assert orders(typed) == ["1 MOVE 5 footmen Riverrun to Darry else TAX"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("attack darry with 5", "1 MOVE 5 troops to Darry"),
        ("hire a siege weapon and the rest on footmen", "1 BUY 1 siege, all footmen"),
        ("buy as many knights as I can at riverrun", "1 BUY max knights at Riverrun"),
        ("2 Tax / Move - TAX", "2 move/tax: TAX"),
        ("2 (buy/first) buy a castle at darry", "2 spend/first: BUY 1 castle at Darry"),
        ("move 5 castle black to last hearth", "1 MOVE 5 troops Castle Black to Last Hearth"),
        ("split riverrun 4f to twins and the rest to darry", "1 SPLIT Riverrun: 4 footmen to the Twins, all to Darry"),
        ("2 pass", "2 SKIP"),
        ("pass", "PASS"),
        ("CARDS\n1. move/tax\n2. first/tax\n3. move/tax", "CARDS move/tax, tax/first, move/tax"),
        (
            "odds of 2k 3f vs. 4 archers at kings landing?",
            "ODDS 2 knights, 3 footmen against 4 archers at King's Landing",
        ),
    ],
)
def test_other_things_that_people_type(typed, meant):
    assert orders(typed) == [meant]


@pytest.mark.parametrize(
    ("typed", "reason", "fix"),
    [
        ("2 buy knights", "how many", "2 BUY max knights"),
        ("move Winterfell to Moat Cailin", "which troops", "1 MOVE all Winterfell to Moat Cailin"),
        ("attack darry else tax", "which troops", "1 MOVE all to Darry else TAX"),
        ("move my army from Pyke to Harlaw", "how many", "1 MOVE all Pyke to Harlaw"),
        ("move 5 riverrun to darry via twins", "more than", "1 MOVE 5 troops Riverrun to Darry"),
        ("1 move 5 darry", "“from” or “to”", None),
        ("1 move darry: 5", "“from” or “to”", None),
        ("1 move 5 from darry", "where the troops go", None),
        ("1 move 5 pyke from darry to harlaw", "one territory", None),
        ("1 split 4 to twins, 3 to darry", "must be named here", None),
        ("1 buy 3 knights (9 stags)", "what to buy", "1 BUY 3 knights"),
        ("1 buy -3 knights", "what to buy", None),
        ("1 buy 1.5 knights", "what to buy", None),
        ("1 buy 2 dragons", "what to buy", None),
        ("1 buy 1s", "siege or ships", None),
        ("1 buy 1 siege,\n3 wizards", "which kind", None),
        ("1 move all but 2 footmen, 1 knight Pyke to Harlaw", "go, or stay", None),
        ("1 sail to seagard with 10 footmen", "port that the ships leave", None),
        ("1 tax\nelse dance", "not an action", None),
        ("1 tax else first else skip", "one fallback", None),
        ("1 tax/tax: TAX", "could be move/tax", "1 TAX"),
    ],
)
def test_what_is_refused_whole(typed, reason, fix):
    found = reading(typed)
    (refusal,) = found.refusals
    assert (found.entries, refusal.fix) == ([], fix or f"1{refusal.kind.examples[0][1:]}")
    assert reason in refusal.reason


@pytest.mark.parametrize(
    "typed",
    [
        "First, thanks for running this",
        "Should I tax?",
        "don't tax",
        "Watch out, Bo",
        "Send my regards to Bo",
        "Moving to Leeds next week",
        "Attack with care",
    ],
)
def test_chat_is_left_unread(typed):
    assert (reading(typed).entries, reading(typed).unread) == ([], [typed])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 taxx\n3 frist", ["2 TAX", "3 FIRST"]),
        ("taxx\n1 ship\n2 taxi", []),
        ("Move 2: tax", ["2 TAX"]),
        ("Move 1: move all to Darry", ["1 MOVE all to Darry"]),
        ("Turn 1: tax\nTurn 3: first", ["1 TAX", "3 FIRST"]),
        ("Turn 1: tax, Turn 3: first", ["1 TAX", "3 FIRST"]),
        ("Turn 3: tax\nskip\nfirst", ["1 TAX", "2 SKIP", "3 FIRST"]),
    ],
)
def test_ways_of_numbering_and_slips_after_a_number(typed, meant):
    assert orders(typed) == meant


def test_a_label_alone_belongs_to_the_order_below_it():
    assert orders("2 move/tax\ntax") == ["2 move/tax: TAX"]


def test_a_label_with_no_order_is_refused_and_keeps_its_number():
    found = reading("1 move/tax\n2 tax\nfirst")
    assert [refusal.reason for refusal in found.refusals] == ["Say what the card is to do, after its name."]
    assert [str(entry.order) for entry in found.entries] == ["2 TAX", "3 FIRST"]


def test_a_courtesy_may_stand_inside_a_bare_list():
    (entry,) = read("winterfell please, or pyke", language(THRONE, BOOK), NAMES, Expecting((Capital,))).entries
    assert str(entry.order) == "CAPITAL Winterfell, Pyke"


def test_a_refused_order_keeps_its_number():
    assert [str(entry.order) for entry in reading("MOVE all Pyke to Narnia\ntax").entries] == ["2 TAX"]


def test_part_of_a_set_fills_the_gaps_on_file_and_a_whole_set_replaces_it():
    assert orders("first", [Tax(number=1), Tax(number=3)]) == ["2 FIRST"]
    assert orders("first\ntax\ntax", [Tax(number=1)]) == ["1 FIRST", "2 TAX", "3 TAX"]


def test_with_too_many_for_the_numbers_left_none_is_guessed():
    assert len(reading("tax\ntax\nfirst\nskip").refusals) == 4


WORDS = (
    "1 2 10 move split sail buy tax first land odds else to from with at all but half max k ships castle Pyke , : / \n"
)


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=12))
def test_whatever_is_read_reads_back_the_same(words):
    for entry in reading(" ".join(words)).entries:
        assert [again.order for again in reading(str(entry.order)).entries] == [entry.order]
