"""What the map shows."""

from collections.abc import Iterator

from engine.board.picture import Picture, Piece
from engine.rulesets.throne import holdings
from engine.rulesets.throne.army import Army
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.fields import OPEN_SEA
from engine.rulesets.throne.state import Realm
from engine.rulesets.throne.view import View
from orders.wording import count

_KEYS = {
    "capital": "Capital",
    "citadel": "Great castle",
    "castle": "Castle",
    "port": "Port, in order",
    "route": "Sea route",
    "army": "Troops",
    "siege": "Siege weapon",
    "fleet": "Ships",
}


def picture(book: ThroneBook, view: View) -> Picture:
    realm = view.realm
    return Picture(
        seats={
            seat: "out" if house.out else count(holdings.crowns(book, realm, seat), "Crown")
            for seat, house in view.houses.items()
        },
        holders=realm.holders,
        capitals=tuple(
            house.capital
            for seat, house in view.houses.items()
            if house.capital and realm.holders.get(house.capital) == seat
        ),
        moves=view.moves,
        pieces=tuple(_pieces(book, realm)),
        routes=book.map.sea_routes,
        keys=_KEYS,
    )


def _pieces(book: ThroneBook, realm: Realm) -> Iterator[Piece]:
    for castle in (*book.castles, *realm.built):
        yield Piece(castle, "citadel" if castle in book.great_castles else "castle")
    for place, army in realm.armies.items():
        yield from _stack(place, realm.holders[place], army)
    for place, invader in realm.invaders.items():
        yield from _stack(place, invader.seat, invader.army)
    for number, port in enumerate(book.map.ports, 1):
        yield Piece(port, "port", label=str(number))
    for port, fleets in realm.fleets.items():
        if port != OPEN_SEA:
            yield from (Piece(port, "fleet", fleet.seat, str(fleet.ships)) for fleet in fleets)


def _stack(place: str, seat: str, army: Army) -> Iterator[Piece]:
    if army.troops:
        yield Piece(place, "army", seat, str(army.troops))
    if army.siege:
        yield Piece(place, "siege", seat, str(army.siege) if army.siege > 1 else "")
