import logging
import mailbox
import os

import pytest

from processor import status
from processor.intake import receipt
from tests.club import GAME, MONDAY, address, compose, recipients, text, to

BOUNCE = f"""\
From: Mail Delivery System <MAILER-DAEMON@example.org>
To: {GAME}
Message-ID: <{{id}}@example.org>
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

It could not be delivered.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; example.org

Final-Recipient: rfc822; {address("Bo")}
Action: {{action}}
Status: 5.1.1
--b--
"""


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Return_Path": "<>"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Subject": "Automatic reply: [north] The draft"},
        {"sender": GAME},
        {"From": None},
    ],
    ids=str,
)
def test_mail_that_no_person_sent_has_no_effect_and_no_answer(north, headers):
    assert (north.mail("Ana", "PICK Towers", **headers), north.orders("Ana")) == ([], [])


def test_staff_hear_once_of_a_player_whose_mail_bounces(north):
    north.deliver(BOUNCE.format(id=0, action="delayed").encode())
    assert north.run() == []
    for number in (1, 2):
        north.deliver(BOUNCE.format(id=number, action="failed").encode())
    (notice,) = north.run()
    assert (notice["To"], "Mail to Bo bounces" in text(notice)) == (address("Gwen"), True)


def test_a_redelivered_mail_is_not_obeyed_again(north):
    first = compose(address("Ana"), "TELL Bo hello", north.latest("Ana"))
    north.deliver(first)
    north.deliver(b"Received: by another route\r\n" + first.replace(b"\n", b"\r\n"))
    assert sorted(recipients(north.run())) == ["Ana", "Bo"]


def test_two_mails_with_one_message_id_are_both_read(north):
    for zone in ("Umbers", "Towers"):
        north.mail("Ana", f"PICK {zone}", Message_ID="<same@players.example>")
    assert north.orders("Ana") == ["PICK Towers"]


def test_mail_from_before_the_first_campaign_is_ignored_and_none_is_deleted(north):
    north.post("Ana", "PICK Towers")
    for file in (north.path / "mail/in/new").iterdir():
        os.utime(file, (MONDAY.timestamp() - 60,) * 2)
    assert north.run() == []
    assert len(mailbox.Maildir(north.path / "mail/in")) == 1


def test_a_mail_that_the_host_opened_first_is_still_read(north):
    north.post("Ana", "PICK Towers")
    for file in (north.path / "mail/in/new").iterdir():
        file.rename(north.path / "mail/in/cur" / f"{file.name}:2,S")
    assert len(north.run()) == 1


@pytest.mark.parametrize(
    "header",
    [
        b"Subject: =?nonsense?q?=ff?= \xff =?utf-8?b?Cg?=",
        b"Message-ID: <<@>",
        b"Message-ID: <" + b"x" * 200 + b"@players.example>",
        b"Date: 99 Foo 999999 25:61 +99999",
        b"Content-Type: text/plain; charset*=\xff;;;=",
        b"Cc: " + b"(" * 5000,
    ],
    ids=lambda header: header[:20].decode(errors="replace"),
)
def test_an_odd_header_costs_no_order(north, header):
    north.deliver(header + b"\n" + compose(address("Ana"), "PICK Towers", north.latest("Ana")))
    assert (len(north.run()), north.orders("Ana")) == (1, ["PICK Towers"])


def test_a_mail_that_crashes_intake_is_set_aside_and_the_rest_go_on(north, monkeypatch, caplog):
    write = receipt.write

    def fail_for_ana(match, message, taken):
        if message.person.name == "Ana":
            raise ValueError(message.text)
        return write(match, message, taken)

    monkeypatch.setattr(receipt, "write", fail_for_ana)
    north.post("Ana", "PICK Fishers")
    north.post("Bo", "PICK Towers")
    with caplog.at_level(logging.INFO):
        sent = north.run()
    assert (north.orders("Ana"), north.orders("Bo")) == ([], ["PICK Towers"])
    assert all("set aside" in text(mail) for mail in (*to("Ana", sent), *to("Gwen", sent)))
    assert sorted(recipients(sent)) == ["Ana", "Bo", "Gwen"]
    assert "Fishers" not in caplog.text + text(to("Gwen", sent)[0])
    assert (north.look(lambda match: status.mail_set_aside(match.sitting)), north.run()) == (1, [])
