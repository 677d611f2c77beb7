import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.events import Viewer
from engine.game import Game, language
from engine.playout import START, bot_book
from engine.rulesets.warden import WARDEN
from engine.rulesets.warden.orders import Attack, Pick
from orders.names import Names
from orders.players import Say
from orders.reader import read
from orders.reading import Expecting

BOOK = bot_book(WARDEN, 2, {})
SIGHT = Game.start(WARDEN, BOOK, "seed", START)[0].sight(Viewer("Ana", plays=True))
NAMES = {**SIGHT.names(), "person": Names(["Ana", "Bo", "Mary Jane"])}
PICKS = "PICK Towers, Marsh Kings"


def reading(text, due=(Pick,), stem=""):
    return read(text, language(WARDEN, BOOK), NAMES, Expecting(due, stem))


def orders(text, **expecting):
    found = reading(text, **expecting)
    assert found.refusals == []
    return [str(entry.order) for entry in found.entries]


@pytest.mark.parametrize(
    "typed",
    [
        "Pick towers,marsh kings.",
        "pick the Towers and the Marsh Kings",
        "PICK: Towers then Marsh Kings",
        "PICK Towers > Marsh Kings",
        "pick towers marsh kings",
        "PICK Towers; Marsh Kings",
        "PICK 1. Towers 2. Marsh Kings",
        "**PICK** Towers, *Marsh Kings*",
        "`PICK Towers, Marsh Kings`",
        "- pick Towers, Marsh Kings pls",
        "I’ll pick Towers, Marsh Kings, thanks!",
        "Hi Gwen, I'd like to pick Towers and Marsh Kings 🙂",
        "Thanks for the report. Pick Towers, Marsh Kings. Cheers!",
        "My picks: Towers, Marsh Kings",
        "Orders: pick Towers, Marsh Kings",
        "I choose Towers, Marsh Kings",
        "PICK\u00a0Towers,\u00a0Marsh\u200b Kings",
        "PICK Torrhen’s Square, Grey water Watch",
        "PICK Towers, Marsh\nKings",
        "PICK Towers,\nMarsh Kings\nThanks\nAna",
        "PICK Towers\nMarsh Kings",
        "PICK\nTowers\nMarsh Kings",
        "PICK:\n\n1. Towers\n\n2) Marsh Kings",
        "1. Towers\n2) Marsh Kings",
        "2. Marsh Kings\n1. Towers",
        "Here you go:\n• Towers\n• Marsh Kings\n\nAna",
        "Towers, Marsh Kings",
        "Towrs\nMarsh Kings",
        "I'm picking Towers first, then Marsh Kings - thanks Gwen",
        "PICK Towers, Marsh Kings\nDon't pick Umbers, Glovers",
        "PICK Towers, Marsh Kings\nGood luck, Starks",
        "My picks are Towers and Marsh Kings",
        "PICK Towers\nMarsh",
        "PICK\n\nTowers\n\nMarsh Kings\n\nAna",
        "1. Towers\n2. Marsh Kings\n- Ana",
        "PICK Towers, Marsh Kings, Towers",
        "PICK Towers, Marsh Kings\n\nWorried about:\n- Umbers\n- Glovers",
    ],
)
def test_a_list_is_read_as_meant(typed):
    assert orders(typed) == [PICKS]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("atk towers pls", "ATTACK Towers"),
        ("I'll attack Towers", "ATTACK Towers"),
        ("attack Winter fell, else the dreadfort", "ATTACK Starks else Red Kings"),
        ("ATTACK White Harbor or Towers", "ATTACK Lockes else Towers"),
        ("ATTACK Towers else\nRed Kings", "ATTACK Towers else Red Kings"),
        ("ATTACK Towers\nelse Red Kings", "ATTACK Towers else Red Kings"),
        ("result b 7 we drew", "RESULT B7 draw"),
        ("Result B-7: I won!", "RESULT B7 won"),
        ("confirm 7", "CONFIRM B7"),
        ("cancel three", "CANCEL 3"),
        ("tell mary jane: see you; bring dice?", "TELL Mary Jane see you; bring dice?"),
        ("RULE B7 won by Bo override we agreed", "RULE B7 Bo won override we agreed"),
        ("faction House Lannister", "FACTION Lannister"),
        ("FACTION Brotherhood", "FACTION Brotherhood"),
        ("status?", "STATUS"),
        ("ATTACK Towers\n\nelse Red Kings", "ATTACK Towers else Red Kings"),
        ("FACTION Lannister\nAna", "FACTION Lannister"),
        ("my commander is Robb Stark\nCheers,\nAna", "COMMANDER Robb Stark"),
        ("TIMEZONE Europe/Berlin\nAna", "TIMEZONE Europe/Berlin"),
        ("Yes, that was me.", "YES"),
        ("Yes. Good game!", "YES"),
        ("I'll pass", "PASS"),
    ],
)
def test_an_order_is_read_as_meant(typed, meant):
    assert orders(typed) == [meant]


def test_semicolons_part_orders():
    assert orders("pick Towers; faction Stark; wait") == ["PICK Towers", "FACTION Stark", "WAIT"]


def test_a_verb_in_capitals_parts_orders():
    assert orders("CONFIRM B7 and RECRUIT ncu, ATTACK Towers") == ["CONFIRM B7", "RECRUIT ncu", "ATTACK Towers"]
    assert orders("Never ATTACK Towers\nSAY I shall RECRUIT ncu today") == ["SAY I shall RECRUIT ncu today"]


