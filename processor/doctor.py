"""Trying every connection, and explaining the usual failures."""

import re
import stat
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from functools import partial
from pathlib import Path

from sqlalchemy import select

from processor import addresses
from processor.channels.forums import sites
from processor.channels.forums.forum import Place
from processor.channels.mail.imap import ImapInbox
from processor.channels.mail.smtp import SmtpPost
from processor.errors import ChannelDown, Undeliverable
from processor.home import SETTINGS, Home
from processor.settings import Server
from processor.store.tables import Campaign

_ADVICE = {
    r"application-specific password|app password|5\.7\.9|InvalidSecondFactor": (
        "The provider wants an app password, not the account's own. Make one in the account's security settings."
    ),
    r"basic ?auth|5\.7\.139|SmtpClientAuthentication|LOGINDISABLED|(?:outlook|office365).*failed": (
        'The provider takes only OAuth. Set auth = "xoauth2", with a password_command that prints a token.'
    ),
    r"authenticat|login|credentials|\b535\b": (
        "Check the username and the password. Most providers want an app password, and some take only OAuth."
    ),
    r"certificate": "Check that `host` is the name on the certificate. A private authority goes in `ca_file`.",
    r"wrong version|timed out|STARTTLS|unexpectedly closed|EOF": (
        'Check `port` and `security`: "tls" goes with 993 and 465, and "starttls" with 143 and 587.'
    ),
    r"refused|not known|unreachable|name resolution": "Check `host` and `port`, and that no firewall is in the way.",
}


@dataclass(frozen=True)
class Finding:
    subject: str
    fault: str | None = None

    def __str__(self) -> str:
        return f"FAILED  {self.subject}: {self.fault}" if self.fault else f"ok      {self.subject}"


def _tried(subject: str, attempt: Callable[[], object], *, advise: bool = True) -> Finding:
    try:
        attempt()
    except (ChannelDown, Undeliverable) as error:
        fault = " ".join(str(error).split())
        advice = next((text for sign, text in _ADVICE.items() if re.search(sign, fault, re.I)), "")
        return Finding(subject, f"{fault}\n        {advice}" if advice and advise and SETTINGS not in fault else fault)
    return Finding(subject)


def examine(home: Home, wait: float) -> Iterator[Finding]:
    settings = home.settings
    yield Finding("The settings and the database")
    yield _secrets(home)
    if settings.imap and settings.smtp:
        yield from _mail(home, settings.imap, settings.smtp, wait)
    else:
        yield Finding("No mail servers are set, so mail is read from mail/in and written to mail/out")
    with home.sitting() as sitting:
        threads = sitting.session.execute(
            select(Campaign.name, Campaign.forum, Campaign.thread).where(Campaign.polled)
        ).all()
    for name, site in settings.forums.items():
        forum = sites.connect(name, site)
        yield (key := _tried(f"The key of the forum {name}", forum.me, advise=False))
        for campaign, thread in ((each.name, each.thread) for each in threads if each.forum == name and not key.fault):
            yield _tried(
                f"The thread of {campaign}",
                partial(next, forum.posts(Place(thread, False), 0, home.now()), None),
                advise=False,
            )
    for each in threads:
        if each.forum not in settings.forums:
            yield Finding(
                f"The forum of {each.name}", f"{SETTINGS} has no [forums.{each.forum}], so nothing can resolve"
            )


def _secrets(home: Home) -> Finding:
    settings = home.settings
    named = [
        *(server.password_file for server in settings.servers),
        *(site.token_file for site in settings.forums.values()),
    ]
    files = {
        home.path / SETTINGS,
        home.path / "mail",
        home.path / "backups",
        *home.path.glob("*.db*"),
        *map(Path, filter(None, named)),
    }
    loose = sorted(str(file) for file in files if file.exists() and stat.S_IMODE(file.stat().st_mode) & 0o077)
    return Finding(
        "Only the home's owner can read its secrets", f"run chmod go-rwx {' '.join(loose)}" if loose else None
    )


def _mail(home: Home, imap: Server, smtp: Server, wait: float) -> Iterator[Finding]:
    game = home.settings.address
    inbox, post = ImapInbox(imap, home.database), SmtpPost(smtp, game)
    logins = [
        _tried(f"IMAP login at {imap.host}", partial(inbox.holds, "ravenpost")),
        _tried(f"SMTP login at {smtp.host}", post.connect),
    ]
    yield from logins

    def round_trip(to: str, otherwise: str) -> None:
        mail, mark = EmailMessage(SMTP), uuid.uuid4().hex
        mail["From"], mail["To"], mail["Subject"], mail["Date"] = game, to, f"Ravenpost doctor {mark}", formatdate()
        mail["Message-ID"], mail["Auto-Submitted"] = f"<{mark}@{game.partition('@')[2]}>", "auto-generated"
        mail.set_content("A test of this mailbox. You may delete it.")
        try:
            post.deliver(to, mail.as_bytes())
        except Undeliverable as refusal:
            raise Undeliverable(f"{refusal}. {otherwise}") from None
        give_up = time.monotonic() + wait
        while not inbox.holds(mark):
            if time.monotonic() > give_up:
                raise Undeliverable(f"it has not come after {wait:.0f} seconds. {otherwise}")
            time.sleep(0.25)

    if not any(login.fault for login in logins):
        advice = "Check that `address` is the mailbox that [imap] opens, and that no filter moves its mail."
        yield (plain := _tried(f"A mail to {game} arrives", partial(round_trip, game, advice), advise=False))
        if home.settings.plus_addressing and not plain.fault:
            tagged, advice = addresses.tagged(game, "doctor"), f"Set plus_addressing = false in {SETTINGS}."
            yield _tried(
                f"A mail to the plus-address {tagged} arrives", partial(round_trip, tagged, advice), advise=False
            )
    inbox.close()
    post.close()
