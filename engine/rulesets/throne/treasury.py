"""Taxing and spending."""

from engine.rulesets.throne import holdings, voyages
from engine.rulesets.throne.army import NOBODY, TROOPS, Army, Item, Lot, counted
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command, Hopeless, Illegal
from engine.rulesets.throne.events import Bought, Spent, Taxed
from engine.rulesets.throne.orders import Buy
from engine.rulesets.throne.state import Fleet, Realm


def income(book: ThroneBook, realm: Realm, seat: str) -> Taxed:
    """What a tax would bring in."""
    change, land, castles = holdings.event_card(book, realm).castle_tax, 0, 0
    for place in holdings.lands(realm, seat):
        if place in realm.invaders:
            continue
        if holdings.has_castle(book, realm, place):
            castles += max(0, book.castles.get(place, book.data.bought_castles.tax) + change)
        else:
            land += book.data.land_tax
    knights = {castle: sigil.knights_on_tax for castle, sigil in holdings.sigils(book, realm, seat).items()}
    stags = -(-(land + castles) // holdings.season(book, realm).tax_divisor)
    return Taxed(stags, land, castles, _undisputed(realm, knights))


def tax(command: Command) -> Taxed:
    taxed = income(command.book, command.realm, command.seat)
    command.realm.stags[command.seat] += taxed.stags
    _dub(command.realm, taxed.knights)
    return taxed


def _undisputed(realm: Realm, knights: dict[str, int]) -> dict[str, int]:
    return {castle: number for castle, number in knights.items() if number and castle not in realm.invaders}


def _dub(realm: Realm, knights: dict[str, int]) -> None:
    for castle, number in knights.items():
        realm.station(castle, realm.armies.get(castle, NOBODY) + Army(knights=number))


def price(book: ThroneBook, realm: Realm, seat: str, item: Item) -> int:
    stags = book.data.prices[item]
    if item == "ships":
        stags = min([stags, *(sigil.ship_price or stags for sigil in holdings.sigils(book, realm, seat).values())])
    return max(1, stags + holdings.event_card(book, realm).prices.get(item, 0))


def spend(command: Command, order: Buy) -> Spent:
    """In the order written, passing over whatever cannot be bought. It fails only if nothing can."""
    book, realm, seat = command.book, command.realm, command.seat
    wanted = [(lot, lot.item, each.site) for each in order.purchases for lot in each.lots if lot.item]
    for _, item, site in wanted:
        _require_possible(book, item, site)
    before, bought = realm.stags[seat], []
    for lot, item, site in wanted:
        try:
            bought.append(_buy(command, lot, item, site or _usual_site(command, item)))
        except Illegal as illegal:
            command.shortfalls.append(str(illegal))
    if not bought:
        raise Illegal(" ".join(dict.fromkeys(command.shortfalls)))
    knights = {castle: sigil.knights_on_spend for castle, sigil in holdings.sigils(book, realm, seat).items()}
    _dub(realm, knights := _undisputed(realm, knights))
    return Spent(before - realm.stags[seat], tuple(bought), knights)


def _require_possible(book: ThroneBook, item: Item, site: str | None) -> None:
    if item == "ships" and site:
        voyages.require_port(book, site)
    if item == "castles" and not site:
        raise Hopeless("Say where the castle is to stand, as in “1 castle at Darry”.")
    if item == "castles" and site in book.castles:
        raise Hopeless(f"{site} has a castle already.")


def _usual_site(command: Command, item: Item) -> str:
    """The castle or port that the player has held longest, which at first is their capital."""
    book, realm = command.book, command.realm
    for place in holdings.lands(realm, command.seat):
        suits = place in book.map.ports if item == "ships" else holdings.has_castle(book, realm, place)
        if suits and place not in realm.invaders:
            return place
    raise Illegal(f"You have no undisputed {'port' if item == 'ships' else 'castle'} at which to buy {item}.")


def _require_site(command: Command, item: Item, site: str) -> None:
    book, realm, seat = command.book, command.realm, command.seat
    if realm.holders.get(site) != seat:
        raise Illegal(f"You do not hold {site}, so you cannot buy {item} there.")
    if site in realm.invaders:
        raise Illegal(f"{site} is disputed, so nothing can be bought there.")
    if item == "ships":
        voyages.require_berth(realm, seat, site)
    elif item == "castles":
        if site in realm.built:
            raise Illegal(f"{site} has a castle already.")
        if len(realm.built) >= book.data.bought_castles.in_the_box:
            raise Illegal("Every castle in the box has been bought.")
    elif not holdings.has_castle(book, realm, site):
        anywhere = any(sigil.musters_anywhere for sigil in holdings.sigils(book, realm, seat).values())
        if not (anywhere and item in TROOPS):
            raise Illegal(f"{site} has no castle, so you cannot buy {item} there.")


def _buy(command: Command, lot: Lot, item: Item, site: str) -> Bought:
    realm, seat = command.realm, command.seat
    _require_site(command, item, site)
    each, stags = price(command.book, realm, seat, item), realm.stags[seat]
    most = min(stags // each, 1) if item == "castles" else stags // each
    if not most:
        raise Illegal(f"{counted(1, item)} costs {each} stags, and you have {stags} by then.")
    if isinstance(lot.amount, int) and lot.amount > most:
        command.shortfalls.append(f"You ask for {lot} at {site}, but can have only {most}.")
    number = min(lot.amount, most) if isinstance(lot.amount, int) else (most + 1) // 2 if lot.amount == "half" else most
    realm.stags[seat] -= number * each
    if item == "castles":
        realm.built += (site,)
    elif item == "ships":
        voyages.join(realm, site, Fleet(seat, number))
    else:
        realm.station(site, realm.armies.get(site, NOBODY) + Army.of(item, number))
    return Bought(number, item, site)
