"""The order box."""

from tests.club import text, to
from tests.pages import Visitor, serving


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


def test_a_check_too_says_that_the_phase_has_closed(site):
    ana = Visitor(site).sign_in("Ana")
    site.mail("Bo", "PICK Starks")
    site.mail("Gwen", "RESOLVE")
    assert "the phase closed" in ana.press("Check", orders="PICK Towers").words
    assert "Orders received" in ana.press("Send").words


def test_what_was_entered_only_in_part_is_kept_with_a_warning_even_if_sent_twice(site):
    typed = "TELL Bo Truce?\n\nPICK Mordor"
    ana = Visitor(site).sign_in("Ana").press("Check", orders=typed)
    checked = ana.page
    assert "done twice" in ana.press("Send").words
    ana.page = checked
    assert "Not all of it was entered" in ana.press("Send").words and ana.box("orders") == typed
    assert len(to("Bo", site.run())) == 1


def test_a_check_says_when_lines_are_not_read(site):
    assert "are not read" in Visitor(site).sign_in("Ana").press("Check", orders="PICK Towers\n--\nSAY Hello").words


def test_a_seat_shows_nothing_out_of_date_from_a_report_without_news(realm):
    assert "in no House" not in Visitor(realm).sign_in("Ana").words


def test_a_reviewer_reads_the_results_that_wait(club):
    club.found(head="review = true")
    club.mail("Ana", "PICK Towers")
    club.mail("Bo", "PICK Starks")
    club.wait(minutes=10)
    with serving(club):
        report = Visitor(club).sign_in("Gwen").open("seat").page.xpath("string(//article)")
    assert "What happened" in report and "Towers" in report and "Reply to this mail" not in report


def test_orders_are_checked_and_sent_on_each_database(club_on_each_database):
    club = club_on_each_database
    club.found()
    with serving(club):
        ana = Visitor(club).sign_in("Ana")
        assert "Orders received" in ana.send("PICK Towers").words
        assert "No order" not in ana.send("SAY A\x00B").words
        assert {ana.open(page).status for page in ("house-%00", "../%00/", "enter-%00")} <= {404, 410}
        gwen = Visitor(club).sign_in("Gwen")
        with club.home.sitting():  # A writer holds up no page.
            assert {gwen.open(page).status for page in ("", "turn-1", "seat", "desk", "audit")} == {200}
    assert club.orders("Ana") == ["PICK Towers"]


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


def test_an_order_that_is_held_leaves_the_box_free_for_its_yes(site):
    ana = Visitor(site).sign_in("Ana").send("RESIGN")
    assert (ana.box("orders"), ana.box("kept")) == ("", "RESIGN")
    assert "Ana has resigned" in ana.press("Check", orders="YES").press("Send").words


def test_yes_answers_the_question_on_the_page(site):
    site.to_battle()
    site.mail("Bo", "RESULT B1 won")
    ana = Visitor(site).sign_in("Ana")
    assert "reply YES" in ana.words and "To be done: RESULT B1 lost" in ana.press("Check", orders="yes").words
    assert "Done: RESULT B1 lost" in ana.press("Send").words
