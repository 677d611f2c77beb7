import msgspec
import pytest

from engine.requests import events
from engine.rulesets.warden import WARDEN
from tests.engine.houses.court import Court, at_war, marches


def said(court, name):
    return msgspec.json.encode(court.heard(name)).decode()


def test_staff_see_before_and_after_the_wealth_and_recent_significant_actions(court):
    court.do("Ana", "ARMOR U2")
    court.send("Ana", "TRAIN Honor Guard fighting\nSTORY A winter of drill.")
    (filed,) = court.heard("Gwen")
    request = filed.docket.request
    assert [(line.subject, line.text) for line in request.proposal.lines] == [
        ("Honor Guard (U1)", "Fighting +2 → +3; Health 2 → 3")
    ]
    assert (request.story, request.proposal.significant) == ("A winter of drill.", True)
    assert "Wealth 1" in request.proposal.brief[0]
    assert "R3, today: ARMOR U2" in request.proposal.brief[0]
    assert filed.docket.lines == ("APPROVE R4", "DENY R4 (your reason)", "ASK R4 (your question)")


def test_nothing_changes_until_approval_however_long_it_waits(court):
    id = court.send("Ana", "TRAIN U1 fighting")
    court.wait(days=400)
    assert (court.request(id).status, court.unit("U1").fighting.level) == ("pending", 2)


def test_a_pending_request_is_for_its_house_and_staff_and_a_note_for_staff_alone(court):
    court.do("Cy", "ENTER Swann")
    id = court.send("Ana", "TRAIN U1 fighting")
    assert [bool(court.heard(name)) for name in ("Ana", "Cy", "Gwen", "Bo", None)] == [True, True, True, False, False]
    court.send("Gwen", f"NOTE {id} They cheat.")
    court.send("Gwen", f"ASK {id} Who pays?")
    assert "cheat" not in said(court, "Ana") + msgspec.json.encode(court.send("Ana", f"QUEUE {id}")).decode()
    assert "cheat" in msgspec.json.encode(court.send("Hal", f"QUEUE {id}")).decode()
    assert court.refusal("Bo", f"QUEUE {id}") == f"{id} is not yours to see."
    court.send("Gwen", f"APPROVE {id}")
    assert "cheat" not in said(court, "Ana") + said(court, None)
    assert "Fighting +2 → +3" in said(court, None)


def test_a_house_is_told_of_an_enter(court):
    court.send("Cy", "ENTER Swann as Sera")
    assert [type(event) for event in court.heard("Ana")] == [events.Filed]


def test_a_question_waits_for_its_reply(court):
    id = court.send("Ana", "ARMOR U1")
    court.send("Gwen", f"ASK {id} Who pays?")
    assert court.request(id).status == "needs-info"
    court.send("Ana", f"REPLY {id} The tithe.")
    assert (court.request(id).status, [type(event) for event in court.heard("Hal")]) == ("pending", [events.Replied])


def test_the_first_decision_stands(court):
    id = court.do("Ana", "TRAIN U1 fighting")
    for typed in (f"APPROVE {id}", f"DENY {id} No.", f"TAKE {id}"):
        assert court.refusal("Hal", typed) == f"{id} was approved by Gwen already, and that stands."
    assert court.unit("U1").fighting.level == 3


def test_only_its_filer_withdraws_a_request(court):
    court.do("Cy", "ENTER Swann")
    id = court.send("Ana", "ARMOR U1")
    assert "Only Ana" in court.refusal("Cy", f"WITHDRAW {id}")
    court.send("Ana", f"WITHDRAW {id}")
    assert "withdrawn" in court.refusal("Gwen", f"APPROVE {id}")


@pytest.mark.parametrize("reason", ["", "(your reason)", "(your reason)\nGwen", "your reason.", "..."])
def test_a_denial_needs_a_reason(court, reason):
    id = court.send("Ana", "ARMOR U1")
    assert "reason" in court.refusal("Gwen", f"DENY {id} {reason}")
    court.send("Gwen", f"DENY {id} (your reason) Too dear.")
    assert (court.request(id).status, court.request(id).decision.note) == ("denied", "Too dear.")


