"""The bot's judgement: what each action is worth, roughly in stags. The rules themselves say what is legal."""

from collections.abc import Collection, Iterator
from functools import cached_property

from engine.rulesets.throne import holdings, marches, treasury, voyages
from engine.rulesets.throne.army import NOBODY, Army, Lot, lots_of
from engine.rulesets.throne.book import NO_SIGIL
from engine.rulesets.throne.command import Command
from engine.rulesets.throne.fields import Column, March, Purchase
from engine.rulesets.throne.orders import Action, Buy, Move, Sail, Split, Tax

Advice = tuple[float, Action]

LAND, CROWN = 5, 30
GREAT = 10  # More for a great castle, and more again for a rival's last, which puts them out.
LAST_REFUGE = 50
ONWARD = 0.43  # What is left of a prize's worth for each step that it lies further off.
HORIZON = 4
ENDGAME = 8  # In Crowns still needed, or rounds still to play.
MARGIN = 0.9  # The share of the defenders' might that will do for an invader, who wins the ties.
ESCORT = 4  # Knights to go with a siege weapon.


def might(army: Army) -> float:
    """In footmen. A bonus is worth far more than its price."""
    return army.footmen + 2.5 * army.archers + 10 * army.knights + (12 if army.siege and army.troops else 0)


class Council:
    def __init__(self, command: Command) -> None:
        self.book, self.realm, self.seat = book, realm, seat = command.book, command.realm, command.seat
        self.lands = [place for place in holdings.lands(realm, seat) if place not in realm.invaders]
        self.castles = [place for place in self.lands if holdings.has_castle(book, realm, place)]
        self.stacks = {place: army for place in self.lands if (army := realm.armies.get(place, NOBODY)).troops}
        self.prices = {item: treasury.price(book, realm, seat, item) for item in book.data.prices}
        self._terms: dict[str, tuple[float, int, float]] = {}

    def advice(self, faces: Collection[str]) -> Iterator[Advice]:
        if "tax" in faces:
            is_too_late = self.realm.round == len(self.book.calendar) and "spend" not in faces
            yield (1 if is_too_late else 6 + 0.6 * treasury.income(self.book, self.realm, self.seat).stags), Tax()
        if "spend" in faces and self.castles:
            yield from self._spend()
        for origin in self.stacks if "move" in faces or "split" in faces else ():
            army = self._free_to_march(origin)
            if army.troops and "move" in faces:
                yield from self._marches(origin, army)
                yield from self._voyages(origin, army)
            if army.troops > 1 and "split" in faces:
                yield from self._splits(origin, army)

    def _terms_of(self, place: str) -> tuple[float, int, float]:
        """What a territory is worth, and the siege weapons and the might that it takes."""
        book, realm = self.book, self.realm
        if realm.holders.get(place) == self.seat or place in realm.invaders:
            return 0, 0, 0
        defence = might(realm.armies[place]) * MARGIN if place in realm.armies else 0
        if not holdings.has_castle(book, realm, place):
            return LAND, 0, defence
        worth = CROWN * holdings.worth(book, place) + GREAT * (place in book.great_castles)
        worth += LAST_REFUGE * (place in self._refuges.values())
        if book.sigils.get(place, NO_SIGIL).curse_die and not self._is_near_the_end():
            return 0, 0, 0
        ties = defence and holdings.defender_wins_ties(book, realm, place)
        return worth, marches.siege_needed(book, realm, self.seat, place), defence * (2 if ties else 1)

    def _is_near_the_end(self) -> bool:
        """A cursed castle, held for many rounds, kills its holder."""
        crowns_short = self.book.data.crowns_to_win - holdings.crowns(self.book, self.realm, self.seat)
        return min(crowns_short, len(self.book.calendar) - self.realm.round) <= ENDGAME

    def _gain(self, place: str, siege: int, strength: float) -> float:
        """From entering a territory, if it can be taken."""
        if place not in self._terms:
            self._terms[place] = self._terms_of(place)
        worth, engines, defence = self._terms[place]
        return worth if siege >= engines and strength >= defence else 0

    @cached_property
    def _prizes(self) -> list[str]:
        return [place for place in (*self.book.castles, *self.realm.built) if place not in self.castles]

    def _outlook(self, place: str, army: Army) -> float:
        """From standing in a territory: the best castle within the horizon, and a little for the next best."""
        if not army.troops or not (army.siege or self.book.options.open_castles):
            return 0
        steps, strength = self.book.distances[place], might(army)
        near = (prize for prize in self._prizes if 0 < steps.get(prize, 0) <= HORIZON)
        gains = sorted([0, 0, *(self._gain(prize, army.siege, strength) * ONWARD ** steps[prize] for prize in near)])
        return gains[-1] + 0.3 * gains[-2]

    def _foes(self, place: str) -> list[Army]:
        armies, holders = self.realm.armies, self.realm.holders
        return [armies[at] for at in self.book.neighbours[place] if at in armies and holders[at] != self.seat]

    def _threat(self, place: str) -> float:
        return max((might(army) for army in self._foes(place) if army.siege), default=0)

    @cached_property
    def _refuges(self) -> dict[str, str]:
        """Of each house that has only one great castle, that castle."""
        held = [(seat, castle) for castle in self.book.great_castles if (seat := self.realm.holders.get(castle))]
        seats = [seat for seat, _ in held]
        return {seat: castle for seat, castle in held if seats.count(seat) == 1}

    def _free_to_march(self, origin: str) -> Army:
        """A house's only great castle keeps its garrison while a siege weapon is at the gate."""
        return NOBODY if origin == self._refuges.get(self.seat) and self._threat(origin) else self.stacks[origin]

    def _entry(self, origin: str, target: str, army: Army) -> float:
        """From marching in, less what the sea would take."""
        gain = self._gain(target, army.siege, might(army))
        if gain and marches.is_by_sea(self.book, origin, target):
            return gain * (1 - marches.sea_risk(self.book, self.realm) / 6)
        return gain

    def _marches(self, origin: str, army: Army) -> Iterator[Advice]:
        book, realm = self.book, self.realm
        staying, best = self._outlook(origin, army), (0.0, origin)
        further = sorted(marches.two_steps(book, realm, self.seat, origin)) if army.siege else []
        for target in (*book.neighbours[origin], *further):
            invader, is_own = realm.invaders.get(target), realm.holders.get(target) == self.seat
            if invader and is_own:
                gain = 2.0 * CROWN if might(army + realm.armies[target]) > might(invader.army) else 0
            elif (gain := self._entry(origin, target, army)) or (army.siege and is_own):
                gain += (self._outlook(target, army) - staying) * (0.8 if gain >= CROWN else 1.5)
            best = max(best, (gain, target))
        if best[0] > 0:
            yield best[0], Move(March((Lot("all"),), origin, best[1]))

    def _splits(self, origin: str, army: Army) -> Iterator[Advice]:
        """A scout takes the lesser prize, or half the army does if that needs a siege weapon or a fight."""
        half = Army(army.footmen // 2, army.archers // 2, army.knights // 2, army.siege // 2)
        staying = self._outlook(origin, army)
        for lesser in dict.fromkeys((army.cheapest(1), half) if army.siege else (half,)):
            if not lesser.troops:
                continue
            ours, theirs = (self._best_two(origin, part) for part in (army - lesser, lesser))
            if pairs := [(a + b, one, other) for a, one in ours for b, other in theirs if one != other]:
                gain, one, other = max(pairs)
                columns = Column(lots_of(lesser), other), Column(lots_of(army - lesser), one)
                yield gain - 0.8 * staying + 3, Split(origin, columns)

    def _best_two(self, origin: str, army: Army) -> list[tuple[float, str]]:
        gains = ((self._entry(origin, place, army), place) for place in self.book.neighbours[origin])
        return sorted((gain + 0.8 * self._outlook(place, army), place) for gain, place in gains if gain)[-2:]

    def _landings(self, port: str, army: Army) -> list[tuple[float, str]]:
        book = self.book
        reach = max((sigil.ports_a_move for sigil in holdings.sigils(book, self.realm, self.seat).values()), default=1)
        near = (other for other in book.map.ports if 0 < voyages.ports_apart(book, port, other) <= reach)
        return [(self._gain(other, army.siege, might(army)), other) for other in near]

    def _voyages(self, origin: str, army: Army) -> Iterator[Advice]:
        if fleet := self.realm.fleet(origin, self.seat):
            cargo = voyages.stow(self.book, army - Army(siege=max(0, army.siege - fleet.ships)), fleet.ships)
            for gain, port in self._landings(origin, cargo) if cargo.troops else ():
                if gain:
                    gain += 0.8 * (self._outlook(port, cargo) - self._outlook(origin, army))
                    yield gain, Sail(None, origin, port, lots_of(cargo), land=True)

    def _spend(self) -> Iterator[Advice]:
        """As many castles as can be had, or none; and with the rest, the muster that opens the most."""
        stags, price = self.realm.stags[self.seat], self.prices["castles"]
        in_the_box = self.book.data.bought_castles.in_the_box - len(self.realm.built)
        sites = [place for place in self.lands if place not in self.castles and not self._threat(place)]
        for built in dict.fromkeys((0, min(in_the_box, len(sites), stags // price))):
            musters = [self._muster(site, stags - built * price) for site in self.castles]
            worth, muster = max(musters, key=lambda each: each[0])
            purchases = [Purchase((Lot(1, "castles"),), site) for site in sites[:built]]
            if purchases := purchases + ([muster] if worth > 0 else []):
                yield 2 * CROWN * built + max(worth, 0), Buy(tuple(purchases))

    def _muster(self, site: str, stags: int) -> tuple[float, Purchase]:
        there, prices, threat = self.realm.armies.get(site, NOBODY), self.prices, self._threat(site)
        before, best = self._outlook(site, there), (0.0, Purchase((), site))
        # An army that is already on its way will take the same castles.
        steps = self.book.distances[site]
        rivalled = any(army.siege and 0 < steps.get(at, 0) <= 2 for at, army in self.stacks.items())
        enough = max(ESCORT, int(max(map(might, self._foes(site)), default=0) * MARGIN / might(Army(knights=1))) + 1)
        can_launch = site in self.book.map.ports and not self.realm.fleet(site, self.seat)
        for engines, ships in ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1)) if can_launch else ((0, 0), (1, 0), (2, 0)):
            spare = stags - engines * prices["siege"] - ships * prices["ships"]
            if spare < (0 if there.troops and (engines or ships) else prices["knights"]):
                continue
            knights = min(spare // prices["knights"], enough)
            army = there + Army(knights=knights, siege=engines)
            outlook = self._outlook(site, army)
            if ships:
                outlook = max([outlook, *(1.3 * ONWARD * gain for gain, _ in self._landings(site, army))])
            worth = (
                (outlook - before) * (0.9 if rivalled else 1.8) - 0.15 * (stags - spare) + knights * bool(army.siege)
            )
            if might(there) < threat <= might(army):
                worth += CROWN * (2 if site == self._refuges.get(self.seat) else 0.5)
            lots = (Lot(engines, "siege"), Lot(ships, "ships"), Lot(knights, "knights"))
            best = max(
                best, (worth, Purchase(tuple(lot for lot in lots if lot.amount), site)), key=lambda each: each[0]
            )
        return best
