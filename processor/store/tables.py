"""The tables. A change here needs a migration."""

from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import BigInteger, ForeignKey, Index, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from engine.board.picture import Picture
from engine.events import Told
from engine.requests.request import Request
from processor.store.columns import Json, Utc, Words
from processor.store.records import Address, LastClose, Motion, Move, Plain, Progress, Question, Sheet

EMAIL, PASTE = "email", "paste"  # Every other channel has the name of its forum in the settings.


class Row(DeclarativeBase):
    type_annotation_map: ClassVar = {datetime: Utc, str: Words}
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


def _part_of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


# A letter's question names a hold or an application by id, so an id must never be given out twice.
_IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


class Campaign(Row):
    __tablename__ = "campaigns"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    rules: Mapped[str]
    title: Mapped[str]
    timezone: Mapped[str]
    rhythm: Mapped[str]
    settle: Mapped[str]
    review: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]

    forum: Mapped[str | None]  # The channel to which its public reports go.
    thread: Mapped[str] = mapped_column(default="")  # For pasting, the form that they take.
    polled: Mapped[bool] = mapped_column(default=False)  # Orders come from the forum too.

    book: Mapped[str]
    seed: Mapped[str]
    state: Mapped[str | None]  # None during sign-up.
    steps: Mapped[int] = mapped_column(default=0)
    reported_steps: Mapped[int] = mapped_column(default=0)

    phase: Mapped[int] = mapped_column(default=0)  # It only ever rises, so after an UNDO it is ahead of the rules' own.
    in_review: Mapped[bool] = mapped_column(default=False)
    extended: Mapped[bool] = mapped_column(default=False)  # A player has used this phase's EXTEND.
    motion: Mapped[Motion | None] = mapped_column(Json(Motion))
    last_close: Mapped[LastClose | None] = mapped_column(Json(LastClose), deferred=True)
    opened_at: Mapped[datetime]
    deadline: Mapped[datetime | None]
    remind_at: Mapped[datetime | None]
    in_grace: Mapped[bool] = mapped_column(default=False)
    last_order_at: Mapped[datetime | None]
    paused_at: Mapped[datetime | None]
    digested_at: Mapped[datetime | None]  # When staff were last sent the requests that wait.
    wake_at: Mapped[datetime | None] = mapped_column(index=True)  # The earliest of the above that is still to act on.

    people: Mapped[list["Person"]] = relationship(
        back_populates="campaign", cascade="all, delete-orphan", order_by="Person.id", passive_deletes=True
    )


