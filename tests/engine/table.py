"""A game of any rule set, played by typed orders with dice that the test chooses."""

from datetime import UTC

import msgspec

from engine import dice
from engine.events import PUBLIC, Viewer
from engine.game import Game, language, make_book
from engine.playout import START
from engine.protocol import Act, Close, Ring
from orders.order import Timing
from orders.reader import read
from orders.reading import Expecting
from processor.reports.press import Press

PRESS = Press()


class Table:
    def __init__(self, monkeypatch, rules, seats=("Ana", "Bo"), staff=("Gwen",), **given):
        given["players"] = [{"name": seat} for seat in seats]
        self.game, first = Game.start(rules, make_book(rules, given), "seed", START)
        self.state, self.staff, self.now = self.game.state, staff, START
        self.on_file, self.told, self.faces = {}, first.told, []
        real = dice.face
        monkeypatch.setattr(dice, "face", lambda *roll: self.faces.pop(0) if self.faces else real(*roll))

    def rolls(self, *faces):
        self.faces = list(faces)

    def viewer(self, name):
        colleagues = tuple(other for other in self.staff if other != name) if name in self.staff else ()
        return Viewer(name, name in self.game.book.seats, name in self.staff, colleagues)

    def sight(self, name=None):
        game = Game(self.game.rules, self.game.book, "seed", self.state)
        return game.sight(self.viewer(name) if name else PUBLIC)

    def read(self, name, typed):
        sight = self.sight(name)
        expecting = Expecting(sight.prompt().due, sight.prompt().stem)
        return read(typed, language(self.game.rules, self.game.book), sight.names(), expecting)

    def _others(self, name, order):
        return [other for other in self.on_file.get(name, ()) if other.slot != order.slot]

    def problem(self, name, typed):
        (entry,) = self.read(name, typed).entries
        return self.sight(name).check(entry.order, self._others(name, entry.order))

    def send(self, name, typed):
        reading = self.read(name, typed)
        assert reading.entries and not reading.refusals and not reading.unread, reading
        for order in (entry.order for entry in reading.entries):
            problem = self.sight(name).check(order, self._others(name, order))
            assert problem is None or problem.warning, problem
            if order.timing is Timing.SEALED:
                self.on_file[name] = [*self._others(name, order), order]
            else:
                self._step(Act(self.viewer(name), order))

    def play(self, away=(), **orders):
        for name, typed in orders.items():
            self.send(name, typed)
        self._step(Close(self.on_file, away))

    def ring(self):
        timer = min(self.game.standing.timers, key=lambda timer: timer.at)
        self.now = timer.at
        self._step(Ring(timer.name))

    def _step(self, input):
        step = self.game.step(input, self.now, self.on_file)
        self.on_file, self.told = step.on_file, step.told
        self.story()  # Whatever a test brings about must have words.

    def story(self, name=None):
        """The last step as one player reads it, or else the whole of it."""
        told = [each.event for each in self.told if not name or each.to.includes(self.viewer(name))]
        plain = msgspec.json.decode(msgspec.json.encode(told))
        return PRESS.render("story.md.j2", story=plain, rules=self.game.rules.name, zone=UTC)

    def events(self, kind):
        return [told.event for told in self.told if isinstance(told.event, kind)]

    def refusal(self, name, typed):
        """The reason and the fix, whether it is the reader or the rules that refuse the order."""
        for refusal in self.read(name, typed).refusals:
            return refusal.reason, refusal.fix
        problem = self.problem(name, typed)
        assert problem and not problem.warning
        if problem.fix:
            mended = self.sight(name).check(problem.fix)
            assert mended is None or mended.warning, mended
        return problem.reason, problem.fix and str(problem.fix)

    def page(self, name, template):
        """One of the rule set's parts of a report."""
        sight, rules = self.sight(name), self.game.rules
        facts = {"book": self.game.book, "view": sight.view, "reader": self.viewer(name), "prompt": sight.prompt()}
        facts |= {"status": "running", "staff": self.staff, "zone": UTC, "rules_title": rules.title}
        facts |= {"owing": self.game.standing.awaited, "forecast": sight.forecast(self.on_file.get(name, []))}
        return PRESS.render(f"{rules.name}/{template}.md.j2", **facts)
