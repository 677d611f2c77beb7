"""Where a player may go. The checks and the turn itself both ask here, so they cannot disagree."""

from collections.abc import Mapping

from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.state import House

Holders = Mapping[str, str | None]


def free_zones(holders: Holders) -> list[str]:
    return [zone for zone, holder in holders.items() if holder is None]


def frontier(book: WardenBook, holders: Holders, seat: str, house: House) -> list[str]:
    """The zones of others, or of nobody, that a seat may enter."""
    others = [zone for zone, holder in holders.items() if holder != seat]
    if not book.marching:
        return others
    beside = {near for zone, holder in holders.items() if holder == seat for near in book.board.borders[zone]}
    return [zone for zone in others if zone in beside or zone == house.seat]


def claimable(book: WardenBook, holders: Holders, seat: str, house: House) -> list[str]:
    return [zone for zone in frontier(book, holders, seat, house) if holders[zone] is None]


def targets(book: WardenBook, holders: Holders, seat: str, houses: Mapping[str, House]) -> list[str]:
    """The zones that a seat may attack; or, for one that is qualified and borders nobody, the rivals themselves."""
    zones = [zone for zone in frontier(book, holders, seat, houses[seat]) if holders[zone]]
    if zones or not (book.marching and houses[seat].qualified):
        return zones
    return [rival for rival, house in houses.items() if rival != seat and not house.out]


def open_seats(book: WardenBook, holders: Holders) -> list[str]:
    """Where a Seat may still go: beside no other or, on a crowded map, beside as few as can be."""
    crowding = {zone: sum(bool(holders[near]) for near in book.board.borders[zone]) for zone in free_zones(holders)}
    return [zone for zone, neighbours in crowding.items() if neighbours == min(crowding.values())]


def origin(book: WardenBook, holders: Holders, seat: str, target: str) -> str | None:
    """Which of a seat's zones a march on `target` is drawn from: the nearest."""
    column, row = book.board.holds[target]

    def distance(zone: str) -> tuple[bool, int]:
        place = book.board.holds[zone]
        return zone not in book.board.borders[target], (place.column - column) ** 2 + (place.row - row) ** 2

    return min((zone for zone, holder in holders.items() if holder == seat), key=distance, default=None)
