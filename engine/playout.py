"""Bots playing a game in memory, their orders passing as text through the same reader and checks as anyone's."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from engine.book import Book
from engine.events import Viewer
from engine.game import Game, Rules, Sight, language, make_book
from engine.protocol import Act, Close, File, Input, Ring, Sheets, Step
from engine.requests import bot as request_bot
from engine.requests.orders import Story
from orders.order import Order, Timing
from orders.players import Pass
from orders.reader import read

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Mo", "Ned", "Oz", "Pip")
START = datetime(2030, 1, 1, tzinfo=UTC)
MOST_ROUNDS = 5000
UMPIRE = "Gwen"


class DeadEnd(Exception):
    """A bot's order was refused, or nothing can happen next."""


def bot_book(rules: Rules, players: int, options: dict[str, object], battles: str = "tabletop") -> Book:
    return make_book(
        rules, {"players": [{"name": name} for name in NAMES[:players]], "options": options, "battles": battles}
    )


def bot_text(sight: Sight, rng: Random, *, has_filed: bool) -> str:
    """What a bot would write. It leaves alone the sealed orders that it already has on file."""
    orders = request_bot.bot(sight.requests, sight.viewer.name, rng) if sight.requests else sight.bot(rng)
    return "\n".join(str(order) for order in orders if not (has_filed and order.timing is Timing.SEALED))


def has_run_its_course(game: Game) -> bool:
    return bool(game.standing.ending) or (game.rules.endless and game.standing.phase > game.rules.usual_phases)


class Playout:
    def __init__(self, rules: Rules, book: Book, seed: str) -> None:
        self.now = START
        self.game, _ = Game.start(rules, book, seed, self.now)
        self.language = language(rules, book)
        self.rng = Random(seed)
        self.on_file: Sheets = {}
        self.orders = 0
        self.viewers = [Viewer(seat, plays=True, colleagues=(UMPIRE,)) for seat in book.seats]
        self.viewers += [Viewer(UMPIRE, staff=True)] * bool(rules.ledger.kinds)

    def think(self, viewer: Viewer) -> str:
        return bot_text(self.game.sight(viewer), self.rng, has_filed=bool(self.on_file.get(viewer.name or "")))

    def steps(self) -> Iterator[tuple[Input, Step[Any]]]:
        """Plays to the end, or gives up after `MOST_ROUNDS`. An endless game is played for its usual length."""
        for _ in range(MOST_ROUNDS):
            if has_run_its_course(self.game):
                return
            orders, phase = self.orders, self.game.standing.phase
            for viewer in self.viewers:
                if self.game.standing.ending:
                    return
                yield from self._send(viewer, self.think(viewer))
            if self.game.standing.phase == phase:
                yield from self._wait(idle=self.orders == orders)

    def _send(self, viewer: Viewer, text: str) -> Iterator[tuple[Input, Step[Any]]]:
        if not text:
            return
        reading = read(text, self.language, self.game.sight(viewer).names())
        if reading.refusals or reading.unread:
            raise DeadEnd(f"{viewer.name} wrote {text!r}: {reading.refusals or reading.unread}")
        changes: list[Order] = []
        seat, story = viewer.name or "", ""
        for order in [entry.order for entry in reading.entries]:
            self.orders += 1
            self._check(viewer, order, changes if order.by_request else self.on_file.get(seat, []))
            if order.timing is Timing.SEALED:
                self.on_file = self.on_file | {seat: [*self.on_file.get(seat, ()), order]}
            elif order.by_request:
                changes.append(order)
            elif isinstance(order, Story):
                story = order.text
            elif order.timing is Timing.IMMEDIATE:
                yield self._step(Act(viewer, order))
        if changes:
            yield self._step(File(viewer, tuple(changes), story))

    def _check(self, viewer: Viewer, order: Order, others: list[Order]) -> None:
        problem = None if isinstance(order, Pass) else self.game.sight(viewer).check(order, others)
        if problem and not problem.warning:
            raise DeadEnd(f"{viewer.name} wrote {order}: {problem.reason}")

    def _wait(self, *, idle: bool) -> Iterator[tuple[Input, Step[Any]]]:
        standing = self.game.standing
        if self.game.rules.endless:
            yield from self._live_a_day()
        elif standing.timed:
            self.now += timedelta(days=1)
            yield self._step(Close(self.on_file))
        elif idle and standing.timers:
            timer = min(standing.timers, key=lambda timer: timer.at)
            self.now = timer.at
            yield self._step(Ring(timer.name))
        elif idle:
            raise DeadEnd(f"{standing.title} waits for nothing")

    def _live_a_day(self) -> Iterator[tuple[Input, Step[Any]]]:
        """Nobody is awaited in an endless game, so the calendar alone moves it on."""
        self.now += timedelta(days=1)
        for timer in [timer for timer in self.game.standing.timers if timer.at <= self.now]:
            yield self._step(Ring(timer.name))
        if (self.now - START).days % 7 == 0:
            yield self._step(Close(self.on_file))

    def _step(self, input: Input) -> tuple[Input, Step[Any]]:
        step = self.game.step(input, self.now, self.on_file)
        self.on_file = step.on_file
        return input, step
