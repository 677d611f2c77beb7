"""What the mail loop needs of a mailbox."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

LARGEST_MESSAGE = 40 * 1024 * 1024


@dataclass(frozen=True)
class Arrival:
    raw: bytes  # Only the headers, if it is oversized.
    at: datetime
    oversized: bool = False


class Inbox(Protocol):
    def unread(self, since: datetime) -> Iterator[Arrival]:
        """In arrival order. A message is marked as read only when the next is asked for, so commit before asking.

        Raises `ChannelDown`.
        """

    def watch(self, wake: Callable[[], None], stop: threading.Event) -> None:
        """Calls `wake` whenever mail may have come, until `stop` is set. Raises `ChannelDown`."""

    def close(self) -> None: ...
