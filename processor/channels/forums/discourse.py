"""Discourse: a topic for the thread, and a private topic with each person."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from itertools import count
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from processor.channels.forums.api import Api
from processor.channels.forums.forum import WATCHED, Place, Post
from processor.errors import Undeliverable
from processor.reports.forum_text import Dialect
from processor.settings import ForumSite

POSTS_A_PAGE = 20
REGULAR = 1  # The other types of post are whispers and notes such as "closed this topic".


class _User(Struct):
    id: int


class _Profile(Struct):
    user: _User


class _Listed(Struct):
    id: int
    highest_post_number: int


class _TopicList(Struct):
    topics: list[_Listed] = []
    per_page: int = 30


class _Inbox(Struct):
    topic_list: _TopicList


class _Post(Struct):
    id: int
    post_number: int
    created_at: datetime
    updated_at: datetime
    user_id: int | None = None
    username: str | None = None
    raw: str | None = None
    cooked: str = ""
    version: int = 1
    post_type: int = REGULAR
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str | None = None


class _Stream(Struct):
    posts: list[_Post]


class _Details(Struct):
    allowed_users: list[_User] = []
    allowed_groups: list[Any] = []


class _Topic(Struct):
    post_stream: _Stream | None = None
    archetype: str = ""
    closed: bool = False
    archived: bool = False
    details: _Details | None = None


class _Created(Struct):
    id: int | None = None  # None when it went to the approval queue.
    topic_id: int | None = None


class _Upload(Struct):
    url: str
    short_url: str | None = None


class Discourse:
    def __init__(self, name: str, site: ForumSite) -> None:
        self._url, self._username = site.url, site.username or ""
        self._api = Api(name, site, lambda: {"Api-Key": site.token(), "Api-Username": self._username})
        self.me = cache(partial(self.user, self._username, ""))

    def dialect(self, place: Place) -> Dialect:
        return Dialect(32_000)

    def user(self, name: str, thread: str) -> str:
        return str(self._api.get(f"/u/{quote(name, safe='')}.json", _Profile).user.id)

    def rooms(self) -> Iterator[dict[str, str]]:
        for page in count():
            listed = self._api.get(
                f"/topics/private-messages/{quote(self._username)}.json", _Inbox, page=page
            ).topic_list
            yield {str(topic.id): str(topic.highest_post_number) for topic in listed.topics}
            if len(listed.topics) < listed.per_page:
                return

    def posts(self, place: Place, after: int, since: datetime) -> Iterator[Post]:
        above = max(0, after - WATCHED + 1)  # One short of a page, so that a full page means that there is more.
        while True:
            # Asked for those above 0, it would take the nearest number that exists, and leave out the first post.
            start: dict[str, Any] = {"post_number": above, "asc": "true"} if above else {}
            stream = self._api.get(f"/t/{place.id}/posts.json", _Topic, include_raw="true", **start).post_stream
            page = stream.posts if stream else []
            for each in page:
                if each.post_type == REGULAR and not (each.hidden or each.user_deleted or each.deleted_at):
                    yield self._post(place, each)
            if len(page) < POSTS_A_PAGE:
                return
            above = page[-1].post_number

    def _post(self, place: Place, post: _Post) -> Post:
        # An edit in the first few minutes raises no `version`, and a new post's two times differ by a moment.
        edited = post.version > 1 or (post.updated_at - post.created_at).total_seconds() >= 1
        return Post(
            post.post_number,
            str(post.user_id),
            post.username or "",
            post.created_at,
            post.updated_at if edited else None,
            post.raw or post.cooked,
            lambda: (post if post.raw is not None else self._api.get(f"/posts/{post.id}.json", _Post)).raw or "",
            f"{self._url}/t/{place.id}/{post.post_number}",
        )

    def is_private(self, room: str, user: str, *, to_write: bool = False) -> bool:
        topic = self._api.get(f"/t/{room}.json", _Topic)
        if topic.archetype != "private_message" or not topic.details or topic.details.allowed_groups:
            return False
        if to_write and (topic.closed or topic.archived):
            return False
        return {str(each.id) for each in topic.details.allowed_users} == {self.me(), user}

    def open_room(self, user: str, name: str) -> str:
        """A recipient is a name, which may be another's by now, or a group's, so the first post holds no secret."""
        if not name or self.user(name, "") != user:
            raise Undeliverable("their name on the forum has changed; a private message from them mends that")
        opening = {
            "archetype": "private_message",
            "target_recipients": name,
            "title": "Your reports and orders, from Ravenpost",
            "raw": f"Your reports come here, {name}. Reply here to give orders, and invite nobody else.",
        }
        room = self._api.call("POST", "/posts.json", _Created, json=opening).topic_id
        if room is None:
            raise Undeliverable("our private message waits for a moderator", for_good=True)
        return str(room)

    def upload(self, png: bytes, thread: str) -> str:
        fields, files = {"upload_type": "composer", "synchronous": "true"}, {"file": ("map.png", png, "image/png")}
        uploaded = self._api.call("POST", "/uploads.json", _Upload, data=fields, files=files)
        return uploaded.short_url or uploaded.url

    def send(self, place: Place, text: str, mark: str, png: bytes | None) -> bool:
        return (
            self._api.call("POST", "/posts.json", _Created, json={"topic_id": int(place.id), "raw": text}).id
            is not None
        )
