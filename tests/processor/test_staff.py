"""Announcements, review, UNDO, finishing, and the record."""

import msgspec
import pytest
from sqlalchemy import select

from engine.replay import Record
from processor import record, status
from processor.errors import Faults, UserError
from processor.store.tables import LoggedStep
from tests.club import recipients, text, to


def clash(club, anas="Towers"):
    """Both want Towers, so there is a roll-off."""
    club.mail("Ana", f"PICK {anas}")
    club.mail("Bo", "PICK Towers")
    return club.wait(minutes=10)


def dice(mail):
    return next(line for line in text(mail).splitlines() if line.startswith("Dice: "))


def log(club):
    return club.look(lambda match: [(step.input, step.told) for step in match.session.scalars(select(LoggedStep))])


def verified(club):
    return club.look(lambda match: record.verify(record.of(match), match.game.state))


def test_an_announcement_goes_to_everyone_at_once_and_into_the_report(north):
    assert recipients(north.mail("Gwen", "ANNOUNCE The club is shut.")) == ["Gwen", "Ana", "Bo"]
    assert "The club is shut." in text(clash(north)[0])


def test_undo_goes_back_with_the_orders_on_file_and_the_same_orders_get_the_same_dice(north):
    first = clash(north)
    north.mail("Ana", "PICK Starks")
    before = log(north)
    assert "A slip of mine." in text(to("Bo", north.mail("Gwen", "UNDO A slip of mine."))[0])
    assert (north.status, north.orders("Ana"), north.view.zones["Towers"]) == ("paused", ["PICK Towers"], None)
    assert north.wait(days=30) == []
    again = to("Ana", north.mail("Gwen", "RESOLVE"))[-1]
    assert (dice(again), north.status) == (dice(first[0]), "running")
    assert "with the same dice" in text(again)
    assert log(north)[: len(before)] == before
    assert "verifies" in verified(north)


def test_changed_orders_get_new_dice_and_the_first_orders_their_first_dice_again(north):
    first = clash(north)
    north.mail("Gwen", "UNDO Ana's list was cut short.")
    north.mail("Gwen", "RESUME")
    changed = clash(north, "Towers, Starks")[0]
    assert ("with new dice" in text(changed), "retake" in dice(changed)) == (True, True)
    north.mail("Gwen", "UNDO No, it was not.")
    north.mail("Gwen", "RESUME")
    assert dice(clash(north)[0]) == dice(first[0])
    assert "verifies" in verified(north)


def test_undo_is_refused_with_its_reason(north):
    assert "No phase has been resolved" in north.receipt("Gwen", "UNDO Why not.")
    clash(north)
    assert "Only staff" in north.receipt("Ana", "UNDO I lost.")
    north.mail("Ana", "FACTION Stark")
    assert "FACTION from Ana has taken effect since" in north.receipt("Gwen", "UNDO Too late.")
    north.mail("Gwen", "FINISH")
    assert "seed is published" in north.receipt("Gwen", "UNDO Too late.")


def test_a_realm_has_revert_instead(club):
    club.found(rules="houses")
    assert "REVERT undoes" in club.receipt("Gwen", "UNDO Please.")


@pytest.mark.parametrize(("staff", "agreeing"), [(("Ana", "Gwen"), ["Gwen"]), (("Ana",), ["Bo", "Cy"])])
def test_from_staff_with_a_seat_undo_needs_other_staff_or_every_rival(club, staff, agreeing):
    club.found(players=("Ana", "Bo", "Cy"), staff=staff, options='mode = "forced-march"')
    club.mail("Ana", "RESOLVE")
    club.mail("Ana", "UNDO I meant to wait.")
    assert "for other staff" in club.receipt("Ana", "AGREE")
    for name in agreeing:
        assert club.status == "running"
        sent = club.mail(name, "yes")
    assert (club.status, f"{agreeing[-1]} agreeing" in text(sent[-1])) == ("paused", True)


def test_under_review_no_player_learns_a_result_until_it_is_released(club):
    club.found(head="review = true", staff=("Gwen", "Ana"))
    assert recipients(clash(club)) == ["Gwen"]
    for asked in ("STATUS\nRESEND", "MAP", "PICK Towers", "PICK Nowhere", "RELEASE"):
        for mail in club.mail("Ana", asked):
            assert not any(word in text(mail) + mail["Subject"] for word in ("roll-off", "part 2", "held by"))
    assert recipients(club.wait(days=9)) == ["Gwen"]
    sent = club.mail("Gwen", "RELEASE")
    assert (recipients(sent), "roll-off" in text(sent[1])) == (["Gwen", "Ana", "Bo", "Gwen"], True)
    assert (club.look(lambda match: match.campaign.deadline) - club.now).days >= 2


