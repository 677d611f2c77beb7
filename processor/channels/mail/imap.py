"""Reading the inbox and the junk folder over IMAP. Nothing there is ever changed."""

import imaplib
import re
import select
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from heapq import merge
from itertools import groupby
from typing import Any

from imapclient import IMAPClient
from imapclient.imapclient import JUNK

from processor.channels.mail.inbox import LARGEST_MESSAGE, Arrival
from processor.errors import ChannelDown
from processor.settings import TIMEOUT, Server
from processor.store.database import Database
from processor.store.tables import Cursor

INBOX = "INBOX"
RENEW_IDLE = 240.0
POLL_WITHOUT_IDLE = 5.0
_BREATH = 0.02  # Keeps a server that talks all the time from spinning us.
_BATCH = 100
_SMALL = 64 * 1024  # Larger messages are fetched one at a time, to bound memory.


@dataclass(frozen=True)
class _Listed:
    at: datetime
    folder: str
    validity: int
    uid: int
    size: int


class ImapInbox:
    def __init__(self, server: Server, database: Database) -> None:
        self._server = server
        self._database = database
        self._client: IMAPClient | None = None
        self._selected: tuple[str, int] | None = None

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
            said = re.sub(r"^b(['\"])(.*)\1$", r"\2", str(error))  # imaplib gives a refusal as the repr of its bytes.
            raise ChannelDown(f"IMAP server {self._server.host}: {said or type(error).__name__}") from None

    def _connect(self) -> IMAPClient:
        server = self._server
        tls = server.security == "tls"
        client = IMAPClient(
            server.host, server.port, ssl=tls, ssl_context=server.trust() if tls else None, timeout=TIMEOUT
        )
        try:
            client.normalise_times = False
            if server.security == "starttls":
                client.starttls(server.trust())
            if server.username:
                log_in = client.oauth2_login if server.auth == "xoauth2" else client.login
                log_in(server.username, server.password())
        except BaseException:
            _hang_up(client)
            raise
        return client

    def _open(self) -> IMAPClient:
        """The connection from last time, unless the server has dropped it since."""
        if self._client:
            try:
                self._client.noop()
            except (OSError, imaplib.IMAP4.error):
                self.close()
        if not self._client:
            self._client = self._connect()
        return self._client

    def close(self) -> None:
        if self._client:
            _hang_up(self._client)
        self._client = self._selected = None

    def unread(self, since: datetime) -> Iterator[Arrival]:
        since = since.replace(microsecond=0)  # The server's times are whole seconds.
        with self._errors_named():
            client = self._open()
            # Looked for each time: some servers make the junk folder only when the first junk arrives.
            folders = [*filter(None, [client.find_special_folder(JUNK)]), INBOX]
            # Each folder keeps the order of its UIDs, which is what lets one number stand for all that has been read.
            listed = list(merge(*(self._list(client, folder, since) for folder in folders), key=lambda each: each.at))
        for batch in _batches(listed):
            with self._errors_named():
                bodies = self._fetch(client, [each for each in batch if each.at >= since])
            for each in batch:
                if each.uid in bodies:
                    yield Arrival(bodies[each.uid], each.at, each.size > LARGEST_MESSAGE)
            last = batch[-1]
            with self._database.transaction() as session:
                session.merge(Cursor(folder=self._cursor_name(last.folder), validity=last.validity, uid=last.uid))

    def holds(self, subject: str) -> bool:
        """Whether a mail with this in its subject has come."""
        with self._errors_named():
            client = self._open()
            folders = [INBOX, *filter(None, [client.find_special_folder(JUNK)])]
            return any(self._select(client, folder) and client.search(["SUBJECT", subject]) for folder in folders)

    def _cursor_name(self, folder: str) -> str:
        return f"{self._server.username}@{self._server.host}/{folder}"

    def _select(self, client: IMAPClient, folder: str) -> int:
        validity = int(client.select_folder(folder, readonly=True)[b"UIDVALIDITY"])
        self._selected = folder, validity
        return validity

    def _list(self, client: IMAPClient, folder: str, since: datetime) -> list[_Listed]:
        validity = self._select(client, folder)
        with self._database.transaction() as session:
            cursor = session.get(Cursor, self._cursor_name(folder))
        last = cursor.uid if cursor and cursor.validity == validity else 0
        criteria = ["UID", f"{last + 1}:*"] if last else ["SINCE", (since - timedelta(days=2)).date()]
        uids = sorted(uid for uid in client.search(criteria) if uid > last)  # "n:*" always matches the newest.
        about: dict[int, dict[bytes, Any]] = {}
        for start in range(0, len(uids), 5 * _BATCH):
            about |= client.fetch(uids[start : start + 5 * _BATCH], ["INTERNALDATE", "RFC822.SIZE"])
        return [
            _Listed(about[uid][b"INTERNALDATE"].astimezone(UTC), folder, validity, uid, about[uid][b"RFC822.SIZE"])
            for uid in uids
            if uid in about
        ]

    def _fetch(self, client: IMAPClient, batch: list[_Listed]) -> dict[int, bytes]:
        if not batch:
            return {}
        first = batch[0]
        if self._selected != (first.folder, first.validity) and self._select(client, first.folder) != first.validity:
            raise imaplib.IMAP4.error(f"the folder {first.folder} was recreated while it was being read")
        section = "HEADER" if first.size > LARGEST_MESSAGE else ""
        fetched = client.fetch([each.uid for each in batch], [f"BODY.PEEK[{section}]"])
        return {uid: parts.get(f"BODY[{section}]".encode()) or b"" for uid, parts in fetched.items()}

    def watch(self, wake: Callable[[], None], stop: threading.Event) -> None:
        """On a connection of its own that stays in IDLE, so that mail which lands during a sweep still wakes us."""
        with self._errors_named():
            client = self._connect()
            try:
                client.select_folder(INBOX, readonly=True)
                while not stop.is_set():
                    if client.has_capability("IDLE"):
                        _idle(client, wake, stop)
                    else:
                        wake()
                        stop.wait(POLL_WITHOUT_IDLE)
            finally:
                _hang_up(client)


def _idle(client: IMAPClient, wake: Callable[[], None], stop: threading.Event) -> None:
    """One IDLE, until the server says anything at all. `idle_done` then reads it, or raises if the line is dead.

    `idle_check` is not used: it reads without blocking, and loses half of any response that arrives in two pieces.
    """
    client.idle()
    wake()  # For whatever ended the last IDLE, or landed since.
    renew_at = time.monotonic() + RENEW_IDLE
    while not stop.wait(_BREATH) and time.monotonic() < renew_at:
        if select.select([client.socket()], [], [], 1)[0]:
            break
    client.idle_done()


def _hang_up(client: IMAPClient) -> None:
    with suppress(OSError, imaplib.IMAP4.error):
        client.shutdown()


def _batches(listed: list[_Listed]) -> Iterator[list[_Listed]]:
    for _, run in groupby(listed, lambda each: (each.folder, each.size > _SMALL and each.uid)):
        messages = list(run)
        yield from (messages[start : start + _BATCH] for start in range(0, len(messages), _BATCH))
