"""Markdown cut up for forums, BBCode written, and pasted messages read."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from processor.intake import pasted
from processor.reports import bbcode, formats, forum_text, markup
from processor.reports.forum_text import BREAK, Dialect
from tests.club import address, campaign_toml, recipients, text

TABLE = "| Player | VP | Zones |\n|:--|--:|:--|\n" + "".join(f"| **P{n}** | {n} | A\\|B |\n" for n in range(99))
WORDS = st.lists(
    st.sampled_from(["ab", "`", "```", " ", "\n", "@x", "*", "😀" * 90, "x" * 400, "\\", "# ", "|"]), max_size=40
)


def everywhere(typed):
    return "\n\n".join(["# Turn", markup.escape(typed), markup.fenced(typed, "quoted"), markup.fenced(typed, "orders")])


@given(WORDS.map("".join))
def test_any_text_is_cut_into_parts_that_fit_and_keep_every_block_whole(typed):
    markdown = f"{everywhere(typed)}\n\n{markup.code(typed)}"
    parts = forum_text.parts(markdown, Dialect(1000))
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 810
    assert all(part.count("```") % 2 == 0 and "@x" not in part for part in parts)
    assert "".join(parts).count("x") == 4 * typed.count("x")


def test_a_long_table_repeats_its_header_or_becomes_a_list():
    parts = forum_text.parts(TABLE, Dialect(1000))
    assert (len(parts), {part.splitlines()[0] for part in parts}) == (4, {"| Player | VP | Zones |"})
    assert forum_text.parts(TABLE, Dialect(1000, tables=False))[0].startswith("- **P0** · VP: 0 · Zones: A\\|B\n")


def test_bbcode_has_only_common_tags_and_none_of_a_players():
    typed = "[url=http://evil.example]x[/url] [/quote][/code] @all"
    markdown = f"{everywhere(typed)}\n\n{TABLE}"
    written = bbcode.of(markdown)
    assert set(re.findall(rf"\[/?([^\]{BREAK}]+)\]", written)) == {"b", "u", "quote", "code", "list", "*"}
    assert (written.count("[/quote]"), written.count("[/code]")) == (1, 1)
    assert "[*][b]P1[/b] · VP: 1 · Zones: A|B\n" in written


@pytest.mark.parametrize(
    "message",
    [
        "[b]PICK[/b] [color=#ff0000]Towers[/color], [i]Marsh Kings[/i]",
        '[QUOTE="Gwen, post: 12, member: 3"]\r\n[code]PICK Umbers[/code]\r\n[/QUOTE]\r\nPICK Towers, Marsh Kings',
        "[quote=Bo post_id=3 time=1 user_id=2][quote]PICK Umbers[/quote]PICK Starks[/quote]PICK Towers, Marsh Kings",
        '[QUOTE="Bo [GM], post: 12"]\nPICK Umbers\n[/QUOTE]\nPICK Towers, Marsh Kings',
        "Bo said:\nPICK Lockes\nClick to expand...\nPICK Towers, Marsh Kings",
        "PICK Towers, Marsh Kings\n\nQUOTE (Bo @ Jan 2 2027, 05:00 PM)\nPICK Glovers",
        "PICK\n[list=1]\n[*]Towers\n[*]Marsh Kings\n[/list]",
        "[ol][li]Towers[/li][li]Marsh Kings[/li][/ol]",
        "PICK [s]Umbers, [/s]Towers, Marsh Kings[br][quote]PICK Umbers",
        "Subject: orders\nFrom: Ana\nTo: Gwen\nSent: Sat Jan 02, 2027 4:15 pm\n\n[code]PICK Towers, Marsh Kings[/code]",
    ],
)
def test_a_pasted_private_message_is_read_without_its_markup_or_quotes(north, message):
    north.mail("Ana", pasted.written(message).text)
    assert north.orders("Ana") == ["PICK Towers, Marsh Kings"]


@pytest.mark.parametrize(("form", "heading"), [("bbcode", "[b][u]The draft[/u][/b]"), ("markdown", "# The draft")])
def test_each_public_report_is_mailed_to_staff_ready_to_paste(club, form, heading):
    toml = campaign_toml(head=f'[forum]\npaste = "{form}"').replace(f'email = "{address("Ana")}"', 'forum = "ana_k"')
    sent = club.begin(toml)
    assert recipients(sent) == ["Gwen", "Bo", "Gwen"]
    assert heading in text(sent[0])
    assert "Your orders" not in text(sent[0])
    private = club.look(lambda match: formats.latest(match, match.person_named("Ana"), "bbcode")).decode()
    assert "[code]PICK Starks" in private
    assert club.look(lambda match: formats.public_record(match, "bbcode")).startswith(b"[b][u]The draft")
