import pytest

from tests.club import campaign_toml, text
from tests.engine.throne.table import CAPITALS


@pytest.fixture
def westeros(club):
    club.begin(campaign_toml(players=CAPITALS).replace("warden", "throne"))
    for seat, castle in CAPITALS.items():
        club.post(seat, castle)
    club.run()
    club.wait(minutes=10)
    return club


def test_a_round_is_forecast_then_told_as_a_story(westeros):
    receipt = westeros.receipt("Bo", "tax\nbuy 2k 3f\nmove all but 2 riverun to darry else tax\nodds 10f vs 10f")
    assert "spends 9 stags on 2 knights and 3 footmen at Riverrun. Treasury: 1 stag." in receipt
    assert "80.0%" in receipt
    for seat in ("Ana", "Cy", "Di"):
        westeros.post(seat, "PASS")
    westeros.run()
    westeros.wait(minutes=10)
    report = text(westeros.latest("Ana"))
    assert "**Bo** (move/tax) marches from Riverrun with 11 footmen and 2 knights into **Darry**, taking it." in report


def test_a_second_mail_fills_the_cards_that_are_still_owed(westeros):
    assert "You still owe cards 2 and 3" in westeros.receipt("Bo", "first")
    westeros.mail("Bo", "tax\nskip")
    assert westeros.orders("Bo") == ["1 FIRST", "2 TAX", "3 SKIP"]
    assert "Say which card" in westeros.receipt("Bo", "tax")


def test_rules_and_status_are_put_into_words(westeros):
    receipt = westeros.receipt("Ana", "RULES\nSTATUS")
    assert "**Casterly Rock.** Each spend adds 4 knights there. Its holder wins ties" in receipt
    assert "the Dreadfort (takes 1 siege)" in receipt


def test_the_report_says_in_words_who_holds_what(westeros):
    westeros.post("Bo", "move all to darry\nmove all to the twins\nskip")
    for seat in ("Ana", "Cy", "Di"):
        westeros.post(seat, "PASS")
    westeros.run()
    westeros.wait(minutes=10)
    own, rivals = text(westeros.latest("Bo")), text(westeros.latest("Ana"))
    assert "who can enter: Riverrun and Darry." in own
    assert "Darry (yours)" in own
    assert "**Bo** holds Riverrun. 10 footmen in the Twins." in rivals
    assert "move/tax ×2" in rivals
    assert "\n### The first cards\n" in rivals
