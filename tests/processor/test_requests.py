"""Story Requests by mail."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from processor import campaigns
from processor.errors import UserError
from tests.club import address, campaign_toml, recipients, text, to

REALM = {"rules": "houses", "players": ("Ana", "Bo"), "staff": ("Gwen", "Hal")}


@pytest.fixture
def realm(club):
    club.found(**REALM)
    club.mail("Ana", "FOUND Swann, Stormlands, major")
    club.mail("Gwen", "APPROVE R1")
    return club


def fighting(club):
    return club.view.realm.units["U1"].fighting.level


def taps(mail):
    links = (urlsplit(html.unescape(link)) for link in re.findall(r'href="(mailto:[^"]+)"', text(mail, "html")))
    return [(link.path, parse_qs(link.query)["body"][0]) for link in links]


def test_one_tap_approves_and_the_sheet_history_and_chronicle_follow(realm):
    sent = realm.mail("Ana", "TRAIN Honor Guard fighting\nSTORY A winter of <b>drill</b>.\n\nThen spring.")
    assert recipients(sent) == ["Ana", "Gwen", "Hal"]
    assert sent[1]["Subject"] == "[north] R2: Ana asks TRAIN U1 fighting"
    for shown in ("Fighting +2 → +3; Health 2 → 3", "&lt;b&gt;drill", "Then spring.", "Significant", "Wealth 1"):
        assert shown in text(sent[1], "html")
    links = taps(sent[1])
    assert [body.split()[2] for _, body in links] == ["APPROVE", "DENY", "ASK"]
    assert "needs a reason" in realm.receipt("Gwen", links[1][1], None, To=links[1][0])
    sent = realm.mail("Gwen", links[0][1], None, To=links[0][0])
    assert [mail["Subject"] for mail in to("Ana", sent)] == ["[north] R2: approved: TRAIN U1 fighting"]
    assert "Fighting from training (R2)" in realm.receipt("Bo", "SHEET Swann")
    assert "From Ana, for House Swann; approved by Gwen" in realm.receipt("Bo", "HISTORY U1")
    chronicle = text(to("Bo", realm.wait(days=8))[0])
    assert "Fighting +2 → +3" in chronicle
    assert "drill" not in chronicle


@pytest.mark.parametrize("answer", ["yes", "Approved, thanks"])
def test_a_short_answer_approves_only_the_request_that_its_mail_showed(realm, answer):
    first = to("Gwen", realm.mail("Ana", "TRAIN U1 fighting"))[0]
    realm.mail("Ana", "ARMOR U1")
    realm.mail("Gwen", answer, first)
    assert (fighting(realm), realm.view.realm.units["U1"].armor) == (3, None)
    assert "YES counts only" in realm.receipt("Gwen", answer)


def test_a_forged_or_repeated_approval_changes_nothing(realm):
    asked = to("Gwen", realm.mail("Ana", "TRAIN U1 fighting"))[0]
    assert "held" in realm.receipt("Gwen", "APPROVE R2", None)
    assert "Only staff" in realm.receipt("Ana", "APPROVE R2")
    realm.mail("Ana", "APPROVE R2", sender=address("Gwen"))
    assert fighting(realm) == 2
    realm.mail("Gwen", "APPROVE R2", asked)
    assert "approved by Gwen already" in realm.receipt("Gwen", "APPROVE R2", asked)
    assert fighting(realm) == 3


def test_one_stale_request_holds_up_no_other_in_the_same_approval(realm):
    for typed in ("TRAIN U1 fighting", "TRAIN U1 fighting\nARMOR U3", "ARMOR U2"):
        realm.mail("Ana", typed)
    sent = realm.mail("Gwen", "APPROVE R2, R3, R4\nGwen")
    assert "R3 has gone stale" in text(sent[0])
    assert re.findall(r"R\d (?:was \w+|has gone stale)", text(sent[1])) == [
        "R2 was approved",
        "R3 has gone stale",
        "R4 was approved",
    ]


@pytest.mark.parametrize("answer", ["Yes", "Found the coin in the crypt.\n\nWar is dear, though?"])
def test_a_question_is_answered_in_plain_words(realm, answer):
    realm.mail("Ana", "ARMOR U1")
    realm.mail("Gwen", "ASK R2 Can you pay?")
    assert answer in text(to("Hal", realm.mail("Ana", answer))[0])


def test_an_order_in_answer_to_a_question_is_an_order(realm):
    realm.mail("Ana", "ARMOR U1")
    realm.mail("Gwen", "ASK R2 Can you pay?")
    assert "R2 was withdrawn" in realm.receipt("Ana", "withdraw R2")


def test_an_impossible_request_never_reaches_staff_and_the_rest_of_its_mail_stands(realm):
    assert recipients(realm.mail("Ana", "RECRUIT dragon\nSTORY An egg.")) == ["Ana"]
    sent = realm.mail("Ana", "RECRUIT dragon\nARMOR U1")
    assert ("Only staff grant one" in text(sent[0]), "dragon" in text(sent[1])) == (True, False)


def test_a_change_swallowed_by_the_story_is_pointed_out(realm):
    assert "As an order, it is ARMOR U1" in realm.receipt("Ana", "TRAIN U1 fighting\nSTORY Drill.\nArmor honor guard")


def test_a_held_request_keeps_its_story(realm):
    assert recipients(realm.mail("Ana", "ARMOR U1\nSTORY New steel.", None)) == ["Ana"]
    assert "New steel." in text(to("Gwen", realm.mail("Ana", "yes"))[0])


def test_staff_get_a_daily_digest_oldest_first_while_anything_waits(realm):
    realm.mail("Ana", "ARMOR U1")
    realm.mail("Bo", "FOUND Caron, Vale, minor")
    realm.mail("Hal", "TAKE R3")
    assert realm.wait(hours=23) == []
    for _ in range(2):
        digests = realm.wait(hours=24)
        assert recipients(digests) == ["Gwen", "Hal"]
    assert re.findall("### (.*)", text(digests[0])) == ["R2 waits for staff", "R3 waits for Hal"]
    realm.mail("Gwen", "APPROVE R2, R3")
    assert realm.wait(hours=25) == []


def test_people_join_a_realm_at_any_time(realm):
    realm.mail("Cy", "JOIN north as Cy", None)
    realm.mail("Cy", "yes")
    assert "ENTER Swann" in text(to("Cy", realm.mail("Gwen", "ADMIT Cy"))[0])
    assert recipients(realm.mail("Cy", "ENTER Swann as Sera")) == ["Cy", "Ana", "Gwen", "Hal"]


def test_the_file_may_add_players_but_not_drop_a_member(realm):
    def update(*players):
        with realm.home.match("north") as match:
            return campaigns.update_from(match, realm.load(campaign_toml(**REALM | {"players": players})))

    assert update("Ana", "Cy") == ["Cy is added", "Bo is removed"]
    with pytest.raises(UserError, match="Ana is in a House"):
        update("Cy")


def test_a_realm_needs_staff(club):
    with pytest.raises(UserError, match="someone to decide"):
        club.found(rules="houses", staff=())


def test_a_request_in_another_rule_set_reaches_staff_and_then_the_report(north):
    assert recipients(north.mail("Ana", "REQUEST A truce at Yule.")) == ["Ana", "Gwen"]
    north.mail("Gwen", "yes")
    assert "A truce at Yule." in text(to("Bo", north.mail("Gwen", "RESOLVE"))[0])


def test_a_story_that_may_have_been_cut_says_so(realm):
    assert "part of your story is missing" in realm.receipt("Ana", "ARMOR U1\nSTORY It read:\n> Come.\nSo they went.")
    assert "missing" not in realm.receipt("Ana", "ARMOR U2\nSTORY Steel.\n\n> An earlier mail")
