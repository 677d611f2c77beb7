"""One game in play: a rule set, its book, its state and its dice."""

import tomllib
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Self

import msgspec

from engine.board.picture import Picture
from engine.book import Book
from engine.dice import Dice
from engine.events import Event, Viewer
from engine.protocol import Close, Forecast, Input, Problem, Prompt, RuleSet, Sheets, Standing, Step
from orders import players, staff
from orders.language import Language, language_of
from orders.names import Vocabulary
from orders.order import Order

Rules = RuleSet[Any, Any, Any]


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
    return language_of((*rules.kinds(book), *players.KINDS, *staff.KINDS))


class Sight:
    """The game as one viewer knows it at one moment."""

    def __init__(self, rules: Rules, book: Book, view: object) -> None:
        self._rules = rules
        self._book = book
        self.view = view

    def names(self) -> Vocabulary:
        return self._rules.names(self._book, self.view)

    def prompt(self) -> Prompt:
        return self._rules.prompt(self._book, self.view)

    def check(self, order: Order, others: Sequence[Order] = ()) -> Problem | None:
        return self._rules.check(self._book, self.view, order, others)

    def forecast(self, orders: Sequence[Order]) -> Forecast:
        """A PASS is all that its sender owes, whatever the rules ask for."""
        if any(isinstance(order, players.Pass) for order in orders):
            return Forecast(complete=True)
        return self._rules.forecast(self._book, self.view, orders)

    def answer(self, order: Order) -> Event:
        assert self._rules.answer, "a rule set with queries answers them"
        return self._rules.answer(self._book, self.view, order)

    def picture(self) -> Picture | None:
        return self._rules.picture(self._book, self.view) if self._rules.picture else None

    def bot(self, rng: Random) -> list[Order]:
        return self._rules.bot(self._book, self.view, rng)


class Game:
    def __init__(self, rules: Rules, book: Book, seed: str, state: msgspec.Struct) -> None:
        self.rules = rules
        self.book = book
        self.seed = seed
        self.state = state
        self.standing: Standing = rules.standing(state)
        self._sights: dict[Viewer, Sight] = {}

    @classmethod
    def start(cls, rules: Rules, book: Book, seed: str, now: datetime) -> tuple[Self, Step[Any]]:
        step = Step(book, now, Dice(seed))
        return cls(rules, book, seed, rules.setup(step)), step

    @classmethod
    def restore(cls, rules: Rules, book: Book, seed: str, stored: str) -> Self:
        return cls(rules, book, seed, msgspec.json.decode(stored, type=rules.state))

    def stored(self) -> str:
        return msgspec.json.encode(self.state).decode()

    def sight(self, viewer: Viewer) -> Sight:
        if viewer not in self._sights:
            self._sights[viewer] = Sight(self.rules, self.book, self.rules.view(self.book, self.state, viewer))
        return self._sights[viewer]

    def step(self, input: Input, now: datetime, on_file: Sheets) -> Step[Any]:
        kept = {} if isinstance(input, Close) else {seat: list(orders) for seat, orders in on_file.items()}
        step = Step(self.book, now, Dice(self.seed), kept)
        self.rules.step(self.state, input, step)
        self.standing = self.rules.standing(self.state)
        self._sights.clear()
        return step