@pytest.mark.parametrize(
    "typed", ["We have not played. I will lose.", "If it rains\nI lose", "Yeah. No. That is wrong, I won"]
)
def test_chat_about_a_battle_does_not_decide_it(typed):
    assert orders(typed, due=(), stem="RESULT B7") == []


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("PICK Marsh Kongs", ("Marsh Kongs", "Marsh Kings")),
        ("pick marsh", ("marsh", "Marsh Kings")),
        ("atack Towers", ("atack", "ATTACK")),
    ],
)
def test_one_close_match_is_accepted_and_noted(typed, guess):
    (entry,) = reading(typed).entries
    assert entry.guesses == (guess,)


@pytest.mark.parametrize(
    "chat",
    [
        "don't attack Towers",
        "Should I attack Towers?",
        "attack Towers?",
        "Pass my regards to Bo",
        "Wait, who has Towers",
        "Clear, thanks",
        "Pick me up at the station",
        "Tell me if this worked",
        "Say, that was close",
        "Towers is my favourite",
        "Take care",
        "claer",
        "concde B7",
        "won",
        "- paint my army",
        "I will resolve.",
        "I say attack Umbers",
        "Commander, Royal Navy",
        "Faction chat is on Discord.",
        "List looks good to me",
        "I am not sure that I want to\npick Towers.",
        "Bo will probably go for:\n- Towers\n- Glovers",
        "I do not want these\n- Towers\n- Glovers",
        "Towers (my favourite)\nGlovers\nFlints",
        "Zones I don't want:\n- Umbers\n- Glovers",
    ],
)
def test_chat_is_listed_as_not_read(chat):
    found = reading(chat)
    assert (found.entries, found.refusals) == ([], [])
    assert sorted(found.unread) == sorted(chat.splitlines())


@pytest.mark.parametrize(
    ("typed", "reason", "fix"),
    [
        ("attack kings", "could be Barrow Kings, Red Kings or Marsh Kings", "ATTACK Barrow Kings"),
        ("PICK Meereen, Towers", "no zone called “Meereen”", "PICK Towers"),
        ("1. Towers\n2. Meereen\n3. marsh", "no zone called “Meereen”", PICKS),
        ("PICK Towers\nMeereen, Marsh Kings", "no zone called “Meereen”", PICKS),
        ("attack Towers with everything", "Did you mean Towers", "ATTACK Towers"),
        ("ATTACK Towers else", "fallback must be given", None),
        ("RESULT won", "Say which battle", None),
        ("CONFIRM R7", "Say which battle", None),
        ("RESULT B7 wno", "no result called", "RESULT B7 won"),
        ("PICK:\nTowers\nXyzzy\nMarsh Kings", "no zone called “Xyzzy”", PICKS),
        ("PICK Towers, not Glovers", "no zone called", "PICK Towers"),
        ("TELL Bob hello", "no person called “Bob”", "TELL Bo hello"),
        ("COMMANDER " + "x" * 81, "at most 80 characters", None),
        ("SAY " + "x" * 20_001, "at most 20,000 characters", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_gives_its_reason_and_a_fix(typed, reason, fix):
    found = reading(typed)
    (refusal,) = found.refusals
    assert found.entries == []
    assert reason in refusal.reason
    assert refusal.fix == fix


def test_a_name_and_a_text_at_their_limits_pass():
    assert len(orders(f"COMMANDER {'x' * 80}\nSAY {'x' * 20_000}")) == 2


def test_a_bad_line_leaves_the_others_standing():
    found = reading("FACTION Stark\nATTACK Meereen\nWAIT")
    assert [entry.line for entry in found.entries] == [1, 3]
    assert [refusal.line for refusal in found.refusals] == [2]


def test_a_bare_list_needs_one_kind_to_be_due():
    assert orders("1. Towers\n2. Umbers", due=()) == orders("1. Towers", due=(Pick, Attack)) == []


@pytest.mark.parametrize(("typed", "outcome"), [("won", "won"), ("We drew.", "draw"), ("I lost, thanks", "lost")])
def test_a_short_answer_completes_what_was_asked(typed, outcome):
    assert orders(typed, due=(), stem="RESULT B7") == [f"RESULT B7 {outcome}"]


def test_free_text_runs_to_a_blank_line_or_a_verb_in_capitals():
    typed = "SAY one; two\nwait for me\nWAIT\nSAY three\n\nfour"
    assert orders(typed) == ["SAY one; two\nwait for me", "WAIT", "SAY three"]


@pytest.mark.parametrize(
    "typed",
    [
        "SAY hello\npick Towers",
        "SAY hello; PICK Towers",
        "SAY hello\n1. Towers",
        "SAY Hello. Pick Towers",
        "SAY hello PICK Towers",
        "TELL Bo hello\npick Towers",
    ],
)
def test_a_pick_inside_free_text_is_taken_out_and_flagged(typed):
    found = reading(typed)
    assert "Towers" in found.buried
    assert "Towers" not in found.entries[0].order.text
    assert str(found.entries[1].order) == "PICK Towers"


def test_a_taunt_is_not_a_buried_order():
    found = reading("SAY Beware. I'll attack Towers!")
    assert (found.buried, found.entries[0].order) == (None, Say("Beware. I'll attack Towers!"))


WORDS = [*language(WARDEN, BOOK).kinds, "pick", "say", "tell", "Towers", "marsh", "Bo", "B7", "won", "else", "the"]
PIECES = st.sampled_from([*WORDS, "and", "1.", "-", ",", ";", ":", ".", "?", "*", "\n", "\n\n"]) | st.text(max_size=3)


@given(st.lists(PIECES, max_size=12).map(" ".join))
def test_any_text_is_read_and_each_order_in_it_reads_back_the_same(typed):
    for entry in reading(typed).entries:
        if not hasattr(entry.order, "text") and not getattr(entry.order, "reason", None):
            assert [again.order for again in reading(str(entry.order)).entries] == [entry.order]
