"""Bot games in memory, for balance and for timing the engine."""

import time
from collections import Counter
from collections.abc import Iterable

import msgspec

from engine.book import Book
from engine.events import PUBLIC, Viewer
from engine.game import Rules
from engine.playout import NAMES, Playout, bot_book
from processor.errors import UserError
from processor.turns.match import seat_problem


class Tally(msgspec.Struct):
    games: int = 0
    finished: int = 0
    endings: Counter[str] = msgspec.field(default_factory=Counter)
    wins: Counter[str] = msgspec.field(default_factory=Counter)
    starts: Counter[str] = msgspec.field(default_factory=Counter)  # By capital, where players have one.
    wins_by_capital: Counter[str] = msgspec.field(default_factory=Counter)
    phases: int = 0
    orders: int = 0
    engine_seconds: float = 0.0


class _TimedPlayout(Playout):
    def __init__(self, rules: Rules, book: Book, seed: str) -> None:
        super().__init__(rules, book, seed)
        self.thinking = 0.0  # All the time that is not the engine's.
        self.capitals: dict[str, str] = {}

    def note_capitals(self) -> None:
        """A seat's capital is the first that the public map shows it holding."""
        began = time.perf_counter()
        if len(self.capitals) < len(self.viewers) and (picture := self.game.sight(PUBLIC).picture()):
            shown = {picture.holders[place]: place for place in picture.capitals if place in picture.holders}
            self.capitals = shown | self.capitals
        self.thinking += time.perf_counter() - began

    def think(self, viewer: Viewer) -> str:
        """The view that an order is then checked against counts as the engine's time."""
        began = time.perf_counter()
        self.game.sight(viewer)
        seen = time.perf_counter()
        text = super().think(viewer)
        self.thinking += time.perf_counter() - (seen if text else began)
        return text


def book_for(rules: Rules, players: int | None, options: dict[str, object]) -> Book:
    """The first of the rule set's sample ways to play that seats this many, with `options` laid over it."""
    problem = f"there are names for {len(NAMES)} bots"
    for usual, sample in rules.samples.values() if (players or 0) <= len(NAMES) else ():
        try:
            book = bot_book(rules, players or usual, {**sample, **options})
        except msgspec.ValidationError as error:
            problem = str(error)
            continue
        if not (problem := seat_problem(rules, book) or ""):
            return book
    raise UserError(f"Cannot play {rules.name} that way: {problem}.")


def simulate(rules: Rules, book: Book, seeds: Iterable[str]) -> Tally:
    tally = Tally()
    for seed in seeds:
        began = time.perf_counter()
        playout = _TimedPlayout(rules, book, seed)
        for _ in playout.steps():
            playout.note_capitals()
        tally.starts.update(playout.capitals.values())
        tally.engine_seconds += time.perf_counter() - began - playout.thinking
        tally.games += 1
        tally.orders += playout.orders
        tally.phases += playout.game.standing.phase
        if ending := playout.game.standing.ending:
            tally.finished += 1
            tally.endings[ending.name] += 1
            tally.wins.update(ending.winners)
            tally.wins_by_capital.update(playout.capitals[seat] for seat in ending.winners if seat in playout.capitals)
    return tally