def test_a_result_undone_under_review_is_never_told(club):
    club.found(head="review = true")
    clash(club)
    assert "roll-off (" not in text(to("Ana", club.mail("Gwen", "UNDO Bo's second mail was lost."))[0])


def test_review_needs_staff_without_a_seat(club):
    with pytest.raises(UserError, match="holds no seat"):
        club.found(head="review = true", staff=("Ana",))


@pytest.fixture
def finished(north):
    _, defender = north.to_battle()
    north.mail(defender, "FACTION Lannister\nRESULT B1 lost\nRECRUIT ncu\nREQUEST A private word.")
    north.mail("Gwen", "NOTE R1 A staff secret.\nREPLACE Bo with Cy cy@players.example")
    with pytest.raises(UserError, match="not over"):
        north.look(record.export)
    assert "came from the seed `tests`" in text(north.mail("Gwen", "FINISH The season is over.")[-1])
    return north.look(record.export)


def test_the_record_of_a_finished_campaign_verifies_and_holds_no_private_word(finished):
    assert "verifies" in record.verify(msgspec.json.decode(finished, type=Record))
    assert not any(secret in finished for secret in (b"private word", b"staff secret", b"players.example"))


@pytest.mark.parametrize(
    ("was", "now", "fault"),
    [
        (b'"seed":"tests"', b'"seed":"other"', "published hash"),
        (b'"sides":6,"value":', b'"sides":6,"value":1', "does not give"),
        (b'"outcome":"lost"', b'"outcome":"draw"', "another result"),
        (b'"zones":["Starks"', b'"zones":["Essos"', "Step "),
        (b'"battles_called":1', b'"battles_called":2', "position"),
    ],
)
def test_a_record_that_was_altered_does_not_verify(finished, was, now, fault):
    with pytest.raises(Faults) as faults:
        record.verify(msgspec.json.decode(finished.replace(was, now, 1), type=Record))
    assert fault in faults.value.lines[0]


def test_steps_made_under_other_rules_have_only_their_dice_checked(finished):
    said = record.verify(
        msgspec.json.decode(finished.replace(b'"rules_version":', b'"rules_version":9', 2), type=Record)
    )
    assert "2 steps made under other rules" in said


def test_a_realm_replays_without_its_stories(club):
    club.found(rules="houses")
    club.mail("Ana", "FOUND Swann, Vale, minor\nREQUEST A boon.\nSTORY A private tale.")
    club.mail("Gwen", "ASK R1 A private question?")
    club.mail("Gwen", "APPROVE R1 A private note.\nADJUST Swann wealth +1 A harvest.\nREVERT R2 A slip.")
    assert "verifies" in verified(club)
    club.mail("Gwen", "FINISH")
    assert b"private " not in club.look(record.export)


def test_a_record_that_stops_short_does_not_verify(finished):
    whole = msgspec.json.decode(finished, type=Record)
    assert "It ends with nobody winning" in record.verify(whole)
    with pytest.raises(Faults) as raised:
        record.verify(msgspec.structs.replace(whole, steps=whole.steps[:-1]))
    assert raised.value.lines == ["The record stops before the campaign's end."]


def test_announcements_and_absences_do_not_wait_for_a_review(club):
    club.found(head="review = true")
    clash(club)
    (told,) = to("Ana", club.mail("Gwen", "ANNOUNCE The results come on Friday."))
    assert "on Friday" in text(told)
    assert "Towers" not in text(told)
    assert "**Done:** `AWAY" in club.receipt("Bo", "AWAY until 14 March")
    assert club.look(status.of_campaign).awaited == ["Gwen"]


def test_what_a_bot_has_asked_for_is_no_obstacle_to_undo(north):
    north.to_battle()
    north.mail("Gwen", "AUTOPILOT Bo")
    north.mail("Gwen", "UNDO The wrong zone was attacked.")
    assert (north.status, north.view.battle) == ("paused", None)
    assert north.look(lambda match: record.verify(record.of(match), match.game.state))


def test_an_undo_that_waits_for_agreement_is_not_called_done(club):
    club.found(staff=("Ana",))
    clash(club)
    assert "Done" not in club.receipt("Ana", "UNDO A slip.")


@pytest.mark.parametrize("typed", ["Undo is not what I meant", "Autopilot Bo is what I would do", "finish is sad"])
def test_a_sentence_about_a_staff_order_is_not_obeyed(north, typed):
    north.mail("Gwen", "RESOLVE")
    assert "No orders found" in north.receipt("Gwen", typed)
