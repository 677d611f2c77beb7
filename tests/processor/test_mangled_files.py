"""Damaged campaign files, maps, sheets and mail are taken or refused by name, and never crash their reader."""

import re
from collections import Counter

import pytest

from engine.events import PUBLIC
from engine.game import Game
from engine.playout import START
from engine.rulesets import RULE_SETS
from processor import status
from processor.errors import UserError
from processor.files import SHIPPED
from processor.reports import maps
from tests.club import address, campaign_toml
from tests.mangling import ROUNDS, mangled
from tests.processor.test_sheets import CLEAN, TYPED, bring, workbook

IN_A_MAP = ["~", ".", "*", "#", "=", "!", "Z", "é", "0", "-1", "[]", "{}", '""', "true", "\n", " ", "\t", "\x00"]
IN_A_SHEET = ["", "-1", "8", "1e9", "nan", "²", "9" * 5000, "=A1", '"', ",", ";", "\n", "\x00", "é", "dragon", "Swann"]
BODY = """
--b
Content-Type: text/plain; charset=utf-8; format=flowed
Content-Transfer-Encoding: quoted-printable

PICK Tow=
ers
> PICK Umbers
--b
Content-Type: text/html; charset=windows-1252

<div>SAY <b>hello</b></div> <blockquote>PICK Slates</blockquote>
--b
Content-Type: text/plain; name*=utf-8''orders.txt
Content-Transfer-Encoding: base64

T1JERVJT
--b--
"""
IN_A_MAIL = b'\xff \x00 \n \r " < ( =?x?q?=FF?= =?utf-8?b?A?= utf-16 idna *0*='.split(b" ")


def outcomes(attempt, inputs):
    seen = Counter()
    for each in inputs:
        try:
            attempt(each)
            seen["taken"] += 1
        except UserError:
            seen["refused"] += 1
    return set(seen)


@pytest.mark.parametrize("name", ["warden", "throne", "saga"])
def test_a_mangled_map_is_refused_or_can_be_played_and_drawn(club, name):
    rules = RULE_SETS[name]
    players = ("Ana", "Bo", "Cy", "Di")[: next(iter(rules.samples.values()))[0]]
    campaign = campaign_toml(players=players, rules=name, head='map = "map.toml"')
    written = re.sub(r"(?m)^#.*", "", (rules.folder / "map.toml").read_text())

    def draw(pieces):
        (club.path / "map.toml").write_text("".join(pieces))
        game, _ = Game.start(rules, club.load(campaign).book, "", START)
        maps.png(club.home.press, game.book.map, game.sight(PUBLIC).picture())

    assert outcomes(draw, mangled([re.findall(r"\w+|\W", written)], IN_A_MAP, ROUNDS // 8)) == {"taken", "refused"}


def test_a_mangled_campaign_file_is_refused_or_loads(club):
    examples = [re.sub(r"(?m)^#.*", "", file.read_text()) for file in sorted((SHIPPED / "config").glob("*/*.toml"))]
    files = mangled([re.findall(r'"[^"]*"|\w+|\S|\s+', each) for each in examples], IN_A_MAP)
    assert outcomes(club.load, map("".join, files)) == {"taken", "refused"}


def test_a_mangled_sheet_is_refused_or_imported(club):
    club.found(rules="houses")
    sheets = ["".join(cells) for cells in mangled([re.split("([,;\n])", each) for each in (CLEAN, TYPED)], IN_A_SHEET)]
    saved = workbook(Units=CLEAN)
    blocks = [saved[at : at + 16] for at in range(0, len(saved), 16)]
    sheets += map(b"".join, mangled([blocks], [b"\x00" * 16], ROUNDS // 10))
    assert outcomes(lambda sheet: bring(club, sheet, commit=False), sheets) == {"taken", "refused"}


def test_no_mangled_mail_is_set_aside(north):
    key = north.latest("Ana")["Reply-To"]
    head = f"From: Ana <{address('Ana')}>\nTo: {key}\nSubject: =?utf-8?q?Re:_north?=\nMessage-ID: <a@b>\n"
    head += "Date: Mon, 1 Mar 2027 12:00:00 +0000\nContent-Type: multipart/mixed; boundary=b\n"
    for pieces in mangled([re.findall(rb"[\w-]+|\W", (head + BODY).encode())], IN_A_MAIL, ROUNDS // 2):
        north.deliver(b"".join(pieces))
    north.run()
    assert north.look(lambda match: status.mail_set_aside(match.sitting)) == 0
    assert north.orders("Ana")
