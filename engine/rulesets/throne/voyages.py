"""Ships: their reach along the ring of ports, their cargo, and landing it."""

from engine.rulesets.throne import holdings, marches
from engine.rulesets.throne.army import NOBODY, Army, Lot, counted, named
from engine.rulesets.throne.book import NO_SIGIL, ThroneBook
from engine.rulesets.throne.command import Command, Hopeless, Illegal
from engine.rulesets.throne.events import Arrival, Landed, Sailed
from engine.rulesets.throne.fields import OPEN_SEA
from engine.rulesets.throne.orders import Land, Sail
from engine.rulesets.throne.state import Fleet, Realm
from orders.wording import listing


def places(book: ThroneBook, cargo: Army) -> int:
    return cargo.troops + cargo.siege * book.data.ships.siege_places


def fits(book: ThroneBook, cargo: Army, ships: int) -> bool:
    return places(book, cargo) <= ships * book.data.ships.places


def stow(book: ThroneBook, cargo: Army, ships: int) -> Army:
    """What is left when the cheapest pieces have gone overboard until the rest fit."""
    room = ships * book.data.ships.places
    cargo -= cargo.cheapest(max(0, places(book, cargo) - room))
    return cargo if fits(book, cargo, ships) else Army(siege=room // book.data.ships.siege_places)


def ports_apart(book: ThroneBook, one: str, other: str) -> int:
    ring = book.map.ports
    gap = abs(ring.index(one) - ring.index(other))
    return min(gap, len(ring) - gap)


def next_ports(book: ThroneBook, port: str) -> list[str]:
    return [other for other in book.map.ports if ports_apart(book, port, other) == 1]


def require_port(book: ThroneBook, place: str) -> None:
    if place not in book.map.ports:
        raise Hopeless(f"{place} has no port. The ports are {listing(book.map.ports)}.")


def require_berth(realm: Realm, seat: str, port: str) -> str | None:
    """Returns the rival whose ships lie there, if any."""
    rivals = [fleet.seat for fleet in realm.fleets.get(port, ()) if fleet.seat != seat and port != OPEN_SEA]
    if len(rivals) > 1:
        raise Illegal(f"{listing(rivals)} are fighting for the harbour of {port}, and no third player may enter.")
    return rivals[0] if rivals else None


def join(realm: Realm, port: str, arriving: Fleet) -> None:
    there = realm.fleet(port, arriving.seat) or Fleet(arriving.seat, 0)
    ships, cargo = there.ships + arriving.ships, there.cargo + arriving.cargo
    realm.moor(port, Fleet(arriving.seat, ships, cargo, there.landing or arriving.landing))


def sail(command: Command, order: Sail) -> Sailed:
    book, realm, seat, origin, target = command.book, command.realm, command.seat, order.origin, order.target
    if order.ships and isinstance(order.ships.amount, int):
        _require_room(book, named(order.cargo or ()), order.ships.amount, Hopeless)
    _require_reach(command, order)
    fleet = _free_fleet(realm, seat, origin)
    ships = _ships(command, order.ships, fleet, origin)
    cargo = _cargo(command, order, fleet, ships)
    rival = require_berth(realm, seat, target)
    if order.land:
        _require_landing(book, realm, seat, target, cargo)

    if loaded := cargo - fleet.cargo:
        realm.station(origin, realm.armies[origin] - loaded)
    realm.moor(origin, Fleet(seat, fleet.ships - ships, fleet.cargo - cargo))
    lands_now = order.land and not rival
    join(realm, target, Fleet(seat, ships, NOBODY if lands_now else cargo, order.land and not lands_now))
    arrival = marches.enter(realm, seat, target, cargo) if lands_now else None
    return Sailed(origin, target, ships, cargo, rival, order.land, arrival)


def land(command: Command, order: Land) -> Landed:
    require_port(command.book, order.port)
    fleet = _free_fleet(command.realm, command.seat, order.port)
    return Landed(put_ashore(command.book, command.realm, order.port, fleet))


def put_ashore(book: ThroneBook, realm: Realm, port: str, fleet: Fleet) -> Arrival:
    _require_landing(book, realm, fleet.seat, port, fleet.cargo)
    realm.moor(port, Fleet(fleet.seat, fleet.ships))
    return marches.enter(realm, fleet.seat, port, fleet.cargo)


def _require_reach(command: Command, order: Sail) -> None:
    book, origin, target = command.book, order.origin, order.target
    for place in (origin, target):
        if place != OPEN_SEA:
            require_port(book, place)
    if origin == target:
        raise Hopeless(f"The ships would be at {origin} already. To put troops ashore where they lie, use LAND.")
    held = [NO_SIGIL, *holdings.sigils(book, command.realm, command.seat).values()]
    if target == OPEN_SEA:
        if order.land:
            raise Hopeless("There is nowhere to land on the open sea.")
        if not any(sigil.open_sea for sigil in held):
            castles = listing((castle for castle, sigil in book.sigils.items() if sigil.open_sea), "or")
            raise Illegal(f"Only the holder of {castles or 'no castle'} may sail the open sea.")
    elif origin != OPEN_SEA:
        apart = ports_apart(book, origin, target)
        if not (able := [sigil for sigil in held if sigil.ports_a_move >= apart]):
            error = Illegal if any(sigil.ports_a_move >= apart for sigil in book.sigils.values()) else Hopeless
            raise error(f"{target} is {apart} ports from {origin}. The next are {listing(next_ports(book, origin))}.")
        if all(sigil.must_land for sigil in able) and not order.land:
            raise Illegal(f"Your ships may sail {apart} ports only if they then land their troops.")


def _free_fleet(realm: Realm, seat: str, place: str) -> Fleet:
    if not (fleet := realm.fleet(place, seat)):
        raise Illegal(f"You have no ships at {place}.")
    if require_berth(realm, seat, place):
        raise Illegal(f"The harbour of {place} is disputed, and nobody leaves it before the battle.")
    return fleet


def _ships(command: Command, lot: Lot | None, fleet: Fleet, port: str) -> int:
    if lot is None:
        return fleet.ships
    if isinstance(lot.amount, int):
        if lot.amount > fleet.ships:
            command.shortfalls.append(f"You have only {counted(fleet.ships, 'ships')} at {port}.")
        return min(lot.amount, fleet.ships)
    if lot.but >= fleet.ships:
        raise Illegal(f"You have only {counted(fleet.ships, 'ships')} at {port}, so none would sail.")
    return (fleet.ships + 1) // 2 if lot.amount == "half" else fleet.ships - lot.but


def _cargo(command: Command, order: Sail, fleet: Fleet, ships: int) -> Army:
    """It is drawn from those aboard, then from those ashore. Whoever is aboard and has no ship left goes too."""
    book, realm, origin = command.book, command.realm, order.origin
    if order.cargo:
        ashore = realm.armies.get(origin, NOBODY) if holdings.is_secure(realm, command.seat, origin) else NOBODY
        cargo = marches.choose(command, order.cargo, origin, fleet.cargo + ashore)
        if not cargo:
            raise Illegal(f"You have no such troops free to load at {origin}.")
        if any(lot.amount == "max" for lot in order.cargo):
            cargo = stow(book, cargo, ships)
    else:
        cargo = stow(book, fleet.cargo, ships)
    left = fleet.cargo - cargo
    cargo += left - stow(book, left, fleet.ships - ships)
    _require_room(book, cargo, ships, Illegal)
    return cargo


def _require_room(book: ThroneBook, cargo: Army, ships: int, error: type[Illegal]) -> None:
    if not fits(book, cargo, ships):
        hold = book.data.ships
        raise error(
            f"A cargo of {cargo} takes {places(book, cargo)} places, and there are {ships * hold.places} in "
            f"{counted(ships, 'ships')}. A troop takes 1, and a siege weapon {hold.siege_places}."
        )


def _require_landing(book: ThroneBook, realm: Realm, seat: str, port: str, cargo: Army) -> None:
    if not cargo:
        raise Illegal("The ships carry nothing to land. To load troops, sail “with” them.")
    marches.require_entry(book, realm, seat, port, cargo)
