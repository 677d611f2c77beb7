"""The loop's parts: poll the forums, read the mail and resolve, and send."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from processor import outbox
from processor.channels.mail import mailroom
from processor.channels.mail.inbox import Inbox
from processor.channels.mail.maildir import MaildirInbox, MaildirPost
from processor.channels.mail.outgoing import MailCourier
from processor.channels.mail.smtp import SmtpPost
from processor.errors import Busy, ChannelDown, locate
from processor.home import Home
from processor.store.tables import EMAIL, Campaign
from processor.turns import outages
from processor.turns.match import Match, Sitting
from processor.turns.publish import catch_up, publish

if TYPE_CHECKING:
    from processor.channels.forums.polling import Poller

log = logging.getLogger("ravenpost")
AFTER_A_FAULT = timedelta(minutes=5)


def next_wake(sitting: Sitting) -> datetime | None:
    """A campaign whose forum is polled needs no alarm: it is looked at after each poll."""
    return sitting.session.scalar(select(func.min(Campaign.wake_at)).where(~Campaign.polled))


class Loop:
    def __init__(self, home: Home, stop: threading.Event | None = None) -> None:
        self.home = home
        self.stop = stop or threading.Event()
        settings = home.settings
        self.inbox: Inbox = MaildirInbox(home.path) if settings.imap is None else self._imap()
        post = SmtpPost(settings.smtp, settings.address) if settings.smtp else MaildirPost(home.path)
        self.couriers: dict[str, outbox.Courier] = {EMAIL: MailCourier(settings, home.press, post)}
        self.pollers: dict[str, Poller] = {}
        self._polled_at: dict[str, datetime] = {}  # For each thread, when the last poll that read it began.
        self.moved_at = time.monotonic()  # When the reading of mail last got any further.
        for name in settings.forums:
            self._add_forum(name)

    def _imap(self) -> Inbox:
        from processor.channels.mail.imap import ImapInbox  # Slow to import, and a local mailbox does without.

        assert self.home.settings.imap
        return ImapInbox(self.home.settings.imap, self.home.database)

    def _add_forum(self, name: str) -> None:
        from processor.channels.forums import courier, polling, sites  # Likewise.

        site = self.home.settings.forums[name]
        self.couriers[name] = courier.ForumCourier(self.home, name, forum := sites.connect(name, site))
        if site.reads:
            self.pollers[name] = polling.Poller(self.home, name, forum)

    def once(self) -> None:
        """Each part is tried whichever others fail, and the first failure is then raised."""
        failures: dict[str, ChannelDown] = {}

        @contextmanager
        def going_on(part: str) -> Iterator[None]:
            try:
                yield
            except ChannelDown as error:
                failures[part] = error

        with self.home.sitting() as sitting:
            outbox.retry_now(sitting)
        for name in self.pollers:
            with going_on(name):
                self.poll(name)
        with going_on("/inbox"):
            self.read_and_resolve()
        self.inbox.close()
        for channel in [channel for channel in reversed(self.couriers) if channel not in failures]:
            with going_on(channel):  # Mail goes last, since a forum's failure is told by mail.
                self.send(channel)
        if down := [error for error in failures.values() if not isinstance(error, Busy)]:
            raise down[0]

    def poll(self, name: str) -> None:
        started = self.home.now()
        with self._noting_outages(name, f"Reading the forum {name}"):
            threads = self.pollers[name].poll()
        faults = {f"{name}/{part}": fault for part, fault in threads.items() if fault}
        with self.home.sitting() as sitting:
            for match in outages.note_parts(sitting, name, faults):
                publish(match)
        self._polled_at |= {f"{name}/{thread}": started for thread, fault in threads.items() if not fault}

    def read_and_resolve(self) -> None:
        """Only what fell due before the inbox was read is resolved, so no order that came in time is passed over."""
        started = self.home.now()
        if self.drain():
            self._resolve(started)

    def drain(self) -> bool:
        """False if it was stopped part way."""
        self.moved_at = time.monotonic()
        with self.home.sitting() as sitting:
            since = sitting.session.scalar(select(func.min(Campaign.created_at)))
        with self._noting_outages(EMAIL, "Reading mail"):
            for arrival in self.inbox.unread(since) if since else ():
                if self.stop.is_set():
                    return False
                mailroom.receive(self.home, arrival)
                self.moved_at = time.monotonic()
        return True

    def send(self, channel: str = EMAIL) -> None:
        with self._noting_outages(channel, "Sending mail" if channel == EMAIL else f"Posting to the forum {channel}"):
            outbox.flush(self.home, channel, self.couriers[channel], self.stop)

    @contextmanager
    def _noting_outages(self, channel: str, work: str) -> Iterator[None]:
        try:
            yield
        except ChannelDown as error:
            with self.home.sitting() as sitting:
                outages.begin(
                    sitting, channel, work, str(error), at_once=channel != EMAIL and not isinstance(error, Busy)
                )
            raise
        with self.home.sitting() as sitting:
            for match in () if self.stop.is_set() else outages.end(sitting, channel, work):
                publish(match)

    def make_up_for(self, lost: timedelta) -> None:
        with self.home.sitting() as sitting:
            for match in outages.after_a_lapse(sitting, lost):
                publish(match)

    def _resolve(self, read_until: datetime) -> None:
        with self.home.sitting() as sitting:
            due = sitting.session.scalars(select(Campaign.name).where(Campaign.wake_at <= read_until)).all()
        for name in due:
            self.moved_at = time.monotonic()
            try:
                with self.home.sitting() as sitting:
                    if campaign := sitting.campaign_named(name):
                        polled = self._polled_at.get(outages.thread_of(campaign), campaign.created_at)
                        catch_up(Match(sitting, campaign), min(read_until, polled) if campaign.polled else read_until)
            except OperationalError:
                raise
            except Exception as error:  # One broken campaign must not stop the others.
                log.error("%s: could not be advanced, and will be tried again: %s", name, locate(error))
                with self.home.match(name) as match:
                    match.campaign.wake_at = match.now + AFTER_A_FAULT
