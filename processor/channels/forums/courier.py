"""Posting a letter to a thread or a private room, part by part, and never twice for want of an answer."""

import hashlib
import logging
from functools import lru_cache

from sqlalchemy import update

from processor.channels.forums import rooms
from processor.channels.forums.forum import Forum, Place
from processor.errors import Busy, ChannelDown, Undeliverable
from processor.home import Home
from processor.outbox import Parcel, report_to_staff
from processor.reports import forum_text, maps, markup
from processor.store.records import Progress
from processor.store.tables import Letter

log = logging.getLogger("ravenpost")


class ForumCourier:
    def __init__(self, home: Home, channel: str, forum: Forum) -> None:
        self._home = home
        self._channel = channel
        self._forum = forum
        self._upload = lru_cache(maxsize=4)(forum.upload)  # Everyone's report of a turn has the same map.

    def close(self) -> None:
        self._upload.cache_clear()

    def send(self, parcel: Parcel) -> None:
        place = self._private_room(parcel) if parcel.address else Place(parcel.thread, False)
        heading = f"**{markup.escape(parcel.title)}**\n\n" * place.private
        parts = forum_text.parts(heading + parcel.markdown, self._forum.dialect(place))
        for number, part in enumerate(parts[parcel.progress.sent :], parcel.progress.sent):
            # The mark tells this part from any other when it is looked for. The letter's key must never be shown.
            mark = hashlib.sha256(f"{parcel.key} {number}".encode()).hexdigest()[:8]
            tried = parcel.progress.tried_in if number == parcel.progress.sent else None
            if not (tried and self._has_landed(Place(tried, place.private), mark, parcel)):
                self._note(parcel, place, number)
                count = f"{number + 1}/{len(parts)} · " * (len(parts) > 1)
                self._post(parcel, place, f"{part}\n\n*Ravenpost · {count}{mark}*", mark, again=bool(tried))

    def _has_landed(self, place: Place, mark: str, parcel: Parcel) -> bool:
        posts = self._forum.posts(place, parcel.progress.after, parcel.written_at)
        return any(mark in post.shown and post.author == self._forum.me() for post in posts)

    def _note(self, parcel: Parcel, place: Place, number: int) -> None:
        """Committed before the attempt, so that a crash leaves the same doubt as a timeout."""
        with self._home.sitting() as sitting:
            progress = Progress(number, place.id, rooms.row(sitting, self._channel, place).read_to)
            sitting.session.execute(update(Letter).filter_by(key=parcel.key).values(progress=progress))

    def _post(self, parcel: Parcel, place: Place, text: str, mark: str, *, again: bool) -> None:
        png = (
            maps.png(self._home.press, parcel.map, parcel.picture)
            if parcel.picture and forum_text.MAP in text
            else None
        )
        try:
            address = png and self._upload(png, parcel.thread)
        except Busy:
            raise
        except (Undeliverable, ChannelDown, LookupError) as failure:
            log.warning("%s: the map could not be uploaded: %s", parcel.label, failure)
            address = png = None
        if png and not address and not again:  # It goes with the post, and may be the only thing that is refused.
            try:
                self._forum.send(place, text.replace(forum_text.MAP, "The map is attached."), mark, png)
                return
            except Undeliverable as refusal:
                log.warning("%s: the map could not be attached: %s", parcel.label, refusal)
        shown = f"![The map]({address!s})" if address else "The map could not be uploaded."
        if not self._forum.send(place, text.replace(forum_text.MAP, shown), mark, None):
            with self._home.sitting() as sitting:
                report_to_staff(sitting, parcel.campaign, "A post of mine waits in the forum's queue for a moderator.")

    def _private_room(self, parcel: Parcel) -> Place:
        """Asked afresh for every letter, since anyone may have been let in since the last."""
        with self._home.sitting() as sitting:
            known = rooms.of_user(sitting, self._channel, parcel.address)
        for room in known:
            if self._is_private(room.id, parcel.address):
                return Place(room.id, True)
            with self._home.sitting() as sitting:
                rooms.row(sitting, self._channel, Place(room.id, True)).user = None
        name = next((room.user_name for room in known if room.user_name), parcel.address_name)
        place = Place(self._forum.open_room(parcel.address, name), True)
        if not self._is_private(place.id, parcel.address):
            raise Undeliverable("the forum let others into their private messages", for_good=True)
        with self._home.sitting() as sitting:
            rooms.row(sitting, self._channel, place).user = parcel.address
        return place

    def _is_private(self, room: str, user: str) -> bool:
        try:
            return self._forum.is_private(room, user, to_write=True)
        except Undeliverable:  # We have been put out of it, or it is gone.
            return False
