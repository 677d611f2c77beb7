"""A letter as a mail: Markdown for the text part, HTML beside it, and the map inline."""

from email.charset import QP, Charset
from email.header import Header
from email.message import Message
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.mime.text import MIMEText
from email.policy import Compat32
from email.utils import format_datetime
from functools import partial
from typing import Protocol

from processor.channels.mail import keys
from processor.intake.quotes import masthead
from processor.outbox import Parcel
from processor.reports import html, maps
from processor.reports.press import Press
from processor.settings import Settings

_LONGEST_LINE = 980
_READABLE_UTF8 = Charset("utf-8")
_READABLE_UTF8.body_encoding = QP


class _AsGiven(Compat32):
    """The legacy API is much the faster. Its folding is slow and mangles an id, so `_header` does what is needed."""

    def fold_binary(self, name: str, value: str) -> bytes:
        return f"{name}: {value}\r\n".encode("ascii")


_POLICY = _AsGiven(linesep="\r\n")


def _header(name: str, text: str) -> str:
    is_plain = text.isascii() and text.isprintable() and len(text) <= _LONGEST_LINE
    return text if is_plain else Header(text, "utf-8", header_name=name).encode(linesep="\r\n")


class Post(Protocol):
    def deliver(self, recipient: str, raw: bytes) -> None:
        """Raises `Undeliverable` or `ChannelDown`."""

    def close(self) -> None: ...


class MailCourier:
    def __init__(self, settings: Settings, press: Press, post: Post) -> None:
        self._settings = settings
        self._press = press
        self._post = post

    def send(self, parcel: Parcel) -> None:
        self._post.deliver(parcel.address, self.compose(parcel).as_bytes(policy=_POLICY))

    def close(self) -> None:
        self._post.close()

    def compose(self, parcel: Parcel) -> Message:
        settings = self._settings
        heading, map_id = masthead(parcel.title), f"map@{settings.address.partition('@')[2]}"
        link = partial(keys.mailto, settings, parcel.key, parcel.subject.removeprefix("Re: "))
        page = html.page(self._press, heading, html.body(parcel.markdown, f"cid:{map_id}", link))
        rich: Message = MIMEText(page, "html", "utf-8")
        if parcel.picture:
            picture = MIMEImage(maps.png(self._press, parcel.map, parcel.picture), "png")
            picture["Content-ID"], picture["Content-Disposition"] = f"<{map_id}>", f'inline; filename="{html.MAP}"'
            rich = MIMEMultipart("related", boundary="=_related", _subparts=[rich, picture], type="text/html")
        plain = MIMENonMultipart("text", "plain")
        plain.set_payload(f"{heading}\n\n{parcel.markdown}", _READABLE_UTF8)

        # Neither base64 nor quoted-printable can give "=_", so no text can close these boundaries.
        mail = MIMEMultipart("alternative", boundary="=_alternative", _subparts=[plain, rich])
        for name, value in {
            "From": f"Ravenpost <{settings.address}>",
            "To": parcel.address,
            "Reply-To": f"Ravenpost <{keys.reply_address(settings, parcel.key)}>",
            # A mail program would decode anything in a subject that looks like an encoded word.
            "Subject": " ".join(parcel.subject.replace("=?", "= ?").split()),
            "Date": format_datetime(parcel.written_at),
            "Message-ID": keys.message_id(settings, parcel.key),
            "In-Reply-To": parcel.answers,
            "References": parcel.answers,
            "Auto-Submitted": "auto-replied" if parcel.is_answer else "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply",
        }.items():
            if value:
                mail[name] = _header(name, value)
        return mail
