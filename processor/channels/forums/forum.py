"""What a connector must do. Every method may raise `ChannelDown`, or `Undeliverable` if just that call was refused."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Protocol

from processor.reports.forum_text import Dialect

WATCHED = 20  # So many posts that have been read already are fetched again, to see whether they were edited.


class Place(NamedTuple):
    """A thread, or a room for private messages."""

    id: str
    private: bool


@dataclass(frozen=True)
class Post:
    number: int  # Higher for each later post in its place.
    author: str  # The forum's stable id.
    author_name: str
    at: datetime
    edited_at: datetime | None
    shown: str  # Its text in whatever form the listing gave it.
    source: Callable[[], str]  # Its text as typed, which may take a request.
    link: str = ""
    lazy_quotes: bool = True  # A line right under a quoted one is shown as part of the quote.


class Forum(Protocol):
    def dialect(self, place: Place) -> Dialect: ...

    def me(self) -> str:
        """The id of the account that Ravenpost uses."""

    def user(self, name: str, thread: str) -> str:
        """The id of whoever has this name now."""

    def rooms(self) -> Iterator[dict[str, str]] | None:
        """Pages of rooms, the latest first, each with a stamp that every message changes. None if it has no list."""

    def posts(self, place: Place, after: int, since: datetime) -> Iterator[Post]:
        """In order, those above `after` and the `WATCHED` before them. Any older than `since` may be left out."""

    def is_private(self, room: str, user: str, *, to_write: bool = False) -> bool:
        """Whether nobody but this user and Ravenpost can read a room and, with `to_write`, it is still open."""

    def open_room(self, user: str, name: str) -> str: ...

    def upload(self, png: bytes, thread: str) -> str | None:
        """The address of a picture that anyone may fetch; or None where it goes with the post itself."""

    def send(self, place: Place, text: str, mark: str, png: bytes | None) -> bool:
        """False if the post waits for a moderator. `mark` is unique to it."""
