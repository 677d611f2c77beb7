import io
import re
from html import unescape

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from engine.board.picture import Picture
from engine.dice import commitment
from engine.playout import bot_book
from engine.rulesets.warden import WARDEN
from processor.home import Home
from processor.loop import Loop
from processor.reports import html, maps, markup
from processor.reports.press import Press
from tests.club import Club, campaign_toml, text, to

HOSTILE = "<script>x</script> [a](javascript:b) ![c](http://d/e) **f** `g` | # &lt;"


def test_a_report_is_text_and_html_with_the_map_inline(tmp_path):
    club = Club(tmp_path)
    club.found(head='title = "The Long War"')
    report = club.latest("Ana")
    (picture,) = (part for part in report.walk() if part.get_content_type() == "image/png")
    assert Image.open(io.BytesIO(picture.get_content())).width == maps.PIXELS_WIDE
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in text(report, "html")
    assert report["Subject"] == "[north] The draft: your orders are due"
    assert text(report).startswith("Ravenpost | The Long War\n\n# The draft\n\n**Your orders are due by Thu 4 Mar")


def test_only_the_first_report_says_what_its_reader_is(north):
    assert "campaign of Warden of the North, which you play by replying" in text(north.latest("Ana"))
    assert "You are staff" in text(north.latest("Gwen"))
    assert "You are staff" not in text(north.latest("Ana"))
    north.mail("Gwen", "RESOLVE")
    assert "Welcome" not in text(north.latest("Ana"))


@pytest.mark.parametrize("slip", ["PICK Meereen", "STORY Once upon a time."])
def test_a_receipt_says_that_a_refused_line_holds_the_phase_open(north, slip):
    north.mail("Ana", "PICK Towers")
    north.mail("Bo", "PICK Umbers")
    receipt = north.receipt("Bo", slip)
    assert ("stays open until Thu 4 Mar" in receipt, "Everyone is in" in receipt) == (True, False)
    north.wait(hours=1)
    assert north.phase == 1
    assert "Everyone is in" in north.receipt("Bo", "READY")
    north.wait(minutes=10)
    assert north.phase == 2


def test_a_line_taken_for_chat_is_shown_before_the_instructions(north):
    receipt = north.receipt("Ana", "Lovely weather\nHELP")
    assert receipt.index("Lovely weather") < receipt.index("Your orders are due")


def test_a_faction_with_no_starter_set_is_asked_for_one(north):
    assert "`STARTER`" in north.receipt("Bo", "FACTION Stark")
    assert "`STARTER`" not in north.receipt("Bo", "STARTER Sworn Swords")
    assert "`STARTER`" not in north.receipt("Ana", "FACTION Lannister")


def test_the_hash_is_published_first_and_the_seed_last(north):
    assert commitment("tests") in text(north.latest("Ana"))
    north.to_battle()
    while not north.view.ending:
        assert "`tests`" not in text(north.latest("Ana"))
        if battle := north.view.battle:
            north.mail("Bo", f"CONCEDE {battle.id}")
        else:
            north.mail(north.view.active, re.search("^ATTACK .*", text(north.latest(north.view.active)), re.M)[0])
            north.wait(minutes=10)
    assert "`tests`" in text(north.latest("Ana"))
    assert "campaign is over" in north.receipt("Bo", "ATTACK Starks")
    assert north.wait(days=99) == []


def test_what_players_type_stays_text(club):
    name = "<i>_A_</i> [x](y)"
    club.begin(campaign_toml(head=f"title = '{HOSTILE}'").replace('name = "Ana"', f"name = '{name}'"))
    club.mail(
        "Ana", f"COMMANDER <b>*Bold*</b> [x](y)\n{HOSTILE}\nTELL Bo ```\n{HOSTILE}\nSAY {HOSTILE}\n```\n# {HOSTILE}"
    )
    club.mail("Gwen", "RESOLVE")
    for mail in club.sent:
        page = lxml.html.fromstring(text(mail, "html"))
        assert not page.xpath("//script | //b | //i | //em")
        assert all(link.startswith(("mailto:game+", "cid:")) for link in page.xpath("//@href | //@src"))
    shown = lxml.html.fromstring(text(club.latest("Bo"), "html")).text_content()
    assert (shown.count(HOSTILE), name in shown, "<b>*Bold*</b> [x](y)" in shown) == (3, True, True)
    drawing = next(part for part in club.latest("Bo").walk() if part.get_content_maintype() == "image").get_content()
    assert b"<i>" not in drawing


@given(st.text("ab 1.#*_`[]()<>&;|\\!-+=~:", min_size=1, max_size=12).filter(str.strip))
def test_any_escaped_text_comes_out_as_it_went_in(typed):
    shown = re.fullmatch("<p>([^<]*)</p>", html.body(markup.escape(typed), ""))
    assert unescape(shown[1]).strip() == " ".join(typed.split())


def test_text_that_names_the_map_is_left_alone():
    page = html.body(markup.fenced('<img src="map.png">', "quoted") + "\n\n![Map](map.png)", "cid:map")
    assert (page.count("cid:map"), 'src="map.png"' in page) == (1, True)


def test_the_longest_sayings_leave_a_report_under_gmails_clip(north):
    for name in ("Ana", "Bo"):
        north.mail(name, "SAY " + "[a](" * 5000)
    assert "has room for" in north.receipt("Ana", "SAY more")
    north.mail("Gwen", "RESOLVE")
    assert len(text(north.latest("Ana"), "html").encode()) < 102_000


@pytest.mark.parametrize(
    ("template", "expected"), [("Hail, {{ reader.name }}!", "Hail, Ana!"), ("{{ oops.x }}", "## Standings")]
)
def test_a_template_in_the_home_replaces_the_shipped_one_unless_it_is_broken(club, template, expected):
    (club.path / "templates" / "warden").mkdir(parents=True)
    (club.path / "templates" / "warden" / "standings.md.j2").write_text(template)
    club.home = Home(club.path, lambda: club.now)
    club.loop = Loop(club.home)
    assert expected in text(to("Ana", club.found())[0])


def test_the_maps_lettering_is_really_drawn():
    written = bot_book(WARDEN, 2, {}).map
    drawn = {maps.png(Press(), written, Picture({name: "", "Bo": ""}, {})) for name in ("Ana", "Anb")}
    assert len(drawn) == 2


def test_seats_with_the_same_initial_get_different_shields():
    drawing = maps.svg(Press(), bot_book(WARDEN, 2, {}).map, Picture({"Ana": "", "Abe": ""}, {"Starks": "Abe"}))
    assert (drawing.count(">Ab<"), drawing.count(">An<")) == (2, 1)
