"""What is remembered of each thread and room."""

from sqlalchemy import select

from processor.channels.forums.forum import Place
from processor.store.tables import Room
from processor.turns.match import Sitting


def row(sitting: Sitting, channel: str, place: Place) -> Room:
    key = {"channel": channel, "id": place.id, "private": place.private}
    if not (found := sitting.session.get(Room, key)):
        sitting.session.add(found := Room(**key, read_to=0, used_at=sitting.now, read_at=sitting.now))
    return found


def of_user(sitting: Sitting, channel: str, user: str) -> list[Room]:
    """The one that they last wrote in first."""
    return list(
        sitting.session.scalars(select(Room).filter_by(channel=channel, user=user).order_by(Room.used_at.desc()))
    )
