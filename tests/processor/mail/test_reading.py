"""Replies as mail programs shape them. Each quotes a real receipt, whose own order lines must not be obeyed."""

import html
import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from processor.channels.mail import body
from processor.intake.quotes import TooMuch
from tests.club import address, compose, text, to

MEANT = "PICK Glovers, Red Kings"


def marked(mail):
    return textwrap.indent(text(mail), "> ", lambda line: True)


def made(content, subtype="plain", **more):
    message = EmailMessage()
    message.set_content(content, subtype=subtype, **more)
    return message


def with_parts(first, *attachments):
    message = made(first)
    for content, details in attachments:
        message.add_attachment(content, **details)
    return message


def with_empty_plain(page):
    message = made(" ")
    message.add_alternative(page, subtype="html")
    return message


PHOTO = b"\xff\xd8", {"maintype": "image", "subtype": "jpeg", "filename": "army.jpg", "disposition": "inline"}
INLINE = {"disposition": "inline"}
OLD = "PICK Umbers"

SHAPES = {
    "above the quote": lambda m: (
        f"{MEANT}\n\nOn Mon, 1 Mar 2027 at 12:00, Ravenpost <\ngame@example.org> wrote:\n{marked(m)}"
    ),
    "below the quote": lambda m: f"Le 01/03/2027 à 12:00, Ravenpost a écrit :\n{marked(m)}\n{MEANT}",
    "between quotes": lambda m: f"> {OLD}\n{MEANT}\n>> {OLD}",
    "an unmarked quote": lambda m: f"{MEANT}\n\n{text(m)}",
    "an original-message rule": lambda m: f"{MEANT}\n-----Original Message-----\n{OLD}",
    "a German rule": lambda m: f"{MEANT}\n-------- Ursprüngliche Nachricht --------\n{OLD}",
    "a Finnish header block": lambda m: (
        f"{MEANT}\nLähettäjä: game@example.org\nLähetetty: 1.3.2027\nVastaanottaja: Ana\n\n{OLD}"
    ),
    "a Japanese header block": lambda m: (
        f"{MEANT}\n差出人：Ravenpost\n送信日時：2027年3月1日 12:00\n宛先：Ana\n\n{OLD}"
    ),
    "a French rule": lambda m: f"{MEANT}\n-----Message d'origine-----\n{OLD}",
    "a signature": lambda m: f"{MEANT}\n-- \n{OLD}",
    "a rewrapped quote": lambda m: f"{MEANT}\n\n> On file\n> Waiting for\nBo, until Thu 4 Mar, 20:00 UTC.",
    "a trimmed quote": lambda m: f"{MEANT}\n\nOn 1 March 2027, Ravenpost <game@example.org> wrote:\n\n1. {OLD}",
    "a line pasted with its link": lambda m: f"{MEANT}<mailto:{m['Reply-To'].addresses[0].addr_spec}?subject=x>",
    "labels that are no header": lambda m: f"Game night\nFrom: 18:00\nTo: 22:00\nWhere: the club\n\n{MEANT}",
    "words that are no footer": lambda m: f"Sent from my work mail earlier, so again:\n{MEANT}",
    "a glued footer": lambda m: f"{MEANT}Sent from my Galaxy",
    "struck-out text": lambda m: made(
        'PICK <b style="text-decoration:line-through">Umbers,</b> Glovers, Red Kings', "html"
    ),
    "END": lambda m: f"{MEANT}\nEND\n{OLD}",
    "a device's footer": lambda m: f"{MEANT}\n\nSent from my Galaxy\n\n{OLD}",
    "thanks first": lambda m: f"Thanks!\n\nTo: Winterfell\n{MEANT}\n\n{marked(m)}",
    "flowed": lambda m: made("PICK Glovers, Red Ki \nngs\n", params={"format": "flowed", "delsp": "yes"}),
    "a blockquote": lambda m: made(f"<blockquote>{text(m, 'html')}</blockquote><div>{MEANT}</div>", "html"),
    "an unmarked HTML quote": lambda m: made(f"<div>{MEANT}</div><hr>{text(m, 'html')}", "html"),
    "Word's spans": lambda m: made("<p><span>PI</span><span>CK</span>&nbsp;Glovers,\nRed Kings<o:p></o:p></p>", "html"),
    "an HTML list": lambda m: made("<ol><li>Glovers</li><li><s>Umbers</s>Red Kings</li></ol>", "html"),
    "a table": lambda m: made(f"<table><tr><td>{html.escape(MEANT)}</td><td>Ana</td></tr></table>", "html"),
    "an empty plain part": lambda m: with_empty_plain(f"<p>{MEANT}</p>"),
    "Latin-1": lambda m: made(f"Grüße\n{MEANT}", charset="iso-8859-1", cte="8bit"),
    "text after a photo": lambda m: with_parts("Look:", PHOTO, (MEANT, INLINE)),
    "a quote that runs past a photo": lambda m: with_parts(f"{MEANT}\n\n{text(m)}", PHOTO, (OLD, INLINE)),
    "a file after a footer": lambda m: with_parts(
        "Sent from my iPhone",
        (MEANT.encode("utf-16"), {"maintype": "application", "subtype": "octet-stream", "filename": "GO.TXT"}),
    ),
    "an enclosed mail": lambda m: with_parts(MEANT, (made(OLD), {})),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_reply_is_read_as_meant(north, shape):
    (receipt,) = north.mail("Ana", OLD)
    answer = north.receipt("Ana", SHAPES[shape](receipt))
    assert north.orders("Ana") == [MEANT]
    assert "wrote" not in answer
    assert "Waiting for Bo" in answer
    assert answer.count("until Thu") == 1
    assert "refused" not in answer


@pytest.mark.parametrize(
    ("content", "why"),
    [("", "no text of its own"), ("> PICK Towers", "Quoted text is never obeyed"), (with_parts("", PHOTO), "Photos")],
)
def test_a_mail_without_orders_is_told_why(north, content, why):
    receipt = north.receipt("Ana", content)
    assert "No orders found" in receipt
    assert why in receipt


def test_the_subject_is_read_only_in_a_fresh_mail_with_no_orders_in_its_body(north):
    north.mail("Ana", "", Subject="PICK Towers")
    north.mail("Ana", "WAIT", Subject="PICK Towers", In_Reply_To=None)
    assert north.orders("Ana") == []
    north.mail("Ana", "Sent from my iPhone", Subject="PICK Towers", In_Reply_To=None)
    assert north.orders("Ana") == ["PICK Towers"]


def test_the_overflow_of_a_rewrapped_quote_is_not_a_list(north):
    report = north.latest("Ana")
    north.mail("Ana", OLD)
    north.mail("Ana", "\n".join(textwrap.fill(line, 76) for line in marked(report).splitlines()), report)
    assert north.orders("Ana") == [OLD]


def nested(levels):
    opening = "".join(f'Content-Type: multipart/mixed; boundary="{n}x"\n\n--{n}x\n' for n in range(levels))
    return f"{opening}\nPICK Towers\n".encode()


def many(parts):
    return (
        b'Content-Type: multipart/mixed; boundary="x"\n\n' + b"--x\n\n\n" * (parts - 1) + b"--x\n\nPICK Towers\n--x--\n"
    )


def plain(content):
    return b"\nPICK Towers\n\n" + content


def quoting_html(tags):
    return b"Content-Type: text/html\n\nPICK Towers<blockquote>" + b"<br>" * tags


LIMITS = {
    "20 levels": (lambda: nested(20), lambda: nested(1000)),
    "200 MIME parts": (lambda: many(200), lambda: many(201)),
    "2,000 lines": (lambda: plain(b"hm\n" * 1999 + b"> quoted\n" * 5000), lambda: plain(b"hm\n" * 2000)),
    "1,000,000 lines": (lambda: plain(b"\n" * 999_000), lambda: plain(b"\n" * 1_000_001)),
    "500,000 HTML tags": (lambda: quoting_html(499_000), lambda: quoting_html(500_000)),
    "256 KB": (lambda: plain(b"x" * 262_000), lambda: plain(b"x" * 262_200)),
    "40 MB": (lambda: plain(b"> " + b"x" * 2**20), lambda: plain(b"> " + b"x" * 40 * 2**20)),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_mail_over_a_limit_is_refused_by_name_and_one_under_it_is_read(north, limit):
    under, over = LIMITS[limit]
    for content, on_file in ((over, []), (under, ["PICK Towers"])):
        north.deliver(compose(address("Ana"), EmailMessage(), north.latest("Ana")).rstrip() + b"\n" + content())
        (answer,) = to("Ana", north.run())
        assert (north.orders("Ana"), limit in text(answer)) == (on_file, not on_file)
        assert len(text(answer)) < 10_000


LINES = st.sampled_from(
    [
        *(
            f"Content-Type: {kind}".encode()
            for kind in ("text/html", "multipart/alternative; boundary=x", "message/rfc822")
        ),
        *(
            f"Content-Type: text/plain; charset={name}; format=flowed".encode()
            for name in ("utf-16", "nonsense", "hex")
        ),
        b"Content-Transfer-Encoding: base64",
        b"Content-Disposition: attachment; filename*=nonsense''%ff.txt",
        *(b"", b"", b"--x", b"--x--", b"<blockquote>", b"<ol start=x><li>", b"> a", b"From: a@b"),
    ]
)


@given(st.lists(LINES | st.binary(max_size=12), max_size=14).map(b"\n".join))
def test_any_bytes_are_read_or_refused(raw):
    try:
        written = body.written(body.parse(raw))
    except TooMuch:
        return
    assert not any(line.startswith(">") for line in written.text.splitlines())