class Person(Row):
    """Someone in one campaign."""

    __tablename__ = "people"
    __table_args__ = (UniqueConstraint("campaign_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = mapped_column(_part_of("campaigns"))
    name: Mapped[str]
    plays: Mapped[bool] = mapped_column(default=False)
    staff: Mapped[bool] = mapped_column(default=False)
    signed_up: Mapped[bool] = mapped_column(default=False)  # Their seat came by ADMIT, not from the campaign file.
    timezone: Mapped[str | None]
    sheet: Mapped[Sheet] = mapped_column(Json(Sheet), default=Sheet())
    silences: Mapped[int] = mapped_column(default=0)
    autopilot: Mapped[bool] = mapped_column(default=False)
    resigned: Mapped[bool] = mapped_column(default=False)
    former_names: Mapped[tuple[str, ...]] = mapped_column(Json(tuple[str, ...]), default=())  # Of their seat.
    listed: Mapped[str] = mapped_column(default="")  # Their addresses as the campaign file last gave them.
    move: Mapped[Move | None] = mapped_column(Json(Move))
    sessions: Mapped[int] = mapped_column(default=0)  # Raised to end all that they have open.
    away_until: Mapped[datetime | None]
    bounced_at: Mapped[datetime | None]

    campaign: Mapped[Campaign] = relationship(back_populates="people")
    contacts: Mapped[list["Contact"]] = relationship(cascade="all, delete-orphan", lazy="joined", passive_deletes=True)
    holds: Mapped[list["Hold"]] = relationship(
        cascade="all, delete-orphan", lazy="joined", order_by="Hold.id", passive_deletes=True
    )

    @property
    def latest_hold(self) -> "Hold | None":
        return self.holds[-1] if self.holds else None

    @property
    def address(self) -> str:
        """Their email address, or "" if they have none."""
        return next((contact.address for contact in self.contacts if contact.channel == EMAIL), "")

    def contact(self, channel: str | None = None) -> "Contact":
        """The one in that channel; or else their forum account, or else their email address."""
        return min(
            self.contacts, key=lambda each: (each.channel != channel, each.channel == PASTE, each.channel == EMAIL)
        )


class Contact(Row):
    __tablename__ = "contacts"

    person_id: Mapped[int] = mapped_column(_part_of("people"), primary_key=True)
    channel: Mapped[str] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(index=True)
    name: Mapped[str] = mapped_column(default="")  # On a forum, the name that the address was found by.

    @property
    def as_address(self) -> Address:
        return Address(self.channel, self.address, self.name)


class Application(Row):
    """A JOIN, until staff admit it."""

    __tablename__ = "applications"
    __table_args__ = _IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = mapped_column(_part_of("campaigns"), index=True)
    name: Mapped[str]
    address: Mapped[Address] = mapped_column(Json(Address))
    confirmed: Mapped[bool] = mapped_column(default=False)


class LoggedStep(Row):
    """Append-only. A row with no input is news from outside the rules, such as a SAY or a pause."""

    __tablename__ = "steps"

    campaign_id: Mapped[int] = mapped_column(_part_of("campaigns"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    phase: Mapped[int]
    at: Mapped[datetime]
    person: Mapped[str | None]
    message: Mapped[str | None]
    rules_version: Mapped[int]
    input: Mapped[Any] = mapped_column(Json, nullable=True)
    on_file: Mapped[Any] = mapped_column(Json, nullable=True)
    told: Mapped[list[Told[Plain]]] = mapped_column(Json(list[Told[Plain]]))
    unreported: Mapped[bool] = mapped_column(default=False)  # It was undone before its report was released.


class Checkpoint(Row):
    """The state as a phase opened. Its key is what makes it impossible to resolve the phase before it twice."""

    __tablename__ = "checkpoints"

    campaign_id: Mapped[int] = mapped_column(_part_of("campaigns"), primary_key=True)
    phase: Mapped[int] = mapped_column(primary_key=True)
    steps: Mapped[int]
    state: Mapped[str]


class ClosedRequest(Row):
    __tablename__ = "requests"

    campaign_id: Mapped[int] = mapped_column(_part_of("campaigns"), primary_key=True)
    decision: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str]
    request: Mapped[Request] = mapped_column(Json(Request))

    __table_args__ = (UniqueConstraint("campaign_id", "id"),)


class RequestTopic(Row):
    """The index by which the requests that took effect are looked up."""

    __tablename__ = "request_topics"

    campaign_id: Mapped[int] = mapped_column(_part_of("campaigns"), primary_key=True)
    topic: Mapped[str] = mapped_column(primary_key=True)
    decision: Mapped[int] = mapped_column(primary_key=True)


class Report(Row):
    __tablename__ = "reports"

    campaign_id: Mapped[int] = mapped_column(_part_of("campaigns"), primary_key=True)
    reader: Mapped[str] = mapped_column(primary_key=True)  # A person's name, or "" for the public.
    phase: Mapped[int] = mapped_column(primary_key=True)
    subject: Mapped[str]
    markdown: Mapped[str]
    picture: Mapped[Picture | None] = mapped_column(Json(Picture))
    question: Mapped[Question] = mapped_column(Json(Question))


class Hold(Row):
    """Orders that wait for a YES from the registered address."""

    __tablename__ = "holds"
    __table_args__ = _IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(_part_of("people"), index=True)
    orders: Mapped[list[Plain]] = mapped_column(Json)
    arrived_at: Mapped[datetime]


class Letter(Row):
    """The outbox, and the record of every key given out."""

    __tablename__ = "letters"
    __table_args__ = (Index(None, "person_id", "kind", "created_at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int | None] = mapped_column(_part_of("campaigns"), index=True)
    person_id: Mapped[int | None] = mapped_column(_part_of("people"))
    stranger: Mapped[str | None] = mapped_column(index=True)  # The address, for someone who is no `Person`.
    stranger_name: Mapped[str] = mapped_column(default="")
    channel: Mapped[str] = mapped_column(default=EMAIL)  # With no person or stranger, it is for the campaign's thread.
    kind: Mapped[str]
    subject: Mapped[str]
    markdown: Mapped[str]
    picture: Mapped[Picture | None] = mapped_column(Json(Picture))
    answers: Mapped[str | None]  # The channel's id of the message to thread under.

    key: Mapped[str] = mapped_column(unique=True)
    key_is_live: Mapped[bool] = mapped_column(default=True)
    phase: Mapped[int]
    question: Mapped[Question] = mapped_column(Json(Question))

    created_at: Mapped[datetime]
    send_at: Mapped[datetime | None] = mapped_column(index=True)  # None once it is sent or dropped.
    sent_at: Mapped[datetime | None]
    failures: Mapped[int] = mapped_column(default=0)
    progress: Mapped[Progress | None] = mapped_column(Json(Progress))

    person: Mapped[Person | None] = relationship()
    campaign: Mapped[Campaign | None] = relationship()


class Pass(Row):
    """A sign-in link, or the session that one was spent on."""

    __tablename__ = "passes"

    digest: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(_part_of("people"), index=True)
    is_link: Mapped[bool]
    era: Mapped[int]  # It is good while this equals the person's `sessions`.
    until: Mapped[datetime] = mapped_column(index=True)

    person: Mapped[Person] = relationship()


class Received(Row):
    """The done mark of each message. One that was set aside is kept whole."""

    __tablename__ = "received"
    SET_ASIDE: ClassVar = "set aside"

    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    arrived_at: Mapped[datetime]
    outcome: Mapped[str] = mapped_column(index=True)
    raw: Mapped[bytes | None]


class Cursor(Row):
    """How far an IMAP folder has been read."""

    __tablename__ = "cursors"

    folder: Mapped[str] = mapped_column(primary_key=True)
    validity: Mapped[int] = mapped_column(BigInteger)
    uid: Mapped[int] = mapped_column(BigInteger)


class Room(Row):
    """A forum's thread, or a room for private messages, and how far it has been read."""

    __tablename__ = "rooms"

    channel: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    private: Mapped[bool] = mapped_column(primary_key=True)
    read_to: Mapped[int] = mapped_column(BigInteger)
    read_at: Mapped[datetime]
    stamp: Mapped[str | None]  # How the list of rooms showed it then.
    user: Mapped[str | None] = mapped_column(index=True)  # Who was alone in it with us, when last seen.
    user_name: Mapped[str | None]
    used_at: Mapped[datetime]


class Unplaced(Row):
    """What someone has written on a forum, until they say which of their campaigns it is for."""

    __tablename__ = "unplaced"

    channel: Mapped[str] = mapped_column(primary_key=True)
    user: Mapped[str] = mapped_column(primary_key=True)
    text: Mapped[str]
    at: Mapped[datetime]


class Outage(Row):
    """A mail server, forum or thread that could not be used at the last try."""

    __tablename__ = "outages"

    channel: Mapped[str] = mapped_column(primary_key=True)
    work: Mapped[str] = mapped_column(primary_key=True)
    since: Mapped[datetime]
    fault: Mapped[str]
    told: Mapped[bool] = mapped_column(default=False)  # Staff have been written to.
