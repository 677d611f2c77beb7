"""One game in play: a rule set, its book, its state and its dice."""

import copy
import tomllib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from random import Random
from typing import Any, Generic, Self, TypeVar

import msgspec

from engine.adjusting import Adjust, Adjustment
from engine.board.picture import Picture
from engine.book import Book
from engine.dice import Dice
from engine.events import Event, Viewer
from engine.impossible import Impossible
from engine.protocol import (
    Act,
    Close,
    Delay,
    Ending,
    File,
    Finish,
    Forecast,
    Input,
    Problem,
    Prompt,
    Rename,
    Rewind,
    Ring,
    RuleSet,
    Sheets,
    Standing,
    Step,
)
from engine.renaming import renamed
from engine.requests import checks as request_checks
from engine.requests import orders as requests
from engine.requests.archive import Archive, MemoryArchive
from engine.requests.clerk import Clerk
from engine.requests.events import Docket
from engine.requests.office import Office
from engine.requests.request import Queue
from orders import players, staff
from orders.language import Language, language_of
from orders.names import Vocabulary
from orders.order import Kind, Order, Timing

Rules = RuleSet[Any, Any, Any]
S = TypeVar("S")
CALLED_OFF = "called off"


@cache
def _defaults(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _overlaid(default: object, given: object) -> object:
    """Tables merge key by key; anything else, lists included, is replaced whole."""
    if isinstance(default, dict) and isinstance(given, dict):
        return default | {key: _overlaid(default.get(key), value) for key, value in given.items()}
    return given


def make_book(rules: Rules, given: Mapping[str, object]) -> Book:
    """The rule set's defaults under what a campaign gives. Raises `msgspec.ValidationError`, naming the field."""
    data = _overlaid(_defaults(rules.folder / "data.toml"), given.get("data", {}))
    board = {"map": _defaults(file)} if (file := rules.folder / "map.toml").exists() else {}
    book: Book = msgspec.convert({**board, **given, "data": data}, rules.book)
    return book


def language(rules: Rules, book: Book) -> Language:
    return _language((*rules.kinds(book), *[Adjust] * bool(rules.adjust)), has_map=rules.picture is not None)


@cache
def _language(own: tuple[Kind, ...], *, has_map: bool) -> Language:
    """The common orders are left out where they could do nothing."""
    idle: tuple[Kind, ...] = () if has_map else (players.Map,)
    if not any(kind.timing is Timing.SEALED for kind in own):
        idle += players.FOR_SEALED_ORDERS
    return language_of((*own, *(kind for kind in players.KINDS if kind not in idle), *staff.KINDS, *requests.KINDS))


class Sight:
    """The game as one viewer knows it at one moment."""

    def __init__(self, rules: Rules, book: Book, view: object, office: Office) -> None:
        self._rules = rules
        self._book = book
        self._office = office
        self.viewer = office.viewer
        self.view = view

    @cached_property
    def requests(self) -> list[Docket]:
        return self._office.waiting()

    def names(self) -> Vocabulary:
        return self._rules.names(self._book, self.view)

    def prompt(self) -> Prompt:
        return self._rules.prompt(self._book, self.view)

    def check(self, order: Order, others: Sequence[Order] = ()) -> Problem | None:
        if isinstance(order, requests.QueueOrder):
            return request_checks.check(self._office, order)
        if order.by_request and not (order.staff or self._office.viewer.plays):
            return Problem("Only a player can file a request. In a realm, staff become players with JOIN.")
        if isinstance(order, requests.Request | requests.Story):
            return None
        if isinstance(order, Adjust):
            return self._try_out(order)
        return self._rules.check(self._book, self.view, order, others)

    def _try_out(self, order: Adjust) -> Problem | None:
        assert self._rules.adjust
        scratch = Step(self._book, datetime.min.replace(tzinfo=UTC), Dice(""))
        try:
            self._rules.adjust(self._book, copy.deepcopy(self._office.state), Adjustment("", order, scratch))
        except Impossible as impossible:
            return Problem(str(impossible))
        return None

    def forecast(self, orders: Sequence[Order]) -> Forecast:
        """A PASS is all that its sender owes, whatever the rules ask for."""
        if any(isinstance(order, players.Pass) for order in orders):
            return Forecast(complete=True)
        return self._rules.forecast(self._book, self.view, orders)

    def answer(self, order: Order) -> Event:
        if isinstance(order, requests.Queue | requests.Audit):
            return self._office.answer(order)
        assert self._rules.answer, "a rule set with queries answers them"
        return self._rules.answer(self._book, self.view, order)

    def survey(self) -> object:
        return self._rules.survey(self._book, self.view)

    def picture(self) -> Picture | None:
        return self._rules.picture(self._book, self.view) if self._rules.picture else None

    def bot(self, rng: Random) -> list[Order]:
        return self._rules.bot(self._book, self.view, rng)


class _Stored(msgspec.Struct, Generic[S], omit_defaults=True):
    state: S
    queue: Queue
    retake: int = 0
    called_off: Ending | None = None


class Game:
    def __init__(self, rules: Rules, book: Book, seed: str, state: Any, archive: Archive | None = None) -> None:
        self.rules = rules
        self.book = book
        self.seed = seed
        self.state = state
        self.queue = Queue()
        self.retake = 0
        self.called_off: Ending | None = None
        self.archive = archive or MemoryArchive()
        self._take_stock()

    def _take_stock(self) -> None:
        self._sights: dict[Viewer, Sight] = {}
        self.standing: Standing = self.rules.standing(self.state)
        if self.called_off:
            self.standing = Standing.ended(self.standing.phase + 1, self.called_off)

    @classmethod
    def start(
        cls, rules: Rules, book: Book, seed: str, now: datetime, archive: Archive | None = None
    ) -> tuple[Self, Step[Any]]:
        step = Step(book, now, Dice(seed))
        return cls(rules, book, seed, rules.setup(step), archive), step

    @classmethod
    def restore(cls, rules: Rules, book: Book, seed: str, stored: str, archive: Archive | None = None) -> Self:
        shape: Any = _Stored
        kept = msgspec.json.decode(stored, type=shape[rules.state])
        game = cls(rules, book, seed, kept.state, archive)
        game.queue, game.retake, game.called_off = kept.queue, kept.retake, kept.called_off
        if game.called_off:
            game._take_stock()
        return game

    def stored(self) -> str:
        return msgspec.json.encode(_Stored(self.state, self.queue, self.retake, self.called_off)).decode()

    def can_rename(self, old: str, new: str) -> bool:
        """Not if either name also means something else to the rules, nor where closed requests hold the old one."""
        if self.rules.ledger.kinds:
            return False
        try:
            neutral = msgspec.structs.replace(self.book, players=renamed(self.book.players, old, "\x00"))
            msgspec.structs.replace(self.book, players=renamed(self.book.players, old, new))
        except ValueError:
            return False
        start = self.rules.setup(Step(neutral, datetime.min.replace(tzinfo=UTC), Dice(self.seed)))
        elsewhere = msgspec.json.encode([neutral, start, msgspec.json.schema(self.rules.state)])
        return not any(msgspec.json.encode(name) in elsewhere for name in (old, new))

    def _office(self, viewer: Viewer) -> Office:
        return Office(self.rules.ledger, self.book, self.state, self.queue, self.archive, viewer)

    def sight(self, viewer: Viewer) -> Sight:
        if not (sight := self._sights.get(viewer)):
            view = self.rules.view(self.book, self.state, viewer)
            sight = self._sights[viewer] = Sight(self.rules, self.book, view, self._office(viewer))
        return sight

    def step(self, input: Input, now: datetime, on_file: Sheets) -> Step[Any]:
        """A `File` may raise `Impossible`, and then nothing has changed."""
        kept = {} if isinstance(input, Close) else {seat: list(orders) for seat, orders in on_file.items()}
        if isinstance(input, Close) and input.retake is not None:
            self.retake = input.retake
        step = Step(self.book, now, Dice(self.seed, self.retake), kept)
        match input:
            case Act(sender=sender, order=requests.RequestOrder() | requests.Approve() as order):
                Clerk(self._office(sender), step).hear(order)
            case Act(sender=sender, order=Adjust() as order) if self.rules.adjust:
                self.rules.adjust(self.book, self.state, Adjustment(sender.name or "", order, step))
            case Close() | Act() | Ring() | Delay():
                self.rules.step(self.state, input, step)
            case File(sender=sender):
                Clerk(self._office(sender), step).file(input)
            case Rewind(state=state):
                self.state = msgspec.convert(state, self.rules.state)
            case Rename(old=old, new=new):
                self.book, self.state, self.queue, step.on_file = renamed(
                    (self.book, self.state, self.queue, kept), old, new
                )
            case Finish(winners=winners):
                self.called_off, step.on_file = Ending(CALLED_OFF, winners), {}
        self._take_stock()
        return step
