"""A letter as a mail: Markdown for the text part, HTML beside it, and the map inline."""

import email.policy
from email.message import EmailMessage
from email.utils import format_datetime
from functools import partial
from typing import Protocol

from processor.channels.mail import keys
from processor.intake.quotes import masthead
from processor.outbox import Parcel
from processor.reports import html, maps
from processor.reports.press import Press
from processor.settings import Settings

# Seven-bit, which every server takes; and ids are left unfolded, since folding a long one mangles it.
_POLICY = email.policy.SMTP.clone(cte_type="7bit", refold_source="none")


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
        self._post.deliver(parcel.address, self.compose(parcel).as_bytes())

    def close(self) -> None:
        self._post.close()

    def compose(self, parcel: Parcel) -> EmailMessage:
        settings, mail = self._settings, EmailMessage(_POLICY)
        # A mail program would decode anything in a subject that looks like an encoded word.
        mail["Subject"] = " ".join(parcel.subject.replace("=?", "= ?").split())
        for name, value in {
            "From": f"Ravenpost <{settings.address}>",
            "To": parcel.address,
            "Reply-To": f"Ravenpost <{keys.reply_address(settings, parcel.key)}>",
            "Date": format_datetime(parcel.written_at),
            "Message-ID": keys.message_id(settings, parcel.key),
            "In-Reply-To": parcel.answers,
            "References": parcel.answers,
            "Auto-Submitted": "auto-replied" if parcel.is_answer else "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply",
        }.items():
            if value:
                mail.set_raw(name, value)

        heading, map_id = masthead(parcel.title), f"map@{settings.address.partition('@')[2]}"
        link = partial(keys.mailto, settings, parcel.key, parcel.subject.removeprefix("Re: "))
        page = html.page(self._press, heading, html.body(parcel.markdown, f"cid:{map_id}", link))
        mail.set_content(f"{heading}\n\n{parcel.markdown}", cte="quoted-printable")
        mail.add_alternative(page, subtype="html", cte="base64")
        if parcel.map and parcel.picture:
            png = maps.png(self._press, parcel.map, parcel.picture)
            rich = list(mail.iter_parts())[-1]
            rich.add_related(png, "image", "png", cid=f"<{map_id}>", filename=html.MAP, disposition="inline")
        return mail
