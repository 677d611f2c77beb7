"""A realm run by typed orders, in memory."""

from datetime import timedelta

from engine.events import PUBLIC, Viewer
from engine.game import Game, language, make_book
from engine.impossible import Impossible
from engine.playout import START
from engine.protocol import Act, File, Ring
from engine.requests.orders import Story
from engine.rulesets.houses import HOUSES, strength
from orders.order import Timing
from orders.reader import read


class Refused(Exception):
    pass


class Court:
    def __init__(self, players=("Ana", "Bo", "Cy"), staff=("Gwen", "Hal"), rules=HOUSES, **options):
        self.book = make_book(rules, {"players": [{"name": name} for name in players], "options": options})
        self.game, _ = Game.start(rules, self.book, "seed", START)
        self.players, self.staff, self.now, self.told = players, staff, START, []

    @property
    def realm(self):
        return self.game.state

    def viewer(self, name):
        return Viewer(
            name, name in self.players, name in self.staff, tuple(each for each in self.staff if each != name)
        )

    def sight(self, name=None):
        return self.game.sight(self.viewer(name) if name else PUBLIC)

    def read(self, name, typed):
        reading = read(typed, language(self.game.rules, self.book), self.sight(name).names())
        if reading.refusals or reading.unread:
            raise Refused(reading.refusals[0].reason if reading.refusals else "not read")
        return [entry.order for entry in reading.entries]

    def send(self, name, typed):
        """Returns the answer to a query, or else the id of the newest request."""
        changes, story, self.told = [], "", []
        for order in self.read(name, typed):
            if problem := self.sight(name).check(order, changes):
                raise Refused(problem.reason)
            if order.timing is Timing.QUERY:
                return self.sight(name).answer(order)
            if order.by_request:
                changes.append(order)
            elif isinstance(order, Story):
                story = order.text
            else:
                self._step(Act(self.viewer(name), order))
        if changes:
            self._step(File(self.viewer(name), tuple(changes), story))
        return f"R{self.game.queue.filed}"

    def _step(self, input):
        try:
            step = self.game.step(input, self.now, {})
        except Impossible as impossible:
            raise Refused(str(impossible)) from None
        self.told += step.told
        if step.refusal:
            raise Refused(step.refusal)

    def refusal(self, name, typed):
        try:
            self.send(name, typed)
        except Refused as refused:
            return str(refused)
        raise AssertionError(f"{typed} was accepted")

    def do(self, name, typed):
        """Files a request, and has it approved."""
        id = self.send(name, typed)
        if id in self.game.queue.open:
            self.send(self.staff[0], f"APPROVE {id}")
        return id

    def wait(self, days):
        self.now += timedelta(days=days)
        for timer in [timer for timer in self.game.standing.timers if timer.at <= self.now]:
            self._step(Ring(timer.name))

    def request(self, id):
        return self.game.queue.open.get(id) or self.game.archive.get(id)

    def heard(self, name):
        viewer = self.viewer(name) if name else PUBLIC
        return [told.event for told in self.told if told.to.includes(viewer)]

    def unit(self, id):
        return self.realm.units[id]

    def health(self, id):
        return strength.health(self.book, self.unit(id))

    def types(self, house):
        return sorted(unit.type for unit in self.realm.units_of(house).values() if unit.lives)


def marches(**how):
    """Ana's Swann has U1 to U5, of which U5 is Support. Bo's Caron has U6 to U9. U1 and U6 are the Honor Guards."""
    court = Court(**how)
    court.do("Ana", "FOUND Swann, Stormlands, major with ranged, ranged, support")
    court.do("Bo", "FOUND Caron, Stormlands, minor")
    return court


def at_war(court, attackers="U1, U2, U3"):
    court.do("Ana", f"WAR on Caron with {attackers}")
    court.do("Bo", "MUSTER B1 all")
    return court
