"""Signing in, and who may open what."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import inspect

from processor.home import Home
from processor.web import door, passes
from processor.web.app import ROUTES
from tests.club import GAME, address
from tests.pages import Visitor, links_sent, serving

GUARDED = [(methods, page, who) for methods, page, who, _ in ROUTES if who != "anyone"]


def steps(club):
    return club.look(lambda match: match.campaign.steps)


def test_a_link_survives_a_scanner_and_is_spent_once(site):
    ana = Visitor(site)
    link = ana.ask_for_link("Ana")
    assert Visitor(site).open(link).open("seat").response.url.path == "/north/sign-in"
    late = Visitor(site).open(link)
    assert "Ana's orders" in ana.open(link).press("Sign in as").words
    assert (late.press("Sign in as").status, "has been used" in late.words) == (410, True)


def test_a_link_and_a_session_grow_old(site):
    ana, link = Visitor(site).sign_in("Ana"), Visitor(site).ask_for_link("Bo")
    site.now += timedelta(minutes=31)
    assert (Visitor(site).open(link).status, "Ana's orders" in ana.open("seat").words) == (410, True)
    site.now += timedelta(days=30)
    assert ana.open("seat").response.url.path == "/north/sign-in"


def test_neither_a_reports_key_nor_a_link_serves_as_a_session(site):
    key = re.search(r"\+(\w+)@", str(site.latest("Ana")["Reply-To"]))[1]
    visitor = Visitor(site)
    assert visitor.open(f"enter-{key}").status == 410
    for token in (key, visitor.ask_for_link("Ana").rpartition("-")[2]):
        assert visitor.client.get("seat", headers={"Cookie": f"ravenpost={token}"}).status_code == 302


def test_a_session_is_for_one_campaign(site):
    site.found(name="south")
    cookie = {"Cookie": f"ravenpost={Visitor(site).sign_in('Ana').client.cookies['ravenpost']}"}
    answers = [Visitor(site, name).client.get("seat", headers=cookie).status_code for name in ("north", "south")]
    assert answers == [200, 302]


def test_asking_for_a_link_shows_nobody_who_is_registered_and_is_limited(site):
    visitor = Visitor(site).open("sign-in")
    known, unknown = (visitor.press("Send me", who=who).words for who in (" ANA@players.example", address("Zed")))
    assert known == unknown
    statuses = [visitor.press("Send me", who=address("Ana")).status for _ in range(door.TRIES.amount - 1)]
    assert statuses == [200] * (door.TRIES.amount - 2) + [429]
    assert len(links_sent(site, "Ana")) == 3


@pytest.mark.parametrize(("by", "order"), [("Ana", "NEWKEY"), ("Gwen", "REPLACE Ana with Cy cy@players.example")])
def test_a_session_and_a_link_end_with_the_key(site, by, order):
    ana, link = Visitor(site).sign_in("Ana"), Visitor(site).ask_for_link("Ana")
    site.mail(by, order)
    assert (ana.open("seat").response.url.path, Visitor(site).open(link).status) == ("/north/sign-in", 410)


def test_signing_out_ends_the_session_itself(site):
    ana = Visitor(site).sign_in("Ana")
    cookie = {"Cookie": f"ravenpost={ana.client.cookies['ravenpost']}"}
    ana.press("Sign out")
    assert ana.client.get("seat", headers=cookie).status_code == 302


def test_every_route_refuses_the_wrong_person_and_a_post_without_its_token(site):
    stranger, ana, gwen = Visitor(site).open("sign-in"), Visitor(site).sign_in("Ana"), Visitor(site).sign_in("Gwen")
    tokens = {each: each.page.xpath("//input[@name='csrf']/@value")[0] for each in (stranger, ana)}
    fields, before = {"orders": "SAY Hello", "send": "", "phase": "1"}, steps(site)
    for method, page, who in GUARDED:
        wrong = [stranger, ana] if who == "staff" else [stranger]
        if method == "GET":
            answers = [each.client.get(page).status_code for each in wrong]
            assert answers == [302, 403][: len(wrong)], page
        else:
            answers = [each.post(page, csrf=tokens[each], **fields).status for each in wrong]
            answers += [gwen.post(page, csrf=token, **fields).status for token in ("", "é", tokens[ana])]
            assert set(answers) == {403}, page
            assert gwen.box("kept") == "SAY Hello"
    assert steps(site) == before


def test_behind_a_proxy_links_and_cookies_follow_the_setting_and_never_the_request(north):
    (north.path / "ravenpost.toml").write_text(f'address = "{GAME}"\nweb_url = "https://club.example/games"')
    north.home = Home(north.path, lambda: north.now)
    with serving(north):
        visitor = Visitor(north, "games/north").open("sign-in")
        cookie = visitor.response.headers["Set-Cookie"]
        assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/games/north/"} <= set(cookie.split("; "))
        visitor.client.headers["Cookie"] = cookie.partition(";")[0]
        visitor.press("Send me", who=address("Ana"))
        assert links_sent(north, "Ana")[0].startswith("https://club.example/games/north/enter-")
        assert visitor.client.get("", headers={"Host": "other.example"}).status_code == 400
        assert visitor.client.get(f"{north.local}games/north").headers["Location"] == "/games/north/"


def test_finding_a_session_ties_no_cycle_between_a_campaign_and_its_people(site):
    token = Visitor(site).sign_in("Ana").client.cookies["ravenpost"]
    with site.home.match("north", only_reading=True) as match:
        assert "campaign" in inspect(passes.holder(match, token)).unloaded
