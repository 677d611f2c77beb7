"""Bots playing a game in memory, their orders passing as text through the same reader and checks as anyone's."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from engine.book import Book
from engine.events import Viewer
from engine.game import Game, Rules, Sight, language, make_book
from engine.protocol import Act, Close, Input, Ring, Sheets, Step
from orders.order import Order, Timing
from orders.players import Pass
from orders.reader import read

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Mo", "Ned", "Oz", "Pip")
START = datetime(2030, 1, 1, tzinfo=UTC)
MOST_ROUNDS = 5000


class DeadEnd(Exception):
    """A bot's order was refused, or nothing can happen next."""


def bot_book(rules: Rules, players: int, options: dict[str, object], battles: str = "tabletop") -> Book:
    return make_book(
        rules, {"players": [{"name": name} for name in NAMES[:players]], "options": options, "battles": battles}
    )


def bot_text(sight: Sight, rng: Random, *, has_filed: bool) -> str:
    """What a bot would write. It leaves alone the sealed orders that it already has on file."""
    return "\n".join(str(order) for order in sight.bot(rng) if not (has_filed and order.timing is Timing.SEALED))


class Playout:
    def __init__(self, rules: Rules, book: Book, seed: str) -> None:
        self.now = START
        self.game, _ = Game.start(rules, book, seed, self.now)
        self.language = language(rules, book)
        self.rng = Random(seed)
        self.on_file: Sheets = {}
        self.orders = 0
        self.viewers = [Viewer(seat, plays=True) for seat in book.seats]

    def think(self, viewer: Viewer) -> str:
        return bot_text(self.game.sight(viewer), self.rng, has_filed=bool(self.on_file.get(viewer.name or "")))

    def steps(self) -> Iterator[tuple[Input, Step[Any]]]:
        """Plays to the end, or gives up after `MOST_ROUNDS`."""
        for _ in range(MOST_ROUNDS):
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
        for entry in reading.entries:
            self.orders += 1
            self._check(viewer, entry.order)
            if entry.order.timing is Timing.SEALED:
                self.on_file.setdefault(viewer.name or "", []).append(entry.order)
            elif entry.order.timing is Timing.IMMEDIATE:
                yield self._step(Act(viewer, entry.order))

    def _check(self, viewer: Viewer, order: Order) -> None:
        others = self.on_file.get(viewer.name or "", ())
        problem = None if isinstance(order, Pass) else self.game.sight(viewer).check(order, others)
        if problem and not problem.warning:
            raise DeadEnd(f"{viewer.name} wrote {order}: {problem.reason}")

    def _wait(self, *, idle: bool) -> Iterator[tuple[Input, Step[Any]]]:
        standing = self.game.standing
        if standing.timed:
            self.now += timedelta(days=1)
            yield self._step(Close(self.on_file))
        elif idle and standing.timers:
            timer = min(standing.timers, key=lambda timer: timer.at)
            self.now = timer.at
            yield self._step(Ring(timer.name))
        elif idle:
            raise DeadEnd(f"{standing.title} waits for nothing")

    def _step(self, input: Input) -> tuple[Input, Step[Any]]:
        step = self.game.step(input, self.now, self.on_file)
        self.on_file = {seat: list(orders) for seat, orders in step.on_file.items()}
        return input, step
