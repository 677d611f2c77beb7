"""The staff desk."""

from processor.errors import Undeliverable
from processor.web import desk
from tests.club import text, to
from tests.pages import Visitor, serving

R3, TICKED = "//*[@id='R3']", "//*[@id='ticked']"


def waiting(club):
    return club.look(lambda match: {id: request.status for id, request in match.game.queue.open.items()})


def test_requests_come_oldest_first_with_story_and_effect_and_are_decided_singly(realm):
    gwen = Visitor(realm).sign_in("Gwen")
    assert gwen.page.xpath("//article/@id") == ["R3", "R4"]
    assert "drilled in the yard" in gwen.words and "→" in gwen.words
    gwen.press("Approve", R3, note_R3="Well told.\r\nRESOLVE", note_R4="Half written")
    assert (waiting(realm), realm.phase, gwen.box("note-R4")) == ({"R4": "pending"}, 1, "Half written")
    assert "Well told." in text(to("Ana", realm.run())[0])
    assert "R3 was approved by Gwen" in gwen.open("audit").words


def test_several_are_decided_at_once_and_a_denial_needs_its_reason(realm):
    gwen = Visitor(realm).sign_in("Gwen").press("Deny", TICKED, ticked=["R3", "R4"], note_R3="Too soon.")
    assert (gwen.status, "needs a reason" in gwen.words, gwen.box("note-R3")) == (422, True, "Too soon.")
    assert gwen.page.xpath("//*[@role='alert']//@href") == ["#R4"]
    gwen.press("Ask", TICKED, note="Who pays?")
    assert waiting(realm) == {"R3": "needs-info", "R4": "needs-info"}
    gwen.press("Approve", TICKED, ticked=["R3", "R4"])
    assert waiting(realm) == {}


def test_a_request_that_changed_meanwhile_is_shown_and_nothing_is_applied(realm):
    gwen = Visitor(realm).sign_in("Gwen")
    realm.mail("Ana", "REPLY R3 In truth they slept.")
    gwen.press("Approve", TICKED, ticked=["R3", "R4"])
    assert (gwen.status, len(waiting(realm))) == (409, 2)
    assert "In truth they slept." in gwen.page.xpath("string(//*[@role='alert'])")
    realm.mail("Hal", "DENY R3 They slept.")
    assert "R3 was denied by Hal" in gwen.press("Approve", R3, note_R3="Well told.").words
    assert gwen.box("kept") == "Well told."


def test_staff_neither_see_nor_decide_their_own_request(club):
    club.found(rules="houses", staff=("Ana", "Gwen"))
    club.mail("Ana", "FOUND Swann Stormlands major")
    with serving(club):
        ana = Visitor(club).sign_in("Ana").open("desk")
        assert "No request waiting" in ana.words
        token = ana.page.xpath("//input[@name='csrf']/@value")[0]
        ana.post("desk", csrf=token, decision="approve R1", **{"seen-R1": "pending 0"})
        assert "Gwen must decide it" in ana.words and waiting(club) == {"R1": "pending"}


def test_the_desk_shows_a_dispute_who_is_late_and_stuck_mail(site, monkeypatch):
    gwen = Visitor(site).sign_in("Gwen")
    assert "Ana has orders to send" in gwen.words
    site.to_battle()
    site.mail("Ana", "RESULT B1 won")

    def refuse(parcel):
        raise Undeliverable("mailbox full")

    with monkeypatch.context() as patch:
        patch.setattr(site.loop.couriers["email"], "send", refuse)
        site.mail("Bo", "DISPUTE B1 We never played.")
    assert "B1 is frozen" in gwen.open("desk").words and "A letter to Ana has been stuck" in gwen.words
    assert "Nothing is stuck" in gwen.press("Try again").words and to("Ana", site.run())
    assert "We never played." in gwen.open("audit").words


def test_staff_who_play_find_no_rivals_secret_in_the_audit_trail(club):
    club.found(rules="saga", staff=("Ana", "Bo"))
    club.mail("Ana", "RESOLVE")
    club.mail("Bo", "RETREAT A NE")
    with serving(club):
        anas, bos = (Visitor(club).sign_in(name).open("audit").words for name in ("Ana", "Bo"))
    assert ("north-east" in anas, "north-east" in bos) == (False, True)


def test_the_audit_trails_pages_do_not_move_with_a_rivals_secret_order(club_on_each_database, monkeypatch):
    club = club_on_each_database
    monkeypatch.setattr(desk, "STEPS_A_PAGE", 2)
    club.found(rules="saga", staff=("Ana",))
    club.mail("Ana", "RESOLVE\nANNOUNCE one\nANNOUNCE two\nANNOUNCE three")
    with serving(club):
        ana = Visitor(club).sign_in("Ana")
        before = ana.open("audit").words, ana.page.xpath("//a[.='Earlier']/@href")
        club.mail("Bo", "RETREAT A NE")
        assert (ana.open("audit").words, ana.page.xpath("//a[.='Earlier']/@href")) == before
        assert before[1] == ["./audit?skip=2"]
        assert ("three" in before[0], "one" in ana.open("audit?skip=2").words.split()) == (True, True)
