"""Where a letter's key travels in a mail: the plus-address, the Message-ID, and the KEY line of a mailto link."""

import re
from urllib.parse import quote

from processor import addresses
from processor.reports.letters import KEY_LENGTH
from processor.settings import Settings

_KEY = f"[a-z2-7]{{{KEY_LENGTH}}}"
_IN_ADDRESS = re.compile(rf"\+({_KEY})@", re.I)
_IN_ID = re.compile(rf"<rp\.({_KEY})@", re.I)
_ON_A_LINE = re.compile(rf"^[ \t]*KEY[:\s]\s?({_KEY})[ \t]*$", re.I | re.M)
_ANYWHERE = re.compile(rf"(?:\+|%2B|rp\.|KEY%20){_KEY}", re.I)
_WORD = re.compile(r"\s?<[^\s<>]+>|[^\s<]+")
MOST_KEYS = 20


def reply_address(settings: Settings, key: str) -> str:
    return addresses.tagged(settings.address, key) if settings.plus_addressing else settings.address


def message_id(settings: Settings, key: str) -> str:
    return f"<rp.{key}@{settings.address.partition('@')[2]}>"


def mailto(settings: Settings, key: str, subject: str, order: str) -> str:
    body = quote(f"KEY {key}\r\n{order}\r\n")
    return f"mailto:{quote(reply_address(settings, key), safe='@+')}?subject={quote(f'Re: {subject}')}&body={body}"


def found_in(recipients: str, text: str, in_reply_to: str) -> list[str]:
    """The likeliest first."""
    keys = [*_IN_ADDRESS.findall(recipients), *_ON_A_LINE.findall(text), *_IN_ID.findall(in_reply_to)]
    return list(dict.fromkeys(key.lower() for key in keys))[:MOST_KEYS]


def scrubbed(text: str) -> str:
    """Without KEY lines, or the link that comes along with a pasted order line, so that no key is ever relayed."""
    return _WORD.sub(lambda word: "" if _ANYWHERE.search(word[0]) else word[0], _ON_A_LINE.sub("", text))
