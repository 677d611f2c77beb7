"""The common orders, by mail."""

import dataclasses

import pytest

from processor.intake import desk
from processor.intake.message import Message
from tests.club import address, recipients, text, to


def test_a_receipt_leads_with_what_failed_and_then_shows_what_stands(north):
    north.mail("Ana", "PICK Umbers")
    receipt = north.receipt("Ana", "FACTION Starc\nPICK Meereen, Towers\nLovely weather")
    expected = [
        "Line 2",
        "no zone called “Meereen”",
        "PICK Towers",
        "as **Stark**",
        "1. `PICK Umbers`",
        "Lovely weather",
    ]
    places = [receipt.index(words) for words in expected]
    assert places == sorted(places)
    assert north.orders("Ana") == ["PICK Umbers"]


def test_a_receipt_threads_under_the_mail_that_it_answers(north):
    long_id = f"<{'x' * 120}@players.example>"
    report = north.latest("Ana")
    (receipt,) = north.mail("Ana", "PICK Towers", Message_ID=None)
    assert receipt["In-Reply-To"] is None
    north.deliver(f"From: {address('Ana')}\nTo: {report['Reply-To']}\nMessage-ID: {long_id}\n\nSTATUS".encode())
    (receipt,) = north.run()
    assert (receipt["In-Reply-To"], receipt["Subject"]) == (long_id, f"Re: {report['Subject']}")
    assert (receipt["Auto-Submitted"], report["Auto-Submitted"]) == ("auto-replied", "auto-generated")


def test_within_one_mail_the_last_wins_with_a_warning(north):
    assert "replaces" in north.receipt("Ana", "PICK Umbers\nPICK Towers")
    assert north.orders("Ana") == ["PICK Towers"]


@pytest.mark.parametrize(
    ("order", "left"), [("CANCEL 1", []), ("CLEAR", []), ("CANCEL 2", ["PICK Towers"]), ("PASS", ["PASS"])]
)
def test_taking_orders_back(north, order, left):
    north.mail("Ana", "PICK Towers")
    north.mail("Ana", order)
    assert north.orders("Ana") == left


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("STATUS", "## Standings"),
        ("ORDERS", "no sealed orders"),
        ("RULES", "**The draft.**"),
        ("HELP", "`CANCEL number`"),
        ("help atk", "ATTACK Flints else Red Kings"),
        ("MAP", "(map.png)"),
    ],
)
def test_queries(north, query, answer):
    assert answer in north.receipt("Ana", query)


def test_only_staff_are_shown_or_may_send_staff_orders(north):
    assert ("RESUME" in north.receipt("Ana", "HELP"), "RESUME" in north.receipt("Gwen", "HELP")) == (False, True)
    for order in ("PAUSE", "RESOLVE", "DEADLINE 1 hour"):
        assert "Only staff" in north.receipt("Ana", order)
    assert (north.phase, north.status) == (1, "running")


def test_resend_gives_the_same_report_with_a_new_key(north):
    report = north.latest("Ana")
    again, _receipt = north.mail("Ana", "RESEND")
    assert text(again) == text(report)
    assert again["Reply-To"] != report["Reply-To"]


def test_say_waits_for_the_next_report(north):
    assert recipients(north.mail("Ana", "SAY Winter is coming.")) == ["Ana"]
    reports = north.mail("Gwen", "RESOLVE")[1:]
    assert ["Winter is coming." in text(report) for report in reports] == [True] * 3
    assert "Winter is coming." not in text(north.mail("Gwen", "RESOLVE")[-1])


def test_tell_is_relayed_at_once_without_addresses(north):
    sent = north.mail("Ana", "TELL Bo Thursday?\nBring dice.")
    (letter,) = to("Bo", sent)
    assert "Thursday?\nBring dice." in text(letter)
    assert (address("Ana") in letter.as_string(), to("Gwen", sent)) == (False, [])


def test_a_pick_inside_a_letter_is_neither_sent_nor_lost(north):
    assert recipients(north.mail("Ana", "TELL Bo good luck\npick Fishers")) == ["Ana"]
    assert north.orders("Ana") == []
    (letter,) = to("Bo", north.mail("Ana", "YES"))
    assert ("Fishers" in text(letter), north.orders("Ana")) == (False, ["PICK Fishers"])


def test_the_last_of_very_many_orders_wins_and_letters_are_limited(north):
    sent = north.mail("Ana", "PICK Umbers\n" * 1500 + "PICK Towers\n" + "TELL Bo hello\n" * 21)
    assert (north.orders("Ana"), len(to("Bo", sent))) == (["PICK Towers"], 20)
    assert "at most 20 letters" in text(to("Ana", sent)[0])


def test_timezone_changes_only_the_senders_times(north):
    assert "Fri 5 Mar, 05:00 JST" in north.receipt("Ana", "timezone tokyo")
    assert "Thu 4 Mar, 20:00 UTC" in north.receipt("Bo", "STATUS")
    assert "TIMEZONE Europe/Berlin" in north.receipt("Bo", "TIMEZONE Europe/Berlim")


