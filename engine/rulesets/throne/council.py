"""The bot's judgement: what each action is worth, roughly in stags. The rules themselves say what is legal."""

from collections.abc import Collection, Iterator
from functools import cached_property

from engine.rulesets.throne import holdings, marches, treasury, voyages
from engine.rulesets.throne.army import NOBODY, Army, Lot, lots_of
from engine.rulesets.throne.command import Command
from engine.rulesets.throne.fields import Column, Purchase
from engine.rulesets.throne.orders import Action, Buy, Move, Sail, Split, Tax

Advice = tuple[float, Action]

CROWN = 30
ONWARD = 0.45  # What a prize is worth for being one step further off.
MARGIN = 1.1  # How much stronger than the defenders an invader likes to be, beyond winning the ties.


def might(army: Army) -> float:
    """In footmen. A bonus is worth far more than its price."""
    return army.footmen + 2.5 * army.archers + 10 * army.knights + (12 if army.siege and army.troops else 0)


class Council:
    def __init__(self, command: Command) -> None:
        self.book, self.realm, self.seat = command.book, command.realm, command.seat
        self.lands = [place for place in holdings.lands(self.realm, self.seat) if place not in self.realm.invaders]
        self.castles = [place for place in self.lands if holdings.has_castle(self.book, self.realm, place)]
        self.stacks = {place: army for place in self.lands if (army := self.realm.armies.get(place, NOBODY)).troops}
        self._prizes: dict[str, float] = {}

    def advice(self, faces: Collection[str]) -> Iterator[Advice]:
        if "tax" in faces:
            taxed = treasury.income(self.book, self.realm, self.seat)
            has_plenty = self.realm.stags[self.seat] > 3 * max(taxed.stags, 20)
            yield (5 if has_plenty else 14 + taxed.stags * 0.7), Tax()
        if "spend" in faces:
            yield from self._spend()
        for origin in self.stacks if "move" in faces or "split" in faces else ():
            army = self._free_to_march(origin)
            if army.troops and "move" in faces:
                yield from self._marches(origin, army)
                yield from self._voyages(origin, army)
            if army.troops > 1 and "split" in faces:
                yield from self._splits(origin, army)

    def _prize(self, place: str) -> float:
        if place not in self._prizes:
            book, realm = self.book, self.realm
            if realm.holders.get(place) == self.seat or place in realm.invaders:
                self._prizes[place] = 0
            elif holdings.has_castle(book, realm, place):
                self._prizes[place] = CROWN * holdings.worth(book, place) + 10 * (place in book.great_castles)
            else:
                self._prizes[place] = 8
        return self._prizes[place]

    def _defence(self, place: str) -> float:
        """The might that it takes to be fairly sure of a territory."""
        strength = might(self.realm.armies.get(place, NOBODY)) * MARGIN
        return strength * 2 if strength and holdings.defender_wins_ties(self.book, self.realm, place) else strength

    def _gain(self, place: str, army: Army) -> float:
        """From entering a territory with this army, if it can be taken."""
        if not (prize := self._prize(place)) or army.siege < marches.siege_needed(
            self.book, self.realm, self.seat, place
        ):
            return 0
        return prize if might(army) >= self._defence(place) else 0

    def _outlook(self, place: str, army: Army) -> float:
        """From standing in a territory, for what can be taken next."""
        beside = self.book.neighbours[place]
        if best := max(self._gain(other, army) for other in beside) if beside else 0:
            if best >= CROWN or not army.siege:
                return ONWARD * best
        if not army.siege:
            return 0
        further = {far for other in beside for far in self.book.neighbours[other]} - {place}
        return ONWARD**2 * max((self._gain(far, army) for far in further), default=0)

    def _threat(self, place: str) -> float:
        armies, holders = self.realm.armies, self.realm.holders
        near = (
            armies[other] for other in self.book.neighbours[place] if other in armies and holders[other] != self.seat
        )
        return max((might(army) for army in near if army.siege), default=0)

    @cached_property
    def _last_refuge(self) -> str | None:
        great = [castle for castle in self.castles if castle in self.book.great_castles]
        return great[0] if len(great) == 1 else None

    def _free_to_march(self, origin: str) -> Army:
        """A house's only great castle keeps its knights while a siege weapon is at the gate."""
        army = self.stacks[origin]
        return Army(army.footmen // 2) if origin == self._last_refuge and self._threat(origin) else army

    def _toll(self, origin: str, target: str) -> float:
        by_sea = marches.is_by_sea(self.book, origin, target)
        return 1 - marches.sea_risk(self.book, self.realm) / 6 if by_sea else 1

    def _marches(self, origin: str, army: Army) -> Iterator[Advice]:
        book, realm = self.book, self.realm
        staying, best = self._outlook(origin, army), (0.0, origin)
        further = sorted(marches.two_steps(book, realm, self.seat, origin)) if army.siege else []
        for target in (*book.neighbours[origin], *further):
            invader = realm.invaders.get(target)
            if invader and realm.holders[target] == self.seat:
                gain = CROWN * 2.0 if might(army + realm.armies[target]) > might(invader.army) else 0
            elif (gain := self._gain(target, army)) or (army.siege and realm.holders.get(target) == self.seat):
                gain += (self._outlook(target, army) - staying) * (1 if gain >= CROWN else 2)
            best = max(best, (gain * self._toll(origin, target), target))
        if best[0] > 0:
            yield best[0], Move((Lot("all"),) if army == self.stacks[origin] else lots_of(army), origin, best[1])

    def _splits(self, origin: str, army: Army) -> Iterator[Advice]:
        """A scout takes the lesser prize, or half the army does if that needs a siege weapon or a fight."""
        scout = army.cheapest(1) if army.siege else army.cheapest(army.troops // 2)
        half = Army(army.footmen // 2, army.archers // 2, army.knights // 2, army.siege // 2)
        beside = self.book.neighbours[origin]
        for lesser in dict.fromkeys((scout, half)):
            if not (lesser.troops and (army - lesser).troops):
                continue
            gains = [
                sorted(((self._gain(place, part) * self._toll(origin, place), place) for place in beside), reverse=True)
                for part in (army - lesser, lesser)
            ]
            pairs = [
                (a + b, one, other) for a, one in gains[0][:2] for b, other in gains[1][:2] if a and b and one != other
            ]
            if pairs:
                gain, one, other = max(pairs)
                gain += self._outlook(one, army - lesser) - self._outlook(origin, army) + 4
                yield gain, Split(origin, (Column(lots_of(lesser), other), Column(lots_of(army - lesser), one)))

    def _landings(self, port: str) -> list[str]:
        book = self.book
        reach = max((s.ports_a_move for s in holdings.sigils(book, self.realm, self.seat).values()), default=1)
        return [other for other in book.map.ports if 0 < voyages.ports_apart(book, port, other) <= reach]

    def _voyages(self, origin: str, army: Army) -> Iterator[Advice]:
        if fleet := self.realm.fleet(origin, self.seat):
            cargo = voyages.stow(self.book, army - Army(siege=army.siege - 1) if army.siege else army, fleet.ships)
            for port in self._landings(origin):
                if cargo.troops and (gain := self._gain(port, cargo)):
                    yield gain + 2, Sail(None, origin, port, lots_of(cargo), land=True)

    def _spend(self) -> Iterator[Advice]:
        """Castles while there is money for them; then a siege train, ships and knights where they open the most."""
        book, realm, seat = self.book, self.realm, self.seat
        if not self.castles:
            return
        price = {item: treasury.price(book, realm, seat, item) for item in book.data.prices}
        stags, gain, purchases = realm.stags[seat], 0.0, []
        in_the_box = book.data.bought_castles.in_the_box - len(realm.built)
        sites = [place for place in self.lands if place not in self.castles and not self._threat(place)]
        has_train = any(army.siege for army in self.stacks.values())
        for site in sites[: min(in_the_box, stags // price["castles"])] if has_train else ():
            purchases.append(Purchase((Lot(1, "castles"),), site))
            stags, gain = stags - price["castles"], gain + CROWN * 1.3
        musters = [self._muster(site, stags, price["siege"], price["ships"], price["knights"]) for site in self.castles]
        worth, purchase = max(musters, key=lambda each: each[0])
        if purchase.lots:
            purchases.append(purchase)
        if purchases:
            yield gain + worth, Buy(tuple(purchases))

    def _muster(self, site: str, stags: int, siege: int, ship: int, knight: int) -> tuple[float, Purchase]:
        there, lots, worth = self.realm.armies.get(site, NOBODY), [], 0.0
        spare = stags - (0 if there.troops else knight)
        walls = [place for place in self.book.neighbours[site] if self._prize(place) >= CROWN]
        needed = min((marches.siege_needed(self.book, self.realm, self.seat, place) for place in walls), default=1)
        engines = max(0, min(max(needed, 1 + (len(walls) > 1 and stags > 3 * siege)) - there.siege, spare // siege))
        army = there + Army(knights=(stags - engines * siege) // knight, siege=engines)
        outlook = self._outlook(site, army)
        if engines and (outlook or not any(stack.siege for stack in self.stacks.values())):
            lots.append(Lot(engines, "siege"))
            stags, spare, worth = stags - engines * siege, spare - engines * siege, 15
        if site in self.book.map.ports and army.siege and spare >= ship and not self.realm.fleet(site, self.seat):
            overseas = ONWARD * max((self._gain(port, army) for port in self._landings(site)), default=0)
            if overseas > outlook:
                lots.append(Lot(1, "ships"))
                stags, outlook = stags - ship, overseas
        if stags >= knight and (army.siege or self._threat(site)):
            lots.append(Lot("max", "knights"))
            worth += min(stags, 30) * 0.3
        worth += 2 * (outlook - (self._outlook(site, there) if there.troops else 0)) + 0.1 * outlook
        if self._threat(site) > might(there):
            worth += min(stags, CROWN) * (2 if site == self._last_refuge else 0.5)
        return (worth if lots else 0), Purchase(tuple(lots), site)
