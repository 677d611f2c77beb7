"""A sensible player."""

from random import Random

from engine.battles.bot import fight
from engine.rulesets.warden import armies
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.orders import Attack, Choose, Claim, Commander, Faction, List, Pick, Recruit, Seat
from engine.rulesets.warden.state import House
from engine.rulesets.warden.view import View
from orders.order import Order

_BANNERS = (
    ("Lannister", "Jaime Lannister"),
    ("Stark", "Brynden Tully"),
    ("Baratheon", "Stannis Baratheon"),
    ("Greyjoy", "Asha Greyjoy"),
    ("Free Folk", "Mance Rayder"),
    ("Bolton", "Ramsay Snow"),
)
_LEVIES = ("Archers", "Outriders", "Spearmen", "Household Guard", "Sellswords", "Heavy Horse")


def bot(book: WardenBook, view: View, rng: Random) -> list[Order]:
    seat, house = view.viewer.seat, view.house
    if not seat or not house or house.out or view.ending:
        return []
    return [*_muster(book, seat, house, rng), *_fight(view, seat, rng), *_march(book, view, seat, rng)]


def _muster(book: WardenBook, seat: str, house: House, rng: Random) -> list[Order]:
    if not house.faction:
        faction, commander = _BANNERS[book.seats.index(seat)]
        return [Faction(faction)] if house.commander else [Faction(faction), Commander(commander)]
    if armies.reward_to_choose(book, house):
        return [Choose(rng.choice(_LEVIES))]
    tables = [table for table in book.faction(house.faction).tables if armies.reward_to_roll(house.rewards, table)]
    return [Recruit(rng.choice(tables))] if tables else []


def _fight(view: View, seat: str, rng: Random) -> list[Order]:
    battle = view.battle
    if not battle or seat not in battle.sides:
        return []
    pool = view.pools[seat]
    orders: list[Order] = [List(tuple(rng.sample(pool, min(5, len(pool)))))] if pool and seat not in view.lists else []
    return orders + fight(battle, seat, rng)


def _march(book: WardenBook, view: View, seat: str, rng: Random) -> list[Order]:
    zones = rng.sample(view.open_zones, len(view.open_zones))
    if view.stage in ("draft", "seats") and zones:
        zones.sort(key=lambda zone: zone not in book.boons)
        return [Pick(tuple(zones[:8])) if view.stage == "draft" else Seat(tuple(zones[:4]))]
    if view.stage != "turn" or view.active != seat:
        return []
    seats = {house.seat for house in view.houses.values() if not house.out}
    if urgent := [zone for zone in zones if zone in seats]:
        return [Claim((urgent[0],))]
    prizes = [target for target in view.targets if target in seats or target in book.boons]
    if view.targets and (prizes or not zones or view.houses[seat].qualified):
        return [Attack(rng.choice(prizes or view.targets))]
    return [Claim(tuple(zones[:2]))]