def test_a_secret_order_in_a_public_message_is_not_entered(north):
    with north.home.match("north") as match:
        message = Message(match.person_named("Ana"), "PICK Towers\nFACTION Stark", match.now, match.now)
        receipt = desk.take(match, dataclasses.replace(message, private=False))
    assert ([refusal.line for refusal in receipt.refusals], len(receipt.done), north.orders("Ana")) == ([1], 1, [])


def test_a_battle_by_short_answers(north):
    attacker, defender = north.to_battle()
    briefing = north.latest(defender)
    (echo,) = to(defender, north.mail(attacker, "won"))
    assert f"{attacker} beat {defender}" in text(echo)
    assert f"{attacker} takes" in text(echo)
    north.mail(defender, "yes", briefing)
    assert north.view.battle
    assert recipients(north.mail(defender, "yes", echo)) == [defender, "Ana", "Bo", "Gwen"]
    assert north.view.houses[defender].points == 1


def test_a_short_answer_to_another_mail_is_not_read(north):
    first_report = north.latest("Ana")
    north.to_battle()
    assert "No orders found" in north.receipt("Ana", "lost", first_report)


def test_an_answer_to_a_rivals_letter_is_no_answer_to_the_rules(north):
    (letter,) = to("Bo", north.mail("Ana", "TELL Bo Which zone do you fear?"))
    assert "No orders found" in north.receipt("Bo", "Towers", letter)
    attacker, defender = north.to_battle()
    north.mail(attacker, "RESULT B1 won")
    (letter,) = to(defender, north.mail(attacker, f"TELL {defender} Rematch?"))
    north.mail(defender, "Yes\nLost", letter)
    assert north.view.battle


def test_a_dispute_goes_to_staff_and_the_ruling_is_published(north):
    attacker, defender = north.to_battle()
    north.mail(attacker, "RESULT B1 won")
    (call,) = to("Gwen", north.mail(defender, "DISPUTE B1 We ran out of time."))
    assert "We ran out of time." in text(call)
    assert north.wait(days=60) == []
    north.mail("Gwen", "RULE B1 draw Unfinished games are draws.")
    assert "Unfinished games are draws." in text(north.latest(attacker))


def test_sign_up(club):
    assert recipients(club.found(players=(), head="signup = true")) == ["Gwen"]
    assert "JOIN north as" in club.receipt("Ana", "HELP", None)
    assert recipients(club.mail("Ana", "", None, Subject="join north as Ana")) == ["Ana"]
    assert "no applicant called" in club.receipt("Gwen", "ADMIT Ana")
    assert "ADMIT Ana" in text(to("Gwen", club.mail("Ana", "yes"))[0])
    assert "is taken" in club.receipt("Bo", "JOIN north as ana", None)
    club.mail("Gwen", "ADMIT Ana")
    assert "not started" in club.receipt("Ana", "PICK Towers")
    assert "for 2 players, not 1" in club.receipt("Gwen", "START")
    for name in ("Bo", "Cy"):
        club.mail(name, f"JOIN north as {name}", None)
        club.mail(name, "YES")
    assert "Every seat is taken" in club.receipt("Gwen", "ADMIT Bo\nADMIT Cy")
    assert sorted(recipients(club.mail("Gwen", "START"))) == ["Ana", "Bo", "Cy", "Gwen", "Gwen"]
    club.mail("Bo", "PICK Towers")
    assert club.orders("Bo") == ["PICK Towers"]
    assert "is open for sign-up" in club.receipt("Di", "JOIN north as Di", None)


def test_a_join_is_not_confirmed_without_its_key(club):
    club.found(players=(), head="signup = true")
    (question,) = club.mail("Ana", "JOIN north as Ana", None)
    assert club.mail("Ana", "YES", None) + club.mail("Bo", "YES", question) == []


def test_staff_and_players_of_other_campaigns_may_join(north):
    north.found(name="south", players=(), head="signup = true")
    for name in ("Ana", "Gwen"):
        north.mail(name, f"JOIN south as {name}", None)
        north.mail(name, "YES")
    applied = [mail for mail in to("Gwen", north.sent) if "asks to join" in mail["Subject"]]
    north.mail("Gwen", "ADMIT Ana; ADMIT Gwen; START", applied[-1])
    assert north.look(lambda match: match.standing.awaited, "south") == ("Ana", "Gwen")


def test_a_report_sent_again_does_not_show_that_a_rival_has_given_a_secret_order(club):
    club.found(rules="saga")
    club.mail("Gwen", "RESOLVE")
    before, _ = club.mail("Ana", "RESEND")
    assert "Done" in club.receipt("Bo", "RETREAT A NE")
    after, _ = club.mail("Ana", "RESEND")
    assert text(after) == text(before)
