"""The daemon: one thread watches the inbox, one reads and resolves, one sends, and a scheduler wakes them on time."""

import logging
import signal
import threading
import time
from collections.abc import Callable
from datetime import UTC

from apscheduler.schedulers.background import BackgroundScheduler
from sqlalchemy.exc import OperationalError

from processor import outbox
from processor.errors import UserError, locate
from processor.home import Home
from processor.loop import Loop, next_wake

log = logging.getLogger("ravenpost")
GLANCE = 2  # Seconds between looks at the database, for what the command line has done.
SWEEP = 30  # Seconds between readings that nothing prompted, for the junk folder and a silent IDLE.
LONGEST_BACKOFF = 60
LEAVE_WITHIN = 3  # Seconds. Work cut short is safe: it was either committed or will be done again.


class Daemon:
    def __init__(self, home: Home) -> None:
        for server in home.settings.servers:  # A slip in the settings is told now, not retried for ever.
            server.trust()
            if server.username:
                server.password()
        self.home = home
        self.stop = threading.Event()
        self.loop = Loop(home, self.stop)
        self.mail_or_chores = threading.Event()
        self.letters = threading.Event()
        self.scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})

    def run_until_signalled(self) -> None:
        # Not `stop.set`: a handler that takes the event's lock can deadlock with the wait that it interrupts.
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: threading.Thread(target=self.stop.set).start())
        self.run()

    def run(self) -> None:
        with self.home.sitting() as sitting:
            outbox.retry_now(sitting)
        jobs = {"reading": self._read, "sending": self._send, "watching": self._watch}
        threads = [threading.Thread(target=self._persist, args=job, daemon=True) for job in jobs.items()]
        self.scheduler.add_job(self._glance, "interval", seconds=GLANCE)
        self.scheduler.add_job(self.mail_or_chores.set, "interval", seconds=SWEEP)
        self.scheduler.start()
        log.info("started for %s", self.home.settings.address)
        self.mail_or_chores.set()
        self.letters.set()
        for thread in threads:
            thread.start()
        self.stop.wait()
        self.scheduler.shutdown(wait=False)
        self.mail_or_chores.set()
        self.letters.set()
        leave_at = time.monotonic() + LEAVE_WITHIN
        for thread in threads:
            thread.join(max(0, leave_at - time.monotonic()))
        log.info("stopped")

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
                self.mail_or_chores.set()
                self.letters.set()
            else:
                if last_fault and not self.stop.is_set():
                    log.info("%s works again", name)
                backoff, last_fault = 1, None

    def _watch(self) -> None:
        self.loop.inbox.watch(self.mail_or_chores.set, self.stop)

    def _read(self) -> None:
        self.mail_or_chores.wait()
        self.mail_or_chores.clear()
        if self.stop.is_set():
            self.loop.inbox.close()
            return
        self.loop.read_and_resolve()
        self._glance()

    def _send(self) -> None:
        self.letters.wait()
        self.letters.clear()
        if not self.stop.is_set():
            self.loop.send()

    def _glance(self) -> None:
        """The database holds the truth about what is due. The scheduler is only the alarm clock."""
        with self.home.sitting() as sitting:
            alarms = {
                "chores": (next_wake(sitting), self.mail_or_chores),
                "letters": (outbox.next_due(sitting), self.letters),
            }
        for name, (due, event) in alarms.items():
            if due and due <= sitting.now:
                event.set()
            elif due and (due - sitting.now).total_seconds() < 2 * GLANCE:
                self.scheduler.add_job(event.set, "date", run_date=due, id=name, replace_existing=True)


def _describe(error: Exception) -> str:
    if isinstance(error, OperationalError):
        return f"the database: {error.orig}"
    return str(error) if isinstance(error, UserError | OSError) else locate(error)
