"""What a rule set is: a few functions over a book, a state and a view. The contract tests hold each to it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

import msgspec

from engine.adjusting import Adjustment
from engine.board.picture import Picture
from engine.book import Book
from engine.dice import Dice
from engine.events import EVERYONE, NOBODY, Audience, Event, Told, Viewer
from engine.requests.archive import Archive
from engine.requests.request import Proposal, Request
from orders.names import Vocabulary
from orders.order import Kind, Order

B = TypeVar("B", bound=Book)
S = TypeVar("S", bound=msgspec.Struct)
V = TypeVar("V", bound=msgspec.Struct)
Sheets = dict[str, list[Order]]


class Close(msgspec.Struct, frozen=True, tag=True):
    """The phase closes on these sealed orders. An awaited seat that has none gets the default."""

    orders: Sheets
    away: tuple[str, ...] = ()  # The seats whose players have said that they are away.
    retake: int | None = None  # After an UNDO: which set of dice this phase, and all that follows, is to have.


class Act(msgspec.Struct, frozen=True, tag=True):
    """One immediate order, which `check` has passed."""

    sender: Viewer
    order: Order


class File(msgspec.Struct, frozen=True, tag=True):
    """A Story Request: changes that `check` has passed, and their story."""

    sender: Viewer
    changes: tuple[Order, ...]
    story: str = ""


class Ring(msgspec.Struct, frozen=True, tag=True):
    """A timer ran out."""

    timer: str


class Delay(msgspec.Struct, frozen=True, tag=True):
    """Every timer moves by this much: the campaign was paused, or staff gave more time."""

    by: timedelta


class Begin(msgspec.Struct, frozen=True, tag=True):
    """What the log has in place of an input, for the setting up."""

    book: Book


class Rewind(msgspec.Struct, frozen=True, tag=True):
    """Staff go back to an earlier state, given in plain form."""

    state: dict[str, Any]


class Rename(msgspec.Struct, frozen=True, tag=True):
    old: str
    new: str


class Finish(msgspec.Struct, frozen=True, tag=True):
    """The campaign is called off as it stands."""

    winners: tuple[str, ...] = ()


# The first four reach a rule set. `Game` deals with the rest, and with the orders about requests.
Input = Close | Act | Ring | Delay | File | Rewind | Rename | Finish


class Timer(msgspec.Struct, frozen=True):
    name: str
    at: datetime


class Ending(msgspec.Struct, frozen=True):
    name: str
    winners: tuple[str, ...]


class Standing(msgspec.Struct, frozen=True):
    """Where the campaign is. All of it is public."""

    phase: int  # Counts from 1; a step opens a new phase by raising it.
    title: str
    awaited: tuple[str, ...] = ()  # The seats that owe sealed orders.
    at_table: tuple[str, ...] = ()  # The seats that owe a battle's result.
    frozen: tuple[str, ...] = ()  # The battles that wait for staff.
    out: tuple[str, ...] = ()  # The seats that have been eliminated.
    timed: bool = True  # False for a phase with no deadline, which only an immediate order or a timer ends.
    timers: tuple[Timer, ...] = ()
    ending: Ending | None = None

    @classmethod
    def ended(cls, phase: int, ending: Ending, out: tuple[str, ...] = ()) -> "Standing":
        return cls(phase, "The end", out=out, timed=False, ending=ending)


class Prompt(msgspec.Struct, frozen=True):
    """What a mail to this viewer asks for."""

    due: tuple[Kind, ...] = ()
    lines: tuple[Order, ...] = ()  # Legal orders, to paste and edit.
    stem: str = ""  # What a short answer such as "won" completes.
    yes: Order | None = None  # What a plain "yes" means.


class Problem(msgspec.Struct, frozen=True):
    reason: str
    fix: Order | None = None
    warning: bool = False  # The order stands all the same.


NOT_PLAYING = Problem("Only a player who is still in the campaign can send this.")


class Table(msgspec.Struct, frozen=True):
    """Part of a spreadsheet: a header, and each row below it by where it stands, such as "row 7"."""

    title: str  # Of its tab, if it is from a workbook.
    header: list[str]
    rows: dict[str, list[str]]


class Forecast(msgspec.Struct, frozen=True):
    """What a seat's sealed orders come to, taken together. A rule set extends it with what its receipts show."""

    complete: bool  # Nothing more is owed.


