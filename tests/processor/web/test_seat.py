"""The order box."""

from tests.club import text, to
from tests.pages import Visitor


def test_orders_are_shown_first_and_entered_only_when_sent(site):
    ana = Visitor(site).sign_in("Ana")
    assert ana.box("orders").startswith("PICK ")
    ana.press("Check", orders="pick towers, umbrs")
    assert "PICK Towers, Umbers" in ana.words and site.orders("Ana") == [] and site.run() == []
    assert "Orders received" in ana.press("Send").words
    assert (site.orders("Ana"), ana.box("orders")) == (["PICK Towers, Umbers"], "PICK Towers, Umbers\n")
    assert "PICK Towers, Umbers" in text(to("Ana", site.run())[0])


def test_a_refusal_and_too_much_text_keep_what_was_typed(site):
    ana = Visitor(site).sign_in("Ana")
    typed = "PICK Mordor\n\n\n\nThanks"
    assert "no zone called “Mordor”" in ana.send(typed).words and ana.box("orders") == typed
    ana.press("Check", orders="SAY a\n" * 2001)
    assert (ana.status, "2,000 lines" in ana.words, len(ana.box("orders"))) == (413, True, 6 * 2001)


def test_sending_twice_counts_once(site):
    ana = Visitor(site).sign_in("Ana").press("Check", orders="TELL Bo Truce?")
    checked = ana.page
    ana.press("Send").page = checked
    assert "sent already" in ana.press("Send").words
    assert len(to("Bo", site.run())) == 1


def test_orders_written_for_a_phase_that_has_closed_are_not_entered(site):
    ana = Visitor(site).sign_in("Ana").press("Check", orders="PICK Towers")
    site.mail("Bo", "PICK Starks")
    site.mail("Gwen", "RESOLVE")
    assert (ana.press("Send").status, site.orders("Ana"), ana.box("orders")) == (409, [], "PICK Towers")


def test_a_check_rolls_no_die_and_shows_no_secret(site):
    site.mail("Bo", "PICK Towers")
    gwen = Visitor(site).sign_in("Gwen").open("seat").press("Check", orders="RESOLVE\nSTATUS")
    assert "To be done: RESOLVE" in gwen.words and "part 2" not in gwen.words and site.phase == 1
    site.mail("Bo", "CLEAR")
    site.to_battle()
    site.mail("Bo", "AUTO B1")
    ana = Visitor(site).sign_in("Ana").press("Check", orders="AUTO B1")
    assert "quick resolver" not in ana.page.xpath("string(//form[@id='box'])") and site.view.battle


def test_a_check_files_no_request(realm):
    ana = Visitor(realm).sign_in("Ana").press("Check", orders="REQUEST A tourney.")
    assert "R5" in ana.words and realm.look(lambda match: match.game.queue.filed) == 4


def test_newkey_from_the_box_signs_out(site):
    assert "You are signed out" in Visitor(site).sign_in("Ana").send("NEWKEY").words
