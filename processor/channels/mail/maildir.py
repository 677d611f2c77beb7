"""The local mailbox: mail is read from the Maildir `mail/in` and written to `mail/out`."""

import mailbox
import os
import re
import threading
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from processor.channels.mail.inbox import LARGEST_MESSAGE, Arrival

_DONE = "P"  # Maildir's "passed on" flag. "Seen" would lose any order that the host opened first.
_HEADERS_AT_MOST = 64 * 1024
_POLL = 0.2


def _made(folder: Path) -> Path:
    folder.parent.mkdir(0o700, exist_ok=True)
    folder.mkdir(0o700, exist_ok=True)
    for part in ("tmp", "new", "cur"):
        (folder / part).mkdir(0o700, exist_ok=True)
    return folder


def _in_arrival_order(file: Path) -> tuple[int, list[int]]:
    """File times are coarse; a Maildir name has the microsecond and a counter."""
    return file.stat().st_mtime_ns, [int(number) for number in re.findall("[0-9]+", file.name)]


class MaildirInbox:
    def __init__(self, home: Path) -> None:
        self._folder = _made(home / "mail" / "in")

    def _waiting(self) -> list[Path]:
        return [
            Path(entry.path)
            for part in ("new", "cur")
            for entry in os.scandir(self._folder / part)
            if _DONE not in entry.name.partition(":2,")[2] and not entry.name.startswith(".") and entry.is_file()
        ]

    def unread(self, since: datetime) -> Iterator[Arrival]:
        try:
            for file in sorted(self._waiting(), key=_in_arrival_order):
                status = file.stat()
                at, oversized = datetime.fromtimestamp(status.st_mtime, UTC), status.st_size > LARGEST_MESSAGE
                if at >= since:
                    with file.open("rb") as opened:
                        raw = opened.read(_HEADERS_AT_MOST if oversized else -1)
                    yield Arrival(raw, at, oversized)
                name, _, flags = file.name.partition(":2,")
                file.rename(self._folder / "cur" / f"{name}:2,{''.join(sorted(flags + _DONE))}")
        except FileNotFoundError:  # Another process moved it, so list them again.
            _made(self._folder)
            yield from self.unread(since)

    def watch(self, wake: Callable[[], None], stop: threading.Event) -> None:
        while not stop.wait(_POLL):
            if any((self._folder / "new").iterdir()):
                wake()

    def close(self) -> None:
        """Nothing is held open."""


class MaildirPost:
    def __init__(self, home: Path) -> None:
        self._outbox = mailbox.Maildir(_made(home / "mail" / "out"))

    def deliver(self, recipient: str, raw: bytes) -> None:
        self._outbox.add(raw.replace(b"\r\n", b"\n"))

    def close(self) -> None:
        """Nothing is held open."""
