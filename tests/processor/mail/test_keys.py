"""Every row of the table of keys."""

import html
import re
from datetime import timedelta
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from processor.intake.filing import MOST_HOLDS
from tests.club import GAME, address, recipients, text, to


@pytest.mark.parametrize("lost", [{}, {"To": GAME}, {"In_Reply_To": None}])
def test_the_key_from_its_owner_enters_orders_by_either_route(north, lost):
    north.mail("Ana", "PICK Towers", sender='"Smith, Ana" <ANA@Players.Example>', **lost)
    assert north.orders("Ana") == ["PICK Towers"]


def test_a_mailto_link_carries_the_key_in_its_address_and_in_a_line(north):
    link = urlsplit(html.unescape(re.search(r'href="(mailto:[^"]+)"', text(north.latest("Ana"), "html"))[1]))
    assert unquote(link.path) == north.latest("Ana")["Reply-To"].addresses[0].addr_spec
    receipt = north.receipt("Ana", parse_qs(link.query)["body"][0], None)
    assert north.orders("Ana")[0].startswith("PICK Starks, Barrow Kings")
    assert "KEY" not in receipt


@pytest.mark.parametrize(
    "how",
    [
        {"answering": None},
        {"Authentication_Results": "mx.example.org; spf=pass; dmarc=fail header.from=players.example"},
        {"sender": "ana@work.example"},
    ],
    ids=["no key", "dmarc=fail", "an unknown address"],
)
def test_unproven_orders_are_held_until_the_registered_address_says_yes(north, how):
    sent = north.mail("Ana", "PICK Towers\nSAY hello\n\nTELL Bo hello", **how)
    assert (recipients(sent), north.orders("Ana")) == (["Ana"], [])
    assert "PICK Towers" in text(sent[0])
    assert sorted(recipients(north.mail("Ana", "Yes"))) == ["Ana", "Bo"]
    assert north.orders("Ana") == ["PICK Towers"]


@pytest.mark.parametrize("route", ["no key", "another key", "another address", "dmarc=fail"])
def test_yes_needs_the_questions_key_and_the_registered_address(north, route):
    report = north.latest("Ana")
    north.mail("Ana", "PICK Towers", None)
    how = {
        "no key": {"answering": None},
        "another key": {"answering": report},
        "another address": {"sender": "mallory@else.example"},
        "dmarc=fail": {"Authentication_Results": "mx; dmarc=fail"},
    }
    assert "PICK Towers" in north.receipt("Ana", "YES", **how[route])
    assert north.orders("Ana") == []


def test_a_second_yes_does_nothing(north):
    (question,) = north.mail("Ana", "TELL Bo hello", None)
    north.mail("Ana", "YES", question)
    assert recipients(north.mail("Ana", "YES", question)) == ["Ana"]


def test_a_hold_dies_when_newer_orders_fill_its_slot(north):
    (question,) = north.mail("Ana", "PICK Towers", None)
    north.mail("Ana", "PICK Umbers")
    assert "no longer held" in north.receipt("Ana", "YES", question)
    assert north.orders("Ana") == ["PICK Umbers"]


def test_a_hold_dies_with_its_phase(north):
    (question,) = north.mail("Ana", "PICK Towers", None)
    north.mail("Gwen", "RESOLVE")
    north.mail("Ana", "YES", question)
    assert north.orders("Ana") == []


def test_a_reminder_asks_again_about_a_hold(north):
    north.mail("Ana", "PICK Towers", None)
    (reminder,) = to("Ana", north.wait(days=2, hours=9))
    assert "held" in text(reminder)
    north.mail("Ana", "yes", reminder)
    assert north.orders("Ana") == ["PICK Towers"]


def test_a_query_needs_no_key_since_its_answer_goes_to_the_registered_address(north):
    north.mail("Ana", "PICK Towers")
    assert "PICK Towers" in north.receipt("Ana", "ORDERS", None, Reply_To="mallory@else.example")
    assert {mail["To"] for mail in north.sent} == {address(name) for name in ("Ana", "Bo", "Gwen")}


def test_an_address_in_several_campaigns_is_asked_which(north):
    north.found(name="south")
    assert "Which campaign?" in north.receipt("Ana", "PICK Towers", None)
    assert "Which campaign?" in north.receipt("Ana", "yes")
    north.mail("Ana", "south please")
    assert (north.orders("Ana"), north.orders("Ana", "south")) == ([], ["PICK Towers"])


def test_a_keyless_mail_may_name_its_campaign(north):
    north.found(name="south")
    north.mail("Ana", "PICK Towers", None, Subject="Orders for South")
    north.mail("Ana", "YES")
    assert (north.orders("Ana"), north.orders("Ana", "south")) == ([], ["PICK Towers"])


def test_the_key_of_a_closed_phase_holds_sealed_orders_but_not_immediate_ones(north):
    old = north.latest("Ana")
    north.mail("Ana", "PICK Umbers")
    north.mail("Bo", "PICK Slates")
    north.wait(minutes=10)
    assert "phase that has closed" in north.receipt("Ana", "PICK Towers\nFACTION Stark", old)
    assert (north.orders("Ana"), north.view.houses["Ana"].faction) == ([], "Stark")
    north.mail("Ana", "YES")
    assert north.orders("Ana") == ["PICK Towers"]


