"""The pages that anyone may read, served and as files."""

import lxml.html
import pytest

from engine.rulesets import RULE_SETS
from processor.web import site as static_site
from tests.pages import Visitor, serving

HOSTILE = "<img src=x onerror=alert(1)> [a](javascript:alert(1)) </textarea><script>alert(1)</script> {{ 7*7 }}"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_page_of_every_rule_set_opens_under_a_strict_policy(club, rules):
    club.found(rules=rules, players=("Ana", "Bo", "Cy", "Di")[: 4 if rules == "throne" else 2])
    with serving(club):
        visitor = Visitor(club).sign_in("Gwen")
        for page in ("", "chronicle", "turn-1", "rules", "seat", "desk", "audit", "../"):
            assert visitor.open(page).status == 200, page
            assert "default-src 'none'" in visitor.response.headers["Content-Security-Policy"]
            assert not visitor.page.xpath("//*[@style] | //style | //script[not(@src)]"), page


def test_the_front_page_has_the_map_the_deadline_and_who_is_awaited_but_no_order(site):
    site.mail("Ana", "PICK Towers")
    visitor = Visitor(site).open()
    assert "Orders awaitedBo" in visitor.words and "Thu 4 Mar" in visitor.words and "PICK" not in visitor.words
    assert visitor.page.xpath("//figure/svg") and not visitor.client.cookies


def test_a_page_that_is_not_there_says_so(site):
    for page in ("turn-9", "turn-99999999999999999999", "houses", "house-x", "assets/none.css", "../south/", "x/y"):
        assert (Visitor(site).open(page).status, page) == (404, page)


def test_players_text_stays_text(realm):
    realm.mail("Ana", f"REPLY R3 {HOSTILE}\n\nSAY {HOSTILE}")
    realm.mail("Gwen", "RESOLVE")
    gwen = Visitor(realm).sign_in("Gwen")
    for show in (
        lambda: gwen.open("turn-2"),
        lambda: gwen.open("desk"),
        lambda: gwen.open("audit"),
        lambda: gwen.open("seat").press("Check", orders=HOSTILE),
    ):
        assert HOSTILE in show().words
        assert not gwen.page.xpath("//main//img | //main//script | //a[contains(@href, 'script')]")


def test_a_house_has_its_sheet_and_history_but_no_waiting_request(realm):
    visitor = Visitor(realm).open("houses")
    words = visitor.open(visitor.page.xpath("//main//a[.='Swann']/@href")[0]).words
    assert "Honor Guard" in words and "R1" in words and "drilled" not in words


def test_results_under_review_are_on_no_page_of_the_public_or_of_a_player(club):
    club.found(head="review = true", staff=("Ana", "Gwen"))
    club.mail("Ana", "PICK Towers")
    with serving(club):
        ana = Visitor(club).sign_in("Ana")
        before = lxml.html.tostring(ana.open().page.xpath("//figure")[0])
        club.mail("Bo", "PICK Starks")
        club.wait(minutes=10)
        assert lxml.html.tostring(ana.open().page.xpath("//figure")[0]) == before
        assert ana.open("turn-2").status == 404
        assert not any("part 2" in ana.open(page).words for page in ("", "chronicle", "seat", "desk", "audit"))
        assert "For you to settle" not in ana.open("desk").words
        gwen = Visitor(club).sign_in("Gwen")
        assert "RELEASE" in gwen.words and "Nobody is awaited" in gwen.words


def test_the_exported_site_is_public_and_has_no_broken_link(north, tmp_path):
    north.to_battle()
    north.look(lambda match: static_site.write(match, tmp_path / "site"))
    pages = list((tmp_path / "site").glob("*.html"))
    links = {link for page in pages for link in lxml.html.parse(page).xpath("//a/@href | //link/@href | //@src")}
    assert [link for link in links - {"#main"} if not (tmp_path / "site" / link).exists()] == []
    assert len(pages) == 6 and not list((tmp_path / "site").rglob("*seat*"))
