"""The mail loop's two halves: read and resolve; and send."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.exc import OperationalError

from processor import outbox
from processor.channels.mail import mailroom
from processor.channels.mail.inbox import Inbox
from processor.channels.mail.maildir import MaildirInbox, MaildirPost
from processor.channels.mail.outgoing import MailCourier
from processor.channels.mail.smtp import SmtpPost
from processor.errors import ChannelDown, locate
from processor.home import Home
from processor.store.tables import Campaign, Outage
from processor.turns.match import Match, Sitting
from processor.turns.publish import catch_up

log = logging.getLogger("ravenpost")
AFTER_A_FAULT = timedelta(minutes=5)


def next_wake(sitting: Sitting) -> datetime | None:
    return sitting.session.scalar(select(func.min(Campaign.wake_at)))


class Loop:
    def __init__(self, home: Home, stop: threading.Event | None = None) -> None:
        self.home = home
        self.stop = stop or threading.Event()
        settings = home.settings
        self.inbox: Inbox = MaildirInbox(home.path) if settings.imap is None else self._imap()
        post = SmtpPost(settings.smtp, settings.address) if settings.smtp else MaildirPost(home.path)
        self.courier = MailCourier(settings, home.press, post)

    def _imap(self) -> Inbox:
        from processor.channels.mail.imap import ImapInbox  # Slow to import, and a local mailbox does without.

        assert self.home.settings.imap
        return ImapInbox(self.home.settings.imap, self.home.database)

    def once(self) -> None:
        """What is queued is sent even if the inbox cannot be read."""
        with self.home.sitting() as sitting:
            outbox.retry_now(sitting)
        try:
            self.read_and_resolve()
        except ChannelDown:
            self.send()
            raise
        finally:
            self.inbox.close()
        self.send()

    def read_and_resolve(self) -> None:
        """Only what fell due before the inbox was read is resolved, so no order that came in time is passed over."""
        started = self.home.now()
        if self.drain():
            self._resolve(started)

    def drain(self) -> bool:
        """False if it was stopped part way."""
        with self.home.sitting() as sitting:
            since = sitting.session.scalar(select(func.min(Campaign.created_at)))
        with self._noting_outages("Reading mail"):
            for arrival in self.inbox.unread(since) if since else ():
                if self.stop.is_set():
                    return False
                mailroom.receive(self.home, arrival)
        return True

    def send(self) -> None:
        with self._noting_outages("Sending mail"):
            outbox.flush(self.home, self.courier, self.stop)

    @contextmanager
    def _noting_outages(self, work: str) -> Iterator[None]:
        """For `status`, which runs in another process."""
        try:
            yield
        except ChannelDown as error:
            with self.home.sitting() as sitting:
                known = sitting.session.get(Outage, work)
                sitting.session.merge(Outage(work=work, since=known.since if known else sitting.now, fault=str(error)))
            raise
        with self.home.sitting() as sitting:
            sitting.session.execute(delete(Outage).where(Outage.work == work))

    def _resolve(self, until: datetime) -> None:
        with self.home.sitting() as sitting:
            due = sitting.session.scalars(select(Campaign.name).where(Campaign.wake_at <= until)).all()
        for name in due:
            try:
                with self.home.sitting() as sitting:
                    if campaign := sitting.campaign_named(name):
                        catch_up(Match(sitting, campaign), until)
            except OperationalError:
                raise
            except Exception as error:  # One broken campaign must not stop the others.
                log.error("%s: could not be advanced, and will be tried again: %s", name, locate(error))
                with self.home.match(name) as match:
                    match.campaign.wake_at = match.now + AFTER_A_FAULT