def test_the_same_request_is_not_filed_twice(court):
    court.send("Ana", "ARMOR U1")
    assert court.refusal("Ana", "ARMOR U1") == "R3 asks for just this, and still waits."


@pytest.mark.parametrize(
    ("asked", "who", "meanwhile"),
    [
        ("ARMOR U2\nTRAIN U1 fighting", "Ana", "TRAIN U1 fighting\nARMOR U4"),
        ("ARMOR U2\nTRAIN U1 fighting", "Ana", "WAR on Caron with U1"),
        ("ARMOR U2\nCAPTURE U7 B1", "Ana", "SPEND 3 trophies on a sept"),
        ("ARMOR U2", "Ana", "ENTER Caron"),
    ],
)
def test_a_request_goes_stale_whole_when_what_it_showed_has_changed(won, asked, who, meanwhile):
    id = won.send("Ana", asked)
    won.do(who, meanwhile)
    assert "has gone stale" in won.refusal("Gwen", f"APPROVE {id}")
    assert (won.request(id).status, won.unit("U2").armor) == ("stale", None)
    assert [event.docket.request.status for event in won.heard("Ana")] == ["stale"]


@pytest.mark.parametrize(
    ("who", "meanwhile"),
    [
        ("Ana", "TRAIN U1 stealth\nARMOR U1"),
        ("Ana", 'RENAME U1 "Swans"'),
        ("Ana", "RECRUIT mounted"),
        ("Ana", "CAPTURE U8 B1"),
        ("Bo", "RECRUIT ships"),
        ("Gwen", "ADJUST Swann trophies +1 A tourney"),
        ("Gwen", "ADJUST Swann wealth -1 A feast"),
    ],
)
def test_unrelated_changes_do_not_matter(won, who, meanwhile):
    id = won.send("Ana", "TRAIN Honor Guard fighting\nCAPTURE U7 B1")
    won.do(who, meanwhile)
    won.send("Gwen", f"APPROVE {id}")
    assert (won.unit("U1").fighting.level, won.unit("U7").status) == (3, "captured")


@pytest.mark.parametrize(("who", "typed"), [("Cy", "ARMOR U1"), ("Ana", "ARMOR U1"), ("Bo", "WAR on Swann with U6")])
def test_staff_with_an_interest_are_ordinary_players(who, typed):
    court = marches(staff=("Gwen", "Cy"))
    court.do("Cy", "ENTER Swann")
    id = court.send(who, typed)
    assert [event.docket.handles for event in court.heard("Cy")] == ([] if who == "Bo" else [False])
    court.send("Gwen", f"NOTE {id} Hush.")
    assert not court.heard("Cy")
    for decision in (f"APPROVE {id} override I insist.", f"DENY {id} No.", f"NOTE {id} Mine.", f"TAKE {id}"):
        assert ("not yours" if who == "Bo" else "Gwen must decide") in court.refusal("Cy", decision)


def test_with_nobody_eligible_an_override_works_and_is_published():
    court = Court(staff=("Ana",))
    id = court.send("Ana", "FOUND Swann, Vale, minor")
    assert "say override" in court.refusal("Ana", f"APPROVE {id}")
    assert "needs a reason" in court.refusal("Ana", f"APPROVE {id} override (your reason)")
    court.send("Ana", f"APPROVE {id} override I am the only one.")
    assert events.Overridden(id, "Ana", "approved", "I am the only one.") in court.heard(None)


def test_a_staff_edit_applies_at_once_unless_its_editor_has_an_interest():
    court = marches(staff=("Gwen", "Ana"))
    edits = [court.send("Ana", f"ADJUST {house} wealth +2 A harvest") for house in ("Caron", "Swann")]
    assert [court.request(id).status for id in edits] == ["approved", "pending"]
    assert [house.wealth for house in court.realm.houses.values()] == [1, 3]
    assert "must have it fought" in at_war(court).refusal("Ana", "FIGHT B1")


