"""The pages in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from processor.web.app import ROUTES
from tests.club import address
from tests.pages import links_sent

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def phone(browser):
    page, faults = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda asked: asked.url.startswith("http://127.0.0.1:") or faults.append(asked.url))
    yield page
    page.close()
    assert faults == []


def sign_in(page, club, name):
    page.goto(f"{club.url}north/")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Your email address").fill(address(name))
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("on its way")
    page.goto(links_sent(club, name)[0])
    page.get_by_role("button", name=f"Sign in as {name}").click()


def test_a_player_signs_in_taps_the_map_sends_orders_and_is_kept_from_the_desk(site, phone):
    sign_in(phone, site, "Ana")
    phone.get_by_label("Ana's orders").fill("PICK")
    for zone in ("Starks", "Umbers"):
        phone.locator(f".place[data-name={zone}]").click()
    phone.get_by_role("button", name="Check").click()
    expect(phone.get_by_role("status")).to_contain_text("PICK Starks, Umbers")
    assert phone.evaluate("document.documentElement.scrollWidth") == 375
    phone.get_by_role("button", name="Send").click()
    expect(phone.get_by_role("status")).to_contain_text("Orders received")
    assert site.orders("Ana") == ["PICK Starks, Umbers"]
    for_staff = [page for method, page, who, _ in ROUTES if (method, who) == ("GET", "staff")]
    assert {phone.goto(f"{site.url}north/{page}").status for page in for_staff} == {403}


def test_a_draft_survives_a_look_at_the_rules_and_a_second_tap_sends_nothing(site, phone):
    sign_in(phone, site, "Ana")
    offered = phone.get_by_label("Ana's orders").input_value()
    phone.locator("button.order").click()
    expect(phone.get_by_label("Ana's orders")).to_have_value(offered)
    phone.get_by_label("Ana's orders").fill("PICK Towers")
    phone.get_by_role("button", name="Check").click()
    expect(phone.get_by_role("status")).to_contain_text("Not sent yet")
    phone.wait_for_load_state()
    phone.get_by_role("link", name="Rules").click()
    phone.go_back()
    expect(phone.get_by_label("Ana's orders")).to_have_value("PICK Towers")
    tap = "form => form.dispatchEvent(new Event('submit', {bubbles: true, cancelable: true}))"
    assert [phone.locator("#box").evaluate(tap) for _ in range(2)] == [True, False]


def test_staff_approve_a_request(realm, phone):
    sign_in(phone, realm, "Gwen")
    expect(phone.get_by_role("link", name="Desk")).to_be_visible()
    assert len({tab.bounding_box()["y"] for tab in phone.locator("header nav a").all()}) == 1
    phone.locator("#R3").get_by_role("button", name="Approve").click()
    expect(phone.get_by_role("status")).to_contain_text("R3 was approved by Gwen")
    assert realm.look(lambda match: list(match.game.queue.open)) == ["R4"]


def test_the_arrow_keys_step_through_the_turns(site, phone):
    site.to_battle()
    phone.goto(f"{site.url}north/turn-2")
    phone.keyboard.press("ArrowRight")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("battle B1")