@dataclass(slots=True)
class Step(Generic[B]):
    """What one step may use, and what it has to tell."""

    book: B
    now: datetime
    dice: Dice
    # The sealed orders that will be on file after the step. A `Close` starts it empty; put back any written ahead.
    on_file: Sheets = field(default_factory=dict)
    told: list[Told[Event]] = field(default_factory=list)
    refusal: str | None = None  # Why the order counts as refused, though something came of it.

    def tell(self, event: Event, to: Audience = EVERYONE, *, alert: Audience = NOBODY) -> None:
        """The dice rolled since the last event go with this one, to the same audience."""
        self.told.append(Told(event, to, alert, self.dice.untold()))

    def flash(self, event: Event, to: Audience, *, alert: Audience | None = None) -> None:
        """Tells an event at once, by default to all who may know it, and leaves it out of the next report."""
        self.told.append(Told(event, to, alert or to, fleeting=True))


@dataclass(frozen=True, kw_only=True)
class Ledger(Generic[B, S]):
    """What Story Requests do to a rule set's state. The defaults suit one whose requests are only free text."""

    kinds: tuple[Kind, ...] = ()  # Its own changes.
    edits: tuple[Kind, ...] = ()  # Those of them that apply at once, when sent by staff who have no interest.
    members: Callable[[S], Mapping[str, str]] = lambda state: {}  # Each person's House.
    enemies: Callable[[S, str], Collection[str]] = lambda state, house: ()  # The Houses that one is at war with.
    # Rolls any dice that a change needs, once, and gives the change to file in its place.
    prepare: Callable[[S, Order, Step[B]], Order] = lambda state, change, step: change
    # These two change nothing, and raise `Impossible`: at filing, and on approval if what was shown no longer holds.
    propose: Callable[[B, S, Request, Sequence[Order], Archive], Proposal] = lambda *_: Proposal()
    recheck: Callable[[B, S, Request, Sequence[Order]], None] = lambda *_: None
    enact: Callable[[S, Request, Sequence[Order], Step[B]], Proposal] = lambda *_: Proposal()
    # Raises `Impossible`.
    undo: Callable[[S, Request, Step[B]], Proposal] = lambda *_: Proposal()


@dataclass(frozen=True, kw_only=True)
class Roster(Generic[B, V]):
    """A rule set's records as a spreadsheet."""

    names: Callable[[V], Collection[str]]  # Of those that have a sheet.
    rows: Callable[[B, V], list[list[str | int]]]  # The header first.
    is_header: Callable[[Sequence[str]], bool]
    # The change that would bring the records into line with some tables, or None if they are. Raises `Impossible`.
    # It adds to the list a remark on whatever it passed over.
    read: Callable[[B, V, Sequence[Table], list[str]], Order | None]


@dataclass(frozen=True, kw_only=True)
class RuleSet(Generic[B, S, V]):
    """Only `setup`, `step`, `adjust`, `standing` and `view` see the state, so nothing else can give a secret away."""

    name: str
    title: str
    version: int  # Raise it when the same input would give a different step.
    folder: Path  # Holds data.toml and any map.toml, the book's defaults.
    book: type[B]
    state: type[S]
    seats: Callable[[B], range]  # How many may play.
    samples: Mapping[str, tuple[int, Mapping[str, object]]]  # Ways to play, as players and options; the usual first.
    usual_phases: int  # About how long the example campaign lasts.
    rhythm: str = "3 days"  # The deadline, where a campaign gives none.
    endless: bool = False  # Nobody wins, and people may join at any time.
    kinds: Callable[[B], tuple[Kind, ...]]
    setup: Callable[[Step[B]], S]
    step: Callable[[S, Input, Step[B]], None]  # Changes the state that it is given.
    standing: Callable[[S], Standing]
    view: Callable[[B, S, Viewer], V]
    names: Callable[[B, V], Vocabulary]
    prompt: Callable[[B, V], Prompt]
    # The last argument is the sender's other orders: those that will stay on file, or the request's earlier changes.
    check: Callable[[B, V, Order, Sequence[Order]], Problem | None]
    forecast: Callable[[B, V, Sequence[Order]], Forecast] = lambda book, view, orders: Forecast(bool(orders))
    answer: Callable[[B, V, Order], Event] | None = None  # To a query of the rule set's own, which `check` has passed.
    survey: Callable[[B, V], object] = lambda book, view: None  # For templates: figures too costly for every view.
    picture: Callable[[B, V], Picture] | None = None
    bot: Callable[[B, V, Random], list[Order]]
    adjust: Callable[[B, S, Adjustment], None] | None = None  # Raises `Impossible`, whose text gives away no secret.
    ledger: Ledger[B, S] = field(default_factory=Ledger)
    roster: Roster[B, V] | None = None
    # The attacker's chance, from the two armies as typed. Raises `Misread`.
    odds: Callable[[str, str], float] | None = None
