"""What a host does after trouble: trying again what failed, and going back to a backup."""

import itertools
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import delete, select, update

from engine.events import EVERYONE
from orders.wording import count
from processor import settings
from processor.channels.mail import mailroom
from processor.channels.mail.inbox import Arrival
from processor.errors import UserError
from processor.home import SETTINGS, Home
from processor.reports import letters
from processor.store import backups
from processor.store.tables import Campaign, Letter, Pass, Person, Received, Room
from processor.turns import news, phases
from processor.turns.match import Match, Sitting
from processor.turns.publish import publish


def retry_set_aside(home: Home) -> str:
    with home.sitting() as sitting:
        kept = sitting.session.scalars(
            select(Received).filter_by(outcome=Received.SET_ASIDE).order_by(Received.arrived_at)
        ).all()
    for mark in kept:
        if "/" in mark.fingerprint:
            _read_forum_again(home, mark)
        else:
            mailroom.receive(home, Arrival(mark.raw or b"", mark.arrived_at), again=mark.fingerprint)
    with home.sitting() as sitting:
        still = sitting.session.scalars(select(Received.fingerprint).filter_by(outcome=Received.SET_ASIDE)).all()
    return f"{count(len(kept), 'set-aside message')} tried again; {len(still)} still set aside."


def _read_forum_again(home: Home, mark: Received) -> None:
    """The next poll finds it, as if it were new."""
    channel, place, number = mark.fingerprint.partition(",")[0].split("/")
    kind, _, id = place.partition(" ")
    with home.sitting() as sitting:
        sitting.session.delete(sitting.session.get_one(Received, mark.fingerprint))
        room = update(Room).filter_by(channel=channel, id=id, private=kind == "room").where(Room.read_to >= int(number))
        sitting.session.execute(room.values(read_to=int(number) - 1, read_at=mark.arrived_at, stamp=None))


def send_again(sitting: Sitting, campaign: Campaign | None = None) -> int:
    """The letters that are waiting out a failure: one campaign's, or all."""
    query = select(Letter).where(Letter.send_at.is_not(None), Letter.failures > 0)
    stuck = sitting.session.scalars(query.filter_by(campaign_id=campaign.id) if campaign else query).all()
    for letter in stuck:
        letter.send_at, letter.failures = sitting.now, 0
    return len(stuck)


def retry_sends(home: Home) -> str:
    with home.sitting() as sitting:
        return f"{count(send_again(sitting), 'stuck letter')} queued again."


def retry_bounces(home: Home) -> str:
    with home.sitting() as sitting:
        people = sitting.session.scalars(select(Person).where(Person.bounced_at.is_not(None))).unique().all()
        for person in people:
            person.bounced_at = None
            waiting = select(Letter.id).filter_by(person_id=person.id, kind="report").where(Letter.send_at.is_not(None))
            if sitting.session.scalar(waiting.limit(1)):  # It was refused at the door, and so is still here.
                unsent = update(Letter).filter_by(person_id=person.id).where(Letter.send_at.is_not(None))
                sitting.session.execute(unsent.values(send_at=sitting.now, failures=0))
            elif (match := Match(sitting, person.campaign)).started:
                sitting.session.add(letters.report_again(match, person))
    return f"{count(len(people), 'report')} queued again, for those whose mail had bounced."


def back_up(home: Home, file: Path) -> None:
    with home.sitting() as sitting:
        backups.copy_to_file(sitting.session.connection(), file)


def move_damage_aside(path: Path, backup: Path) -> Path | None:
    """A damaged database cannot be opened to restore into. Returns where it went, if the home's is one."""
    if not (path / SETTINGS).exists():
        return None
    file = backups.sqlite_file(settings.load(path / SETTINGS).database, path)
    if file and file.resolve() == backup.resolve():
        raise UserError(f"{backup} is the home's own database. Name a backup of it.")
    backups.check(backup)
    if not (file and backups.is_damaged(file)):
        return None
    kept = _place_for(path, "damaged", datetime.now(UTC))
    for part in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            shutil.move(f"{file}{part}", f"{kept}{part}")
    return kept


def _place_for(home: Path, what: str, now: datetime) -> Path:
    (folder := home / "backups").mkdir(0o700, exist_ok=True)
    names = (f"{what}-{now:%Y%m%d-%H%M%S}{f'-{n}' if n else ''}.db" for n in itertools.count())
    return next(folder / name for name in names if not (folder / name).exists())


def restore(home: Home, file: Path) -> list[str]:
    """Every campaign is paused, since a phase that was resolved after the backup must not quietly run again."""
    with home.sitting() as sitting:
        session = sitting.session
        if session.scalar(select(Campaign.id).limit(1)):
            backups.copy_to_file(session.connection(), _place_for(home.path, "before-restore", sitting.now))
        dead = set(session.scalars(select(Letter.key).where(~Letter.key_is_live)))
        backups.copy_from_file(file, session.connection())
        # Whoever saw a key or took a session that has since been ended must not get it back.
        for key in dead.intersection(session.scalars(select(Letter.key).where(Letter.key_is_live))):
            session.execute(update(Letter).filter_by(key=key).values(key_is_live=False))
        session.execute(delete(Pass))
        matches = [Match(sitting, campaign) for campaign in session.scalars(select(Campaign))]
        for match in (in_play := [match for match in matches if match.status not in ("signup", "finished")]):
            phases.pause(match)
            match.announce(news.Restored(), alert=EVERYONE)
            publish(match)
    return [match.campaign.name for match in in_play]
