"""NodeBB: a topic for the thread, and chat rooms for private messages."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache, partial
from itertools import count
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from msgspec import Struct

from processor.channels.forums.api import Api
from processor.channels.forums.forum import WATCHED, Place, Post
from processor.reports.forum_text import Dialect
from processor.settings import ForumSite

T = TypeVar("T")
Id = int | str  # They come as either.
ROOMS_A_PAGE, MESSAGES_A_PAGE = 20, 50


class _Answer(Struct, Generic[T]):
    response: T


class _User(Struct):
    uid: Id = 0
    username: str = ""


class _Room(Struct):
    roomId: Id
    messageCount: int = 0
    teaser: dict[str, Any] | None = None


class _Listing(Struct):
    rooms: list[_Room] = []
    users: list[_User] = []


class _Entry(Struct):
    """A post, or a chat message."""

    timestamp: int
    pid: Id = 0
    mid: Id = 0
    uid: Id = 0
    fromuid: Id = 0
    user: _User | None = None
    fromUser: _User | None = None
    content: str = ""
    edited: int | None = None
    deleted: int | bool = 0
    system: int | bool = 0

    @property
    def number(self) -> int:
        """0 for a post from another server, whose id is an address."""
        id = str(self.pid or self.mid)
        return int(id) if id.isdecimal() else 0


class _Pagination(Struct):
    pageCount: int = 1


class _Page(Struct):
    posts: list[_Entry] = []
    messages: list[_Entry] = []
    pagination: _Pagination | None = None


def _time(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


class NodeBB:
    def __init__(self, name: str, site: ForumSite) -> None:
        self._url = site.url
        self._api = Api(name, site, lambda: {"Authorization": f"Bearer {site.token()}"})
        # A bad key still reads public topics, as a guest. This is the call that it fails.
        self.me = cache(lambda: str(self._api.get("/api/self", _User).uid))

    def dialect(self, place: Place) -> Dialect:
        return Dialect(1000, tables=False) if place.private else Dialect(32_767)

    def user(self, name: str, thread: str) -> str:
        return str(self._api.get(f"/api/user/username/{quote(name, safe='')}", _User).uid)

    def rooms(self) -> Iterator[dict[str, str]]:
        for start in count(0, ROOMS_A_PAGE):
            rooms = self._api.get("/api/v3/chats", _Answer[_Listing], start=start).response.rooms
            yield {str(room.roomId): f"{room.messageCount} {(room.teaser or {}).get('timestamp')}" for room in rooms}
            if len(rooms) < ROOMS_A_PAGE:
                return

    def posts(self, place: Place, after: int, since: datetime) -> Iterator[Post]:
        entries: dict[int, _Entry] = {}
        for page in self._chat_pages(place.id) if place.private else self._topic_pages(place.id):
            entries |= {entry.number: entry for entry in page if entry.number}
            if sum(number <= after or _time(entry.timestamp) < since for number, entry in entries.items()) >= WATCHED:
                break
        for number, entry in sorted(entries.items()):
            path = f"/api/v3/chats/{place.id}/messages/{number}/raw" if place.private else f"/api/v3/posts/{number}/raw"
            if not (entry.deleted or entry.system):
                yield Post(
                    number,
                    str(entry.uid or entry.fromuid),
                    (entry.user or entry.fromUser or _User()).username,
                    _time(entry.timestamp),
                    _time(entry.edited) if entry.edited else None,
                    entry.content,
                    partial(self._source, path),
                    f"{self._url}/post/{number}" * (not place.private),
                )

    def _source(self, path: str) -> str:
        return str(self._api.get(path, _Answer[dict[str, Any]]).response.get("content") or "")

    def _chat_pages(self, room: str) -> Iterator[list[_Entry]]:
        for start in count(0, MESSAGES_A_PAGE):
            yield (
                page := self._api.get(f"/api/v3/chats/{room}/messages", _Answer[_Page], start=start).response.messages
            )
            if len(page) < MESSAGES_A_PAGE:
                return

    def _topic_pages(self, topic: str) -> Iterator[list[_Entry]]:
        """The last first. Only a page says how many there are."""
        fetch = partial(self._api.get, f"/api/topic/{topic}", _Page, sort="oldest_to_newest")
        first = fetch(page=1)
        for number in range(first.pagination.pageCount if first.pagination else 1, 1, -1):
            yield fetch(page=number).posts
        yield first.posts

    def is_private(self, room: str, user: str, *, to_write: bool = False) -> bool:
        users = self._api.get(f"/api/v3/chats/{room}/users", _Answer[_Listing]).response.users
        return {str(each.uid) for each in users} == {self.me(), user}

    def open_room(self, user: str, name: str) -> str:
        return str(self._api.call("POST", "/api/v3/chats", _Answer[_Room], json={"uids": [int(user)]}).response.roomId)

    def upload(self, png: bytes, thread: str) -> str:
        """As a thumbnail of the topic, since the route for pictures in posts takes no key."""
        files = {"files[]": ("map.png", png, "image/png")}
        shape = _Answer[dict[str, list[dict[str, Any]]]]
        return str(
            self._api.call("POST", f"/api/v3/topics/{thread}/thumbs", shape, files=files).response["images"][0]["url"]
        )

    def send(self, place: Place, text: str, mark: str, png: bytes | None) -> bool:
        path, field = (
            (f"/api/v3/chats/{place.id}", "message") if place.private else (f"/api/v3/topics/{place.id}", "content")
        )
        return not self._api.call("POST", path, _Answer[dict[str, Any]], json={field: text}).response.get("queued")
