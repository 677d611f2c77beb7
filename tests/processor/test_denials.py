"""Answering a reported result in plain words."""

import pytest

from tests.club import recipients, text, to


@pytest.fixture
def reported(north):
    """Ana says that she won B1, and Bo has been asked whether she did."""
    north.to_battle()
    north.mail("Ana", "won")
    return north


@pytest.mark.parametrize(
    "answer",
    [
        *("No it wasn't, I won", "that's wrong", "no", "No. I won", "Hi,\n\nNope!\n\nBo", "No, it was a draw"),
        *("That’s not right, we drew", "No, I only lost 2", "I disagree", "dispute", "I dispute that", "DISPUTE B1"),
    ],
)
def test_a_plain_no_freezes_the_battle_and_calls_staff(reported, answer):
    assert recipients(reported.mail("Bo", answer)) == ["Bo", "Ana", "Gwen"]
    reported.wait(days=4)
    assert reported.view.battle.frozen


@pytest.mark.parametrize("answer", ["No problem", "No, that's fine", "Wrong email?", "he lost", "I never lost\nSTATUS"])
def test_words_that_cannot_be_read_are_said_to_dispute_nothing(reported, answer):
    assert "You have not disputed B1" in reported.receipt("Bo", answer)
    assert not reported.view.battle.frozen


def test_yes_and_no_together_settle_nothing(reported):
    receipt = reported.receipt("Bo", "Yes\nWait no, I won")
    assert "both yes and no" in receipt and "You have not disputed B1" in receipt


def test_a_yes_with_no_complaints_confirms(reported):
    reported.mail("Bo", "Yes\nNo complaints")
    assert reported.view.battle is None


def test_the_rival_sees_only_the_denial(reported):
    (told,) = to("Ana", reported.mail("Bo", "That's wrong.\nMy dragons come next turn."))
    assert "That's wrong" in text(told) and "dragons" not in text(told)


def test_no_means_nothing_in_reply_to_a_mail_that_asked_nothing(north):
    north.to_battle()
    north.mail("Bo", "no")
    assert not north.view.battle.frozen