def test_a_repeated_resolve_does_not_close_the_next_phase_too(north):
    report = north.latest("Gwen")
    north.post("Gwen", "RESOLVE\nRESOLVE", report)
    north.post("Gwen", "RESOLVE", report)
    north.run()
    assert north.phase == 2


@pytest.mark.parametrize("newer", ["PICK Umbers", "CLEAR"])
def test_a_mail_dated_before_the_one_that_filled_its_slot_is_held(north, newer):
    north.mail("Ana", newer)
    before = north.orders("Ana")
    assert "arrived after it" in north.receipt("Ana", "PICK Towers", date=north.now - timedelta(minutes=5))
    assert north.orders("Ana") == before


def test_a_clock_set_in_the_future_does_not_hold_later_mail(north):
    north.mail("Ana", "PICK Umbers", date=north.now + timedelta(days=400))
    north.mail("Ana", "PICK Towers")
    assert north.orders("Ana") == ["PICK Towers"]


def test_anas_key_from_bos_address_is_bos_keyless_mail_and_kills_her_keys(north):
    anas = north.latest("Ana")
    sent = north.mail("Bo", "PICK Fishers, Warg King", anas)
    assert "PICK Fishers" in text(to("Bo", sent)[0])
    (notice,) = to("Ana", sent)
    assert "key is replaced" in text(notice)
    assert "PICK Fishers" not in text(notice)
    north.mail("Bo", "YES")
    north.mail("Ana", "PICK Towers", anas)
    assert (north.orders("Ana"), north.orders("Bo")) == ([], ["PICK Fishers, Warg King"])
    north.mail("Ana", "PICK Towers", notice)
    assert north.orders("Ana") == ["PICK Towers"]


def test_a_mail_with_other_recipients_counts_and_then_its_key_is_dead(north):
    report = north.latest("Ana")
    sent = north.mail("Ana", "PICK Towers", Cc=address("Bo"))
    assert (recipients(sent), north.orders("Ana")) == (["Ana"], ["PICK Towers"])
    assert "key is replaced" in text(sent[0])
    north.mail("Ana", "PICK Umbers", report)
    assert north.orders("Ana") == ["PICK Towers"]


def test_a_copy_to_yourself_exposes_nothing(north):
    assert "key is replaced" not in north.receipt("Ana", "PICK Towers", Cc=f"Me <{address('Ana')}>, {GAME}")


def test_a_stranger_gets_an_answer_only_to_help_and_three_a_day(north):
    assert north.mail("Zed", "PICK Towers\nSTATUS", None) == []
    answers = [mail for _ in range(6) for mail in north.mail("Zed", "help", None)]
    assert recipients(answers) == ["Zed"] * 3
    assert "north" not in text(answers[0]).lower()
    assert len(to("Zed", north.wait(days=1))) == 1


def test_past_sixty_answers_an_hour_orders_count_and_one_receipt_follows(north):
    for _ in range(64):
        north.post("Ana", "PICK Umbers")
    north.post("Ana", "PICK Towers")
    assert (len(north.run()), north.orders("Ana")) == (60, ["PICK Towers"])
    (late,) = north.wait(hours=1)
    assert "PICK Towers" in text(late)


@pytest.mark.parametrize(
    "residue", ["<mailto:{}?subject=x>", "Ravenpost <{}> schrieb am Mo., 1. März\n2027, 10:00:\n> x"]
)
def test_a_key_is_never_relayed(north, residue):
    keyed = north.latest("Ana")["Reply-To"].addresses[0].addr_spec
    (letter,) = to("Bo", north.mail("Ana", f"TELL Bo Thursday?\n{residue.format(keyed)}"))
    assert "```quoted\nThursday?\n```" in text(letter)


def test_a_refused_mail_still_kills_a_key_that_it_exposed(north):
    report = north.latest("Ana")
    north.mail("Ana", "hm\n" * 2500, Cc=address("Bo"))
    north.mail("Ana", "PICK Towers", report)
    assert north.orders("Ana") == []


def test_newer_orders_kill_only_the_held_orders_of_their_slot(north):
    (question,) = north.mail("Ana", "PICK Towers\nFACTION Stark", None)
    north.mail("Ana", "FACTION Lannister")
    north.mail("Ana", "YES", question)
    assert (north.orders("Ana"), north.view.houses["Ana"].faction) == (["PICK Towers"], "Lannister")


def test_an_unclear_answer_to_a_hold_is_asked_again(north):
    north.mail("Ana", "PICK Towers", None)
    north.mail("Ana", "Of course it was")
    north.mail("Ana", "YES")
    assert north.orders("Ana") == ["PICK Towers"]


def test_one_mail_cannot_resolve_two_phases(north):
    north.mail("Gwen", "RESOLVE", None)
    north.mail("Gwen", "YES\nRESOLVE")
    assert north.phase == 2


def test_a_flood_of_forged_mail_leaves_only_the_latest_holds(north):
    for number in range(MOST_HOLDS + 2):
        north.post("Ana", f"SAY {number}", None)
    north.run()
    held = north.look(lambda match: [str(*match.held(hold)) for hold in match.person_named("Ana").holds])
    assert held == [f"SAY {number + 2}" for number in range(MOST_HOLDS)]
