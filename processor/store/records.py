"""Structs stored as JSON inside rows. Orders are kept in plain form; a campaign's language restores them."""

from datetime import datetime
from typing import Any

import msgspec

Plain = dict[str, Any]


class Sheet(msgspec.Struct, frozen=True, omit_defaults=True):
    """One person's part in the open phase."""

    orders: tuple[Plain, ...] = ()
    written: dict[str, datetime] = {}  # The date of the mail that last filled or emptied each slot.
    waiting: bool = False
    stumbled: bool = False  # Their last mail had a refused line, which they may want to put right.
    heard: bool = False
    said: int = 0  # Characters sent with SAY.


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a letter asks, and so what a short answer to it means."""

    hold: int | None = None
    application: int | None = None
    move: tuple[int, str] | None = None  # Whose change of address, and which.
    yes: Plain | None = None
    stem: str = ""
    prose: str = ""  # An answer with no orders in it is the text of this one, such as "REPLY R7".
    chat: bool = False  # It relays someone's words, so only orders with their verbs are read in an answer.
    unplaced: str | None = None  # The text of a mail that named no campaign, when the question is which.
    unplaced_at: datetime | None = None


class Address(msgspec.Struct, frozen=True):
    """Someone as a channel knows them: by an email address, or by a forum's stable id and their name there."""

    channel: str
    id: str
    name: str = ""

    def __str__(self) -> str:
        return self.name or self.id


class Progress(msgspec.Struct, frozen=True, omit_defaults=True):
    """How far a letter that goes in several parts has got."""

    sent: int = 0
    tried_in: str | None = None  # Where the next part was last tried, and so may have landed.
    after: int = 0  # The last post that had been read there.


class Move(msgspec.Struct, frozen=True):
    """A change of email address that waits to be confirmed."""

    id: str
    address: str
    by: str | None  # The staff member who vouches for it, if it is not the person's own doing.
    old_agrees: bool = False
    new_answers: bool = False


class Motion(msgspec.Struct, frozen=True):
    """An UNDO that waits for agreement."""

    by: str
    reason: str
    agreed: tuple[str, ...] = ()


class Try(msgspec.Struct, frozen=True):
    orders: dict[str, list[Plain]]
    retake: int


class LastClose(msgspec.Struct, frozen=True):
    """What UNDO needs of the last phase to be resolved."""

    at: datetime
    title: str
    first_step: int  # Of the news that came with it.
    step: int
    state: Plain
    silences: dict[str, int]
    tries: tuple[Try, ...]  # Each time that this phase was resolved.
    undone: bool = False
