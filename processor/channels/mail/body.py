"""What the sender of a mail wrote: its text parts and attached text files, without quotes."""

import email
import re
from collections.abc import Iterator
from email.message import Message
from email.policy import Policy, compat32
from itertools import count

import lxml.html
from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml.etree import ParserError

from processor import files
from processor.intake import quotes
from processor.intake.quotes import TooMuch, Written

MOST_PARTS = 200
MOST_LEVELS = 20
MOST_TAGS = 500_000
_STRICT = ParserConfig(css=CSS_PROFILES["strict"])
_BODY_FRAGMENT = re.compile(r"ATT\d+\.(?:txt|html?)", re.I)  # Exchange makes a file of any text that follows a photo.
# Embedded pictures can pass the parser's own limits, and it drops whatever follows the end of a page.
_UNWANTED = re.compile(r"data:[\w/+.-]+;base64,[\w+/=\s]+|</(?:html|body)>", re.I)


def parse(raw: bytes) -> Message:
    """Stops as soon as a limit is passed, before the nesting can exhaust the stack."""
    quotes.count_in_all(max(raw.count(b"\n"), raw.count(b"\r")))
    parts = count()

    class Part(Message):
        level = 1

        def __init__(self, policy: Policy = compat32) -> None:
            super().__init__(policy)
            if next(parts) > MOST_PARTS:
                raise TooMuch(f"{MOST_PARTS} MIME parts")

        def attach(self, payload: "Part") -> None:  # type: ignore[override]
            payload.level = self.level + 1
            if self.level > MOST_LEVELS:
                raise TooMuch(f"{MOST_LEVELS} levels of MIME parts")
            super().attach(payload)

    return email.message_from_bytes(raw, policy=compat32.clone(message_factory=Part))


def written(message: Message) -> Written:
    """The body's parts are joined first, since a quote may run on past a picture. Each file is read by itself."""
    body, attached, left_out = [], [], set()
    for part in _leaves(message):
        name = part.get_filename() or ""
        is_file = (name or part.get_content_disposition() == "attachment") and not _BODY_FRAGMENT.fullmatch(name)
        if is_file and (part.get_content_type() == "text/plain" or name.lower().endswith((".txt", ".md"))):
            attached.append(_text(part))
        elif not is_file and part.get_content_type() in ("text/plain", "text/html"):
            body.append(_text(part))
        else:
            left_out.add("attachment")
    pieces = [quotes.unquote(text) for text in ("\n\n".join(body), *attached)]
    text = quotes.within_limits("\n\n".join(piece.text for piece in pieces if piece.text))
    return Written(text, frozenset(left_out.union(*(piece.left_out for piece in pieces))), pieces[0].under_quotes)


def _leaves(part: Message) -> Iterator[Message]:
    """An enclosed mail is a leaf: it is a quote."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = [child for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_subtype() == "alternative":
        children = [child for child in children if _has_plain_text(child)][:1] or children[-1:]
    for child in children:
        yield from _leaves(child)


def _has_plain_text(part: Message) -> bool:
    return any(leaf.get_content_type() == "text/plain" and _content(leaf).strip() for leaf in part.walk())


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: Message) -> str:
    text = files.decode(_content(part), *filter(None, [part.get_content_charset()]))
    if part.get_content_type() == "text/html":
        return _from_html(text)
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unflowed(text, delete_space=str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _unflowed(text: str, *, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, unless a quote or a signature comes between."""
    pieces: list[str] = []
    flowing = False
    for line in text.splitlines():
        apart = line.startswith(">") or line == "-- "
        if not flowing or apart:
            pieces.append("\n")
        flowing = line.endswith(" ") and not apart
        pieces.append(line.removeprefix(" ")[: -1 if flowing and delete_space else None])
    return "".join(pieces[1:])


def _from_html(page: str) -> str:
    if page.count("<") > MOST_TAGS:
        raise TooMuch(f"{MOST_TAGS:,} HTML tags")
    page = _UNWANTED.sub("", page)
    try:
        tree = lxml.html.document_fromstring(page.encode(errors="replace"), lxml.html.HTMLParser(encoding="utf-8"))
    except ParserError:  # There is nothing in it.
        return ""
    for quote in list(tree.iter("blockquote")):
        quote.clear(keep_tail=True)
        quote.text = ">"
    for struck_out in tree.xpath("//s | //del | //strike | //*[contains(@style, 'line-through')]"):
        struck_out.clear(keep_tail=True)
    for block in tree.iter("blockquote", "table", "tbody", "tr", "td", "th"):
        block.tag = "div"  # Laid out as a table, a signature's cells would share lines with the orders.
    text: str = Inscriptis(tree, _STRICT).get_text()
    return text
