"""Discord: a channel for the thread, and direct messages; or a webhook, which only posts."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from importlib.metadata import version
from typing import Any

import msgspec
from msgspec import Struct

from processor.channels.forums.api import Api
from processor.channels.forums.forum import Place, Post
from processor.errors import ChannelDown, Undeliverable
from processor.reports.forum_text import Dialect
from processor.settings import ForumSite

A_PAGE = 100
EPOCH = 1_420_070_400  # An id counts milliseconds from here, above its lowest 22 bits.
TYPED = (0, 19)  # A message and a reply. The other types are notes such as "pinned a message".
READS_CONTENT = 1 << 18 | 1 << 19
SUPPRESS_EMBEDS = 1 << 2
DIALECT = Dialect(2000, tables=False, rules=False)


class _User(Struct):
    id: str
    username: str = ""
    bot: bool = False


class _Member(Struct):
    user: _User


class _Message(Struct):
    id: int
    author: _User
    timestamp: datetime
    content: str = ""
    edited_timestamp: datetime | None = None
    type: int = 0


class _Channel(Struct):
    id: str
    guild_id: str | None = None


class _Application(Struct):
    flags: int = 0


def _agent() -> dict[str, str]:
    return {"User-Agent": f"DiscordBot (ravenpost, {version('ravenpost')})"}


def _request(text: str, png: bytes | None, **more: object) -> dict[str, Any]:
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS, **more}
    if png is None:
        return {"json": message}
    payload = msgspec.json.encode(message | {"attachments": [{"id": "0", "filename": "map.png"}]}).decode()
    return {"data": {"payload_json": payload}, "files": {"files[0]": ("map.png", png, "image/png")}}


class Discord:
    def __init__(self, name: str, site: ForumSite) -> None:
        self._name = name
        self._api = Api(name, site, lambda: {"Authorization": f"Bot {site.token()}", **_agent()})
        self.me = cache(lambda: self._api.get("/users/@me", _User).id)
        self._guild = cache(lambda channel: self._api.get(f"/channels/{channel}", _Channel).guild_id)
        self._reads_content = False

    def dialect(self, place: Place) -> Dialect:
        return DIALECT

    def user(self, name: str, thread: str) -> str:
        found = self._api.get(f"/guilds/{self._guild(thread)}/members/search", list[_Member], query=name, limit=100)
        if not (exact := [each.user.id for each in found if each.user.username.lower() == name.lower()]):
            raise Undeliverable("no member of the server has that username")
        return exact[0]

    def rooms(self) -> None:
        return None

    def posts(self, place: Place, after: int, since: datetime) -> Iterator[Post]:
        fetch = partial(self._api.get, f"/channels/{place.id}/messages", list[_Message], limit=A_PAGE)
        after = max(after, int(1000 * (since.timestamp() - EPOCH)) << 22)
        page = fetch()
        behind = len(page) == A_PAGE and page[-1].id > after
        while page := fetch(after=after) if behind else page:
            for message in reversed(page):
                if message.type in TYPED:
                    yield self._post(place, message)
            if not behind:
                return
            after = page[0].id

    def _post(self, place: Place, message: _Message) -> Post:
        def source() -> str:
            if not (message.content or place.private or message.author.bot or self._reads_content):
                self._require_content()
            return "" if message.author.bot else re.split(r"(?m)^>>> ", message.content)[0]  # That quotes all the rest.

        link = "" if place.private else f"https://discord.com/channels/{self._guild(place.id)}/{place.id}/{message.id}"
        author = message.author
        return Post(
            message.id,
            author.id,
            author.username,
            message.timestamp,
            message.edited_timestamp,
            message.content,
            source,
            link,
            lazy_quotes=False,
        )

    def _require_content(self) -> None:
        """An empty message is a picture or the like, or else every message is being withheld from us."""
        self._reads_content = bool(self._api.get("/applications/@me", _Application).flags & READS_CONTENT)
        if not self._reads_content:
            raise ChannelDown(f"The forum {self._name} withholds messages: turn on the bot's Message Content intent.")

    def is_private(self, room: str, user: str, *, to_write: bool = False) -> bool:
        return True  # Nobody can be added to a bot's direct messages.

    def open_room(self, user: str, name: str) -> str:
        return self._api.call("POST", "/users/@me/channels", _Channel, json={"recipient_id": user}).id

    def upload(self, png: bytes, thread: str) -> None:
        return None

    def send(self, place: Place, text: str, mark: str, png: bytes | None) -> bool:
        self._api.call(
            "POST", f"/channels/{place.id}/messages", _Message, **_request(text, png, nonce=mark, enforce_nonce=True)
        )
        return True


class Webhook(Discord):
    """Its address is its key. It can read nothing, so a post that timed out is simply sent again."""

    def __init__(self, name: str, site: ForumSite) -> None:
        self._site = site
        self._api = Api(name, site, _agent)
        self.me = cache(lambda: self._api.get(site.webhook(), _User).id)

    def posts(self, place: Place, after: int, since: datetime) -> Iterator[Post]:
        return iter(())

    def send(self, place: Place, text: str, mark: str, png: bytes | None) -> bool:
        query = {"wait": "true"} | ({"thread_id": place.id} if place.id else {})  # Without `wait`, a failure is silent.
        self._api.call("POST", self._site.webhook(), _Message, params=query, **_request(text, png))
        return True
