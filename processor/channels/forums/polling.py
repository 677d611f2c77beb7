"""Finding what is new on a forum. When nothing is, the number of requests does not depend on how much has been said."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import func, select

from processor.channels.forums import rooms
from processor.channels.forums.forum import Forum, Place, Post
from processor.channels.forums.porter import Arrival, receive
from processor.errors import ChannelDown, Undeliverable
from processor.home import Home
from processor.store.tables import Campaign, Contact, Room
from processor.turns.match import Match

ROOMS_REREAD = 5  # An edit shows in no list of rooms, so each poll reads a few again, in turn.
LATELY = timedelta(days=30)


@dataclass
class _Found:
    posts: list[Arrival] = field(default_factory=list)
    read_to: dict[Place, int] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)


class Poller:
    def __init__(self, home: Home, channel: str, forum: Forum) -> None:
        self.home = home
        self.channel = channel
        self.forum = forum

    def poll(self) -> dict[str, str | None]:
        """Deals with all that is new, oldest first.

        Returns each thread, and each member whose room cannot be read, with the reason if so. Raises `ChannelDown`.
        """
        with self.home.sitting() as sitting:
            on_it = Campaign.forum == self.channel
            since = sitting.session.scalar(select(func.min(Campaign.created_at)).where(on_it))
            campaigns = sitting.session.scalars(select(Campaign).where(on_it)).all()
            live = [each for each in campaigns if Match(sitting, each).status != "finished"]
            known = {
                Place(row.id, row.private): row
                for row in sitting.session.scalars(select(Room).filter_by(channel=self.channel))
            }
            members = set(sitting.session.scalars(select(Contact.address).filter_by(channel=self.channel)))
        if since is None:
            return {}
        found, threads = _Found(), dict[str, str | None]()
        try:
            self.forum.me()
            to_read = self._rooms_to_read([row for row in known.values() if row.private], members, found)
        except Undeliverable as refusal:
            raise ChannelDown(f"Private messages cannot be listed: {refusal}") from None
        for campaign in live:
            place = Place(campaign.thread, False)
            threads[place.id] = self._fetch(place, known.get(place), campaign.created_at, found, campaign.name)
        for place in (Place(id, True) for id in to_read):
            fault, row = self._fetch(place, known.get(place), since, found), known.get(place)
            # A room that has left the list is one that we were put out of, and nothing new can be in it.
            if fault and row and row.user in members and (place.id in found.stamps or self.forum.rooms() is None):
                threads[f"user {row.user}"] = fault
        for arrival in sorted(found.posts, key=lambda arrival: arrival.at):
            receive(self.home, arrival)
        self._remember(found)
        return threads

    def _rooms_to_read(self, known: list[Room], members: set[str], found: _Found) -> list[str]:
        lately = [row for row in known if self.home.now() - row.used_at < LATELY]
        pages = self.forum.rooms()
        if pages is None:
            return [row.id for row in known if row.user in members or row in lately]
        stamps = {row.id: row.stamp for row in known}
        for page in pages:
            found.stamps |= {id: stamp for id, stamp in page.items() if stamps.get(id) != stamp}
            if not page or list(page)[-1] not in found.stamps:
                break
        quiet = sorted(
            (row for row in lately if row.user in members and row.id not in found.stamps), key=lambda row: row.read_at
        )
        return [*found.stamps, *(row.id for row in quiet[:ROOMS_REREAD])]

    def _fetch(
        self, place: Place, row: Room | None, since: datetime, found: _Found, campaign: str | None = None
    ) -> str | None:
        """One place that cannot be read holds up no other. Returns the reason, if so."""
        after = row.read_to if row else 0
        try:
            posts = list(self.forum.posts(place, after, since))
            found.posts += self._arrivals(place, [post for post in posts if post.at >= since], after, campaign)
        except Undeliverable as refusal:
            return str(refusal)
        found.read_to[place] = max([after, *(post.number for post in posts)])
        return None

    def _arrivals(self, place: Place, posts: list[Post], after: int, campaign: str | None) -> Iterator[Arrival]:
        theirs = [post for post in posts if (post.number > after or post.edited_at) and post.author != self.forum.me()]
        arrivals = [Arrival(self.channel, place, post, campaign) for post in theirs]
        with self.home.sitting() as sitting:
            arrivals = [arrival for arrival in arrivals if not arrival.is_done(sitting)]
        alone = {
            author: place.private and self.forum.is_private(place.id, author)
            for author in {each.post.author for each in arrivals}
        }
        for arrival in arrivals:
            arrival.text, arrival.private = arrival.post.source(), alone[arrival.post.author]
            yield arrival

    def _remember(self, found: _Found) -> None:
        """Only now, so that a poll which was cut short is made again. Each post's done mark keeps that harmless."""
        with self.home.sitting() as sitting:
            for place, number in found.read_to.items():
                row = rooms.row(sitting, self.channel, place)
                row.read_to, row.read_at = max(row.read_to, number), sitting.now
                row.stamp = found.stamps.get(place.id, row.stamp) if place.private else None
