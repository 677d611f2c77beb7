"""A campaign as it is worked on within one transaction."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import Session

from engine.book import Book, Player
from engine.events import EVERYONE, NOBODY, PUBLIC, Audience, Event, Told, Viewer, plain
from engine.game import Game, Rules, Sight, language
from engine.protocol import Begin, Forecast, Input, Sheets, Standing
from engine.rulesets import RULE_SETS
from orders.language import Language
from orders.names import letters
from orders.order import Order
from orders.wording import count
from processor.reports.press import Press
from processor.store.archive import StoredArchive
from processor.store.records import Plain
from processor.store.tables import Campaign, Hold, LoggedStep, Person

log = logging.getLogger("ravenpost")
SIGNING_UP = Standing(0, "Sign-up", timed=False)


@dataclass
class Sitting:
    """One transaction, at one moment."""

    session: Session
    press: Press
    now: datetime
    address: str  # The game's own.
    lines: list[str] = field(default_factory=list)
    second_try: bool = False  # It is for a message that was set aside.

    def campaign_named(self, name: str) -> Campaign | None:
        return self.session.scalar(select(Campaign).where(Campaign.name == name.lower()))

    def write_log(self) -> None:
        """Called after the commit, so that the log never tells of something that was rolled back."""
        for line in self.lines:
            log.info("%s", line)


@lru_cache(maxsize=64)
def _book(rules: str, stored: str) -> Book:
    book: Book = msgspec.json.decode(stored, type=RULE_SETS[rules].book)
    return book


def book_of(campaign: Campaign) -> Book:
    return _book(campaign.rules, campaign.book)


def seat_problem(rules: Rules, book: Book, *, filling: bool = False) -> str | None:
    """While sign-up is `filling` the seats, too few is no problem yet."""
    allowed, seats = rules.seats(book), len(book.seats)
    if seats in allowed or (filling and seats < allowed.start):
        return None
    wanted = f"{allowed.start} to {allowed[-1]}" if len(allowed) > 1 else str(allowed.start)
    return f"this campaign is for {wanted} players, not {count(seats, 'player')}"


class Match:
    def __init__(self, sitting: Sitting, campaign: Campaign) -> None:
        self.sitting = sitting
        self.session = sitting.session
        self.now = sitting.now
        self.campaign = campaign
        self.rules = RULE_SETS[campaign.rules]
        self.book = book_of(campaign)
        self.sender: Person | None = None  # Whose message is being dealt with, and that message's id.
        self.message: str | None = None
        self.fresh: list[Told[Plain]] = []  # Events that `publish` has yet to send out.
        self.report_due = False

    @cached_property
    def game(self) -> Game:
        assert self.campaign.state, "the campaign has not started"
        return Game.restore(self.rules, self.book, self.campaign.seed, self.campaign.state, self.archive)

    @property
    def archive(self) -> StoredArchive:
        return StoredArchive(self.session, self.campaign.id)

    @cached_property
    def language(self) -> Language:
        return language(self.rules, self.book)

    @property
    def started(self) -> bool:
        return self.campaign.state is not None

    @property
    def standing(self) -> Standing:
        return self.game.standing if self.started else SIGNING_UP

    @property
    def status(self) -> str:
        if not self.started:
            return "signup"
        if self.campaign.in_review:
            return "review"
        return "finished" if self.standing.ending else "paused" if self.campaign.paused_at else "running"

    @property
    def takes_newcomers(self) -> bool:
        return not self.started or (self.rules.endless and not self.standing.ending)

    @property
    def takes_applications(self) -> bool:
        """A seat that a bot plays is one that staff may give away."""
        return self.takes_newcomers or (any(person.autopilot for person in self.players) and not self.standing.ending)

    @property
    def players(self) -> list[Person]:
        return [person for person in self.campaign.people if person.plays]

    @cached_property
    def staff(self) -> list[Person]:
        return [person for person in self.campaign.people if person.staff]

    @property
    def awaited(self) -> list[Person]:
        awaited = self.standing.awaited
        return (
            [
                person
                for person in self.players
                if person.name in awaited and (person.sheet.orders or not self.is_away(person))
            ]
            if awaited
            else []
        )

    def is_away(self, person: Person) -> bool:
        return person.away_until is not None and person.away_until > self.now

    def is_reviewer(self, person: Person | None) -> bool:
        return person is not None and person.staff and not person.plays

    def hides_results_from(self, person: Person | None) -> bool:
        return self.campaign.in_review and not self.is_reviewer(person)

    @property
    def owing(self) -> list[Person]:
        return [person for person in self.awaited if not (person.sheet.orders and self.forecast(person).complete)]

    def forecast(self, person: Person) -> Forecast:
        return self.sight(person).forecast(self.on_file(person))

    def person_named(self, name: str) -> Person | None:
        return next((person for person in self.campaign.people if letters(person.name) == letters(name)), None)

    def viewer(self, person: Person | None) -> Viewer:
        if person is None:
            return PUBLIC
        colleagues = tuple(other.name for other in self.staff if other is not person)
        return Viewer(person.name, person.plays, person.staff, colleagues)

    def sight(self, person: Person | None) -> Sight:
        return self.game.sight(self.viewer(person))

    def zone(self, person: Person | None = None) -> ZoneInfo:
        return ZoneInfo((person and person.timezone) or self.campaign.timezone)

    def on_file(self, person: Person) -> list[Order]:
        return [self.language.restore(order) for order in person.sheet.orders]

    def told_since_the_report(self) -> list[Told[Plain]]:
        campaign = self.campaign
        since = select(LoggedStep.told).where(
            LoggedStep.campaign_id == campaign.id, LoggedStep.number > campaign.reported_steps, ~LoggedStep.unreported
        )
        steps = self.session.scalars(since.order_by(LoggedStep.number))
        return [told for step in steps for told in step if not told.fleeting]

    def held(self, hold: Hold) -> list[Order]:
        return [self.language.restore(order) for order in hold.orders]

    def sheets(self) -> Sheets:
        return {person.name: self.on_file(person) for person in self.players if person.sheet.orders}

    def amend(self, person: Person, **changes: object) -> None:
        person.sheet = msgspec.structs.replace(person.sheet, **changes)

    def file(self, person: Person, orders: Iterable[Order]) -> None:
        self.amend(person, orders=tuple(map(plain, orders)))

    def set_players(self, players: Iterable[Player]) -> None:
        """Raises `ValueError` if the rules cannot seat them."""
        book = msgspec.convert(plain(self.book) | {"players": plain(list(players))}, self.rules.book)
        if problem := seat_problem(self.rules, book, filling=True):
            raise ValueError(problem)
        self.book = book
        self.campaign.book = msgspec.json.encode(self.book).decode()

    def record(
        self, told: list[Told[Event]], input: Input | Begin | None = None, on_file: Sheets | None = None
    ) -> None:
        campaign = self.campaign
        campaign.steps += 1
        logged = msgspec.json.decode(msgspec.json.encode(told), type=list[Told[Plain]])
        self.fresh += logged
        self.session.add(
            LoggedStep(
                campaign_id=campaign.id,
                number=campaign.steps,
                phase=campaign.phase,
                at=self.now,
                person=self.sender.name if self.sender else None,
                message=self.message,
                rules_version=self.rules.version,
                input=input,
                on_file=on_file,
                told=logged,
            )
        )

    def announce(self, event: Event, to: Audience = EVERYONE, *, alert: Audience = NOBODY) -> None:
        self.record([Told(event, to, alert)])

    def log(self, line: str) -> None:
        self.sitting.lines.append(f"{self.campaign.name}: {line}")
