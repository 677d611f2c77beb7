"""The daemon: a thread to watch the inbox, one to read and resolve, one to send, and one for each forum."""

import logging
import math
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, timedelta
from functools import partial

from apscheduler.schedulers.background import BackgroundScheduler
from sqlalchemy.exc import OperationalError

from processor import outbox, schedule
from processor.errors import Busy, UserError, locate
from processor.home import Home
from processor.loop import Loop, next_wake
from processor.store.tables import EMAIL
from processor.turns import outages

log = logging.getLogger("ravenpost")
GLANCE = 2  # Seconds between looks at the database, for what the command line has done.
SWEEP = 30  # Seconds between readings that nothing prompted, for the junk folder and a silent IDLE.
LONGEST_BACKOFF = 60
STUCK_AFTER = 600  # Seconds in which the reading has not moved.
LEAVE_WITHIN = 3  # Seconds. Work cut short is safe: it was either committed or will be done again.


def tell_systemd(news: str) -> None:
    if path := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(news.encode(), f"\0{path[1:]}" if path.startswith("@") else path)


class Daemon:
    def __init__(self, home: Home) -> None:
        for server in home.settings.servers:  # A slip in the settings is told now, not retried for ever.
            server.trust()
            if server.username:
                server.password()
        for site in home.settings.forums.values():
            site.token()
        self.home = home
        self.stop = threading.Event()
        self._offset = home.now() - timedelta(seconds=time.monotonic())
        self.loop = Loop(home, self.stop)
        self.mail_or_chores = threading.Event()
        self.letters = {channel: threading.Event() for channel in self.loop.couriers}
        self._next_poll: dict[str, float] = dict.fromkeys(self.loop.pollers, 0)
        self.scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})

    def run_until_signalled(self) -> None:
        # Not `stop.set`: a handler that takes the event's lock can deadlock with the wait that it interrupts.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: threading.Thread(target=self.stop.set).start())
        self.run()

    def run(self) -> None:
        with self.home.sitting() as sitting:
            outbox.retry_now(sitting)
        jobs: dict[str, Callable[[], None]] = {"reading": self._read, "sending": self._send, "watching": self._watch}
        jobs |= {f"the forum {name}": partial(self._visit, name) for name in self.home.settings.forums}
        threads = [threading.Thread(target=self._persist, args=job, daemon=True) for job in jobs.items()]
        self.scheduler.add_job(self._glance, "interval", seconds=GLANCE)
        self.scheduler.add_job(self.mail_or_chores.set, "interval", seconds=SWEEP)
        self.scheduler.add_job(self._show_signs_of_life, "interval", seconds=_between_signs_of_life())
        self.scheduler.start()
        log.info("started for %s", self.home.settings.address)
        self._wake_all()
        for thread in threads:
            thread.start()
        tell_systemd("READY=1")
        self.stop.wait()
        tell_systemd("STOPPING=1")
        self.scheduler.shutdown(wait=False)
        self._wake_all()
        leave_at = time.monotonic() + LEAVE_WITHIN
        for thread in threads:
            thread.join(max(0, leave_at - time.monotonic()))
        log.info("stopped")

    def _wake_all(self) -> None:
        for event in (self.mail_or_chores, *self.letters.values()):
            event.set()

    def _persist(self, name: str, job: Callable[[], None]) -> None:
        """Repeats a job until the daemon stops, backing off while it fails. A fault is logged once, not at each try."""
        backoff, last_fault = 1, None
        while not self.stop.is_set():
            began = time.monotonic()
            try:
                job()
            except Exception as error:
                if time.monotonic() - began > LONGEST_BACKOFF:
                    backoff, last_fault = 1, None
                if (fault := _describe(error)) != last_fault:
                    log.warning("%s failed, and will be tried again: %s", name, fault)
                self.stop.wait(backoff)
                backoff, last_fault = min(2 * backoff, LONGEST_BACKOFF), fault
                self._wake_all()
            else:
                if last_fault and not self.stop.is_set():
                    log.info("%s works again", name)
                backoff, last_fault = 1, None

    def _show_signs_of_life(self) -> None:
        """A daemon that is stuck gives none, and systemd starts it again. A server that is down is not being stuck."""
        with self.home.sitting():
            if time.monotonic() - self.loop.moved_at < STUCK_AFTER:
                tell_systemd("WATCHDOG=1")

    def _notice_a_lapse(self) -> None:
        """The steady clock stands still while the machine sleeps, and is not moved when the time is set."""
        offset = self.home.now() - timedelta(seconds=time.monotonic())
        if (lost := offset - self._offset) >= outages.WORTH_MAKING_UP:
            log.warning("the clock has jumped forward by %s", lost)
            self.loop.make_up_for(lost)
        self._offset = offset

    def _watch(self) -> None:
        self.loop.inbox.watch(self.mail_or_chores.set, self.stop)

    def _read(self) -> None:
        self.mail_or_chores.wait()
        self.mail_or_chores.clear()
        if self.stop.is_set():
            self.loop.inbox.close()
            return
        self._notice_a_lapse()
        self.loop.read_and_resolve()
        self._glance()

    def _send(self) -> None:
        self.letters[EMAIL].wait()
        self.letters[EMAIL].clear()
        if not self.stop.is_set():
            self.loop.send()

    def _visit(self, name: str) -> None:
        """Polls when that is due, and then posts."""
        self.letters[name].wait(max(0, self._next_poll[name] - time.monotonic()) if name in self._next_poll else None)
        self.letters[name].clear()
        try:
            if not self.stop.is_set() and time.monotonic() >= self._next_poll.get(name, math.inf):
                self.loop.poll(name)
                self._next_poll[name] = (
                    time.monotonic() + schedule.length(self.home.settings.forums[name].poll).total_seconds()
                )
                self.mail_or_chores.set()
            self.loop.send(name)
        except Busy as busy:
            self.stop.wait(busy.seconds)

    def _glance(self) -> None:
        """The database holds the truth about what is due. The scheduler is only the alarm clock."""
        with self.home.sitting() as sitting:
            alarms = {
                "chores": (next_wake(sitting), self.mail_or_chores),
                **{f"to {name}": (outbox.next_due(sitting, name), event) for name, event in self.letters.items()},
            }
        for name, (due, event) in alarms.items():
            if due and due <= sitting.now:
                event.set()
            elif due and (due - sitting.now).total_seconds() < 2 * GLANCE:
                self.scheduler.add_job(event.set, "date", run_date=due, id=name, replace_existing=True)


def _between_signs_of_life() -> float:
    asked = os.environ.get("WATCHDOG_USEC", "")
    return int(asked) / 3e6 if asked.isdecimal() and int(asked) else SWEEP


def _describe(error: Exception) -> str:
    if isinstance(error, OperationalError):
        return f"the database: {error.orig}"
    return str(error) if isinstance(error, UserError | OSError) else locate(error)
