"""A Warden game set up in any position, played by typed orders with dice that the test chooses."""

from engine import dice
from engine.events import PUBLIC, Viewer
from engine.game import Game, language, make_book
from engine.playout import START
from engine.protocol import Act, Close, Ring
from engine.rulesets.warden import WARDEN
from orders.order import Timing
from orders.reader import read


class Table:
    def __init__(self, monkeypatch, seats=("Ana", "Bo"), staff=("Gwen",), battles="tabletop", **options):
        given = {"players": [{"name": seat} for seat in seats], "options": options, "battles": battles}
        self.game, _ = Game.start(WARDEN, make_book(WARDEN, given), "seed", START)
        self.state, self.staff, self.now = self.game.state, staff, START
        self.on_file, self.told, self.faces = {}, [], []
        real = dice.face
        monkeypatch.setattr(dice, "face", lambda *roll: self.faces.pop(0) if self.faces else real(*roll))

    def position(self, **holdings):
        """Each player's zones; on the march, the first is the Seat. Turns go in the order given."""
        for seat, zones in holdings.items():
            names = zones.split(", ") if zones else []
            self.state.holders |= dict.fromkeys(names, seat)
            self.state.houses[seat].seat = names[0] if self.game.book.marching else None
        self.state.order, self.state.active = tuple(holdings), next(iter(holdings))
        self.state.stage, self.state.turn = "turn", 1
        return self

    def rolls(self, *faces):
        self.faces = list(faces)

    def viewer(self, name):
        colleagues = tuple(other for other in self.staff if other != name) if name in self.staff else ()
        return Viewer(name, name in self.state.houses, name in self.staff, colleagues)

    def sight(self, name=None):
        return Game(WARDEN, self.game.book, "seed", self.state).sight(self.viewer(name) if name else PUBLIC)

    def _read(self, name, typed):
        (entry,) = read(typed, language(WARDEN, self.game.book), self.sight(name).names()).entries
        return entry.order

    def problem(self, name, typed):
        return self.sight(name).check(self._read(name, typed))

    def send(self, name, typed):
        problem, order = self.problem(name, typed), self._read(name, typed)
        assert problem is None or problem.warning, problem
        if order.timing is Timing.SEALED:
            self.on_file[name] = [order]
        else:
            self._step(Act(self.viewer(name), order))

    def play(self, **orders):
        for name, typed in orders.items():
            self.send(name, typed)
        self._step(Close(self.on_file))

    def fight(self, winner, *faces):
        """Both sides report the open battle as won by `winner`, or drawn for None."""
        battle = self.state.battle
        self.rolls(*faces)
        for side in battle.sides:
            if self.state.battle:
                self.send(side, f"RESULT {battle.id} {battle.outcome_for(side, winner)}")

    def battle(self, winner, *faces):
        """Whoever's turn it is attacks the first zone that they can."""
        active = self.state.active
        self.play(**{active: f"ATTACK {self.sight(active).view.targets[0]}"})
        self.fight(winner, *faces)

    def ring(self):
        (timer,) = self.game.standing.timers
        self.now = timer.at
        self._step(Ring(timer.name))

    def _step(self, input):
        step = self.game.step(input, self.now, self.on_file)
        self.on_file, self.told = step.on_file, step.told

    def events(self, kind):
        return [told.event for told in self.told if isinstance(told.event, kind)]

    def holder(self, zone):
        return self.state.holders[zone]

    def zones(self, seat):
        return {zone for zone, holder in self.state.holders.items() if holder == seat}

    @property
    def points(self):
        return tuple(house.points for house in self.state.houses.values())

    def pool(self, seat):
        return self.sight().view.pools[seat]
