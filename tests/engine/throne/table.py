"""An Iron Throne game set up in any position, played by typed orders with dice that the test chooses."""

from datetime import UTC

import msgspec

from engine import dice
from engine.events import PUBLIC, Viewer
from engine.game import Game, language, make_book
from engine.playout import START
from engine.protocol import Close
from engine.rulesets.throne import THRONE, holdings
from engine.rulesets.throne.army import NOBODY, UNITS, named
from engine.rulesets.throne.counts import take_lots
from engine.rulesets.throne.state import Fleet
from orders.fields import Context
from orders.names import NO_NAMES
from orders.reader import read
from processor.reports.press import Press

CAPITALS = {"Ana": "Winterfell", "Bo": "Riverrun", "Cy": "Highgarden", "Di": "Sunspear"}
PRESS = Press()
IDLE = "1 SKIP\n2 SKIP\n3 SKIP"


def army(typed):
    return named(take_lots(typed, Context({"territory": NO_NAMES}), UNITS)[0])


class Table:
    """Ana, Bo, Cy and Di sit in that order, in `CAPITALS`. Dice show 4 unless the test says otherwise."""

    def __init__(self, monkeypatch, seated=True, data=None, **options):
        given = {"players": [{"name": seat} for seat in CAPITALS], "options": options, "data": data or {}}
        self.book = make_book(THRONE, given)
        self.game, _ = Game.start(THRONE, self.book, "seed", START)
        self.state, self.realm, self.faces, self.told = self.game.state, self.game.state.realm, [], []
        if seated:
            self.close(**{seat: f"CAPITAL {castle}" for seat, castle in CAPITALS.items()})
            self.state.order = tuple(CAPITALS)
        monkeypatch.setattr(dice, "face", lambda _, __, sides: self.faces.pop(0) if self.faces else min(4, sides))

    def give(self, seat, place, troops="", stags=None):
        self.realm.holders[place] = seat
        self.realm.station(place, army(troops))
        self.realm.stags[seat] = self.realm.stags[seat] if stags is None else stags
        return self

    def moor(self, seat, port, ships, cargo=""):
        self.realm.moor(port, Fleet(seat, ships, army(cargo)))
        return self

    def amend(self, seat, **changes):
        self.state.houses[seat] = msgspec.structs.replace(self.state.houses[seat], **changes)

    def rolls(self, *faces):
        self.faces = list(faces)

    def sight(self, seat=None):
        return Game(THRONE, self.book, "seed", self.state).sight(Viewer(seat, plays=True) if seat else PUBLIC)

    def orders(self, seat, typed):
        reading = read(typed, language(THRONE, self.book), self.sight(seat).names())
        assert (reading.refusals, reading.unread) == ([], [])
        return [entry.order for entry in reading.entries]

    def problem(self, seat, typed):
        """With the last of these orders."""
        *others, last = self.orders(seat, typed)
        return self.sight(seat).check(last, others)

    def refusal(self, seat, typed):
        problem = self.problem(seat, typed)
        assert not problem.warning
        return problem.reason

    def close(self, **typed):
        self._step({seat: self.orders(seat, text) for seat, text in typed.items()})

    def play(self, **typed):
        """A round in which every card that is not written is skipped."""
        sheets = {seat: self.orders(seat, IDLE) + self.orders(seat, typed.get(seat, "")) for seat in self.state.order}
        self._step(sheets)

    def _step(self, sheets):
        """Every event is put into words, since bots never bring some of them about."""
        self.told = self.game.step(Close(sheets), START, {}).told
        plain = msgspec.json.decode(msgspec.json.encode([told.event for told in self.told]))
        self.story = PRESS.render("story.md.j2", story=plain, rules="throne", zone=UTC)

    def events(self, kind):
        return [told.event for told in self.told if isinstance(told.event, kind)]

    def at(self, place):
        return self.realm.holders.get(place), str(self.realm.armies.get(place, NOBODY))

    def fleets(self, port):
        return [(fleet.seat, fleet.ships, str(fleet.cargo)) for fleet in self.realm.fleets.get(port, ())]

    def crowns(self, seat):
        return holdings.crowns(self.book, self.realm, seat)

    @property
    def ending(self):
        return (ending := self.game.standing.ending) and (ending.name, *ending.winners)