def test_a_revert_is_a_new_entry_and_undoes_only_its_own_changes(court):
    trained = court.do("Ana", "TRAIN U1 fighting\nRECRUIT ships")
    court.do("Ana", "ARMOR U1")
    entry = court.send("Hal", f"REVERT {trained} Meant for Caron.")
    assert (court.unit("U1").fighting.level, court.health("U1"), "U10" in court.realm.units) == (2, 4, False)
    history = court.send("Bo", "HISTORY U1").entries
    assert [(each.request, each.decided_by, each.reverts, each.reverted_by) for each in history] == [
        ("R1", "Gwen", None, None),
        (trained, "Gwen", None, entry),
        ("R4", "Gwen", None, None),
        (entry, "Hal", trained, None),
    ]
    assert "nothing to revert" in court.refusal("Hal", f"REVERT {trained} Again.")
    assert "itself a revert" in court.refusal("Hal", f"REVERT {entry} Again.")


def test_a_revert_is_refused_until_what_depends_on_it_is_reverted(won):
    captured = won.do("Ana", "CAPTURE U7 B1")
    assert won.refusal("Gwen", "REVERT R5 A slip.").startswith(f"{captured} came later and depends on R5")
    won.send("Gwen", f"REVERT {captured} A slip.")
    won.send("Gwen", "REVERT R5 A slip.")
    assert (won.realm.houses["Swann"].trophies, won.unit("U6").lives, won.game.standing.timers) == (0, True, ())
    assert won.sight().view.open_battles == ["B1"]


def test_private_rosters_are_for_the_house_and_staff_until_they_take_the_field():
    court = marches(rosters="private")
    court.do("Ana", 'RECRUIT ranged "Hidden Bows"\nCHARACTER Sera: Shadowborn\nREQUEST A hidden tunnel.')
    asked = [court.sight("Bo").view, court.send("Bo", "SHEET Swann"), court.send("Bo", "HISTORY Swann")]
    asked += [court.send("Bo", f"HISTORY {topic}") for topic in ("U10", "Sera")]
    court.do("Ana", "TRAIN Hidden Bows stealth")
    seen = msgspec.json.encode(asked).decode() + said(court, "Bo") + said(court, None)
    assert not any(secret in seen for secret in ("Hidden", "hidden tunnel", "Shadowborn", "U10 "))
    assert "Hidden Bows" in said(court, "Ana")
    assert "Hidden Bows" in said(court, "Hal")
    court.do("Ana", "WAR on Caron with Hidden Bows")
    assert [unit.name for unit in court.sight("Bo").view.realm.units_of("Swann").values()] == ["Hidden Bows"]


def test_any_rule_set_has_the_queue_for_free_text():
    court = Court(players=("Ana", "Bo"), rules=WARDEN)
    id = court.send("Ana", "REQUEST May I proxy a unit?\nSTORY It broke.")
    assert not court.heard("Bo")
    court.send("Gwen", f"APPROVE {id}")
    assert [(event.by, event.changes) for event in court.heard("Bo")] == [("Ana", ("REQUEST May I proxy a unit?",))]
    assert "no staff" in Court(players=("Ana", "Bo"), staff=(), rules=WARDEN).refusal("Ana", "REQUEST Anything")


def test_staff_at_war_with_a_house_can_neither_weaken_it_nor_see_into_it():
    court = marches(staff=("Gwen", "Bo"), rosters="private")
    trained = court.do("Ana", 'TRAIN U2 fighting\nRENAME U4 "Hidden Bows"')
    at_war(court)
    assert "not yours" in court.refusal("Bo", f"REVERT {trained} Ha.")
    assert "locked" in court.refusal("Gwen", f"REVERT {trained} A slip.")
    assert b"Hidden" not in msgspec.json.encode(court.send("Bo", "HISTORY Swann"))
    edit = court.send("Bo", "ADJUST Swann wealth -1 Ha.")
    assert [docket.request.id for docket in court.sight("Bo").requests] == [edit]
    assert court.realm.houses["Swann"].wealth == 1


@pytest.mark.parametrize(
    "typed",
    [
        "approve R3 not yet",
        "APPROVE R3 if Hal agrees",
        "Deny R3 would be my vote",
        "DENY R3, R4 too costly",
        "Approve R3, deny R4 too costly",
    ],
)
def test_talk_and_two_decisions_on_one_line_decide_nothing(court, typed):
    court.send("Ana", "ARMOR U1")
    assert court.refusal("Gwen", typed)
    assert court.request("R3").status == "pending"
