"""A mail's headers. The legacy parser is used, since the modern one raises on headers that people really send."""

import hashlib
import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.parser import BytesHeaderParser
from email.utils import getaddresses, parsedate_to_datetime
from functools import cached_property

from processor import addresses, files
from processor.channels.mail.inbox import Arrival

_LONGEST_HEADER = 4096
_LONGEST_HEAD = 256 * 1024
_END_OF_HEAD = re.compile(rb"\r?\n\r?\n")
_REPLY = re.compile(r"(?:re|aw|sv|vs|antw|odp|res|r|fwd?|wg|tr|rv|enc|回复|答复) ?[:：]", re.I)


class Mail:
    def __init__(self, arrival: Arrival, now: datetime) -> None:
        self.raw = arrival.raw
        self.oversized = arrival.oversized
        self.arrived_at = min(arrival.at, now)
        end = _END_OF_HEAD.search(self.raw, 0, _LONGEST_HEAD)
        self._body_at = end.end() if end else min(len(self.raw), _LONGEST_HEAD)
        self.head = BytesHeaderParser().parsebytes(self.raw[: self._body_at])

    def header(self, *names: str) -> str:
        """Every value of these headers, on one line."""
        values = (str(value)[:_LONGEST_HEADER] for name in names for value in self.head.get_all(name, ()))
        return " ".join(", ".join(values).split())

    def _addresses(self, *names: str) -> list[str]:
        listed = self.header(*names)[:_LONGEST_HEADER]
        # A display name may hold an unquoted comma or an address, so trust the angle brackets where there are any.
        bare = re.sub(r'(?:"[^"]*"|[^,<>"])*<([^<>]*)>', r"\1", listed) if listed.count("(") < 100 else ""
        return [address for _, found in getaddresses([bare]) if "@" in (address := addresses.tidy(found))]

    @cached_property
    def sender(self) -> str | None:
        found = self._addresses("From")
        return found[0] if len(found) == 1 and addresses.is_address(found[0]) else None

    @cached_property
    def recipients(self) -> list[str]:
        return self._addresses("To", "Cc", "Bcc")

    @cached_property
    def id(self) -> str | None:
        found = re.search(r"<[!-;=?-~]{1,900}>", self.header("Message-ID"))
        return found[0] if found else None

    @cached_property
    def subject(self) -> str:
        value = self.head.get("Subject", "")
        try:
            pieces = decode_header(value if isinstance(value, Header) else value[:_LONGEST_HEADER])
        except HeaderParseError:
            return ""
        text = (
            piece if isinstance(piece, str) else files.decode(piece, *filter(None, [charset]))
            for piece, charset in pieces
        )
        return " ".join("".join(text).split())[:_LONGEST_HEADER]

    @property
    def is_reply(self) -> bool:
        return bool(self.header("In-Reply-To", "References") or _REPLY.match(self.subject))

    @property
    def written_at(self) -> datetime:
        """A Date after the arrival is a wrong clock, and must not outrank every later mail."""
        arrived = self.arrived_at.replace(microsecond=0)
        try:
            date = parsedate_to_datetime(self.header("Date"))
            return min(date if date.tzinfo else date.replace(tzinfo=UTC), arrived)
        except (ValueError, OverflowError):
            return arrived

    @property
    def failed_dmarc(self) -> bool:
        return re.search(r"\bdmarc ?= ?fail\b", self.header("Authentication-Results"), re.I) is not None

    @cached_property
    def fingerprint(self) -> str:
        """The same for every delivery of one mail, whatever headers the servers added on the way."""
        head = self.header("Message-ID", "From", "To", "Date", "Subject").encode(errors="replace")
        return hashlib.sha256(head + self.raw[self._body_at :].replace(b"\r\n", b"\n").rstrip()).hexdigest()
