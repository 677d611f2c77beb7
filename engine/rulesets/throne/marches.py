"""Troops on land: moving, splitting, crossing sea routes and entering territories."""

from engine.rulesets.throne import holdings
from engine.rulesets.throne.army import NOBODY, TROOPS, Army, Lots, named, pick
from engine.rulesets.throne.book import NO_SIGIL, ThroneBook
from engine.rulesets.throne.command import Command, Hopeless, Illegal
from engine.rulesets.throne.events import Arrival, Marched
from engine.rulesets.throne.fields import March
from engine.rulesets.throne.orders import Split
from engine.rulesets.throne.state import Invader, Realm
from orders.wording import count, listing

HIGHEST_SEA_RISK = 5


def move(command: Command, march: March) -> Marched:
    book, realm, seat, target = command.book, command.realm, command.seat, march.target
    origin = march.origin or _only_origin(command, target)
    if target not in book.neighbours[origin]:
        if origin == target or not book.board.borders[origin] & book.board.borders[target]:
            raise _too_far(book, origin, target)
        if target not in two_steps(book, realm, seat, origin):
            raise Illegal(
                f"{target} is two steps from {origin}, and a march goes that far only through and into your own "
                "undisputed land."
            )
    army = _detach(command, march.troops, origin, stack_at(realm, seat, origin))
    require_entry(book, realm, seat, target, army)
    return Marched(origin, (_march(command, army, origin, target),))


def _only_origin(command: Command, target: str) -> str:
    """For a march that names no origin: the one stack that can get there, when the card is played."""
    book, realm, seat = command.book, command.realm, command.seat
    origins = [
        place
        for place, army in realm.armies.items()
        if army.troops and holdings.is_secure(realm, seat, place)
        if target in book.neighbours[place] or target in two_steps(book, realm, seat, place)
    ]
    if not origins:
        raise Illegal(f"None of your troops can reach {target}.")
    if len(origins) > 1:
        raise Hopeless(f"Say where the troops march from: {listing(origins, 'or')}.")
    return origins[0]


def split(command: Command, order: Split) -> Marched:
    book, realm, seat, origin = command.book, command.realm, command.seat, order.origin
    targets = [column.target for column in order.columns]
    if len(set(targets)) < len(targets):
        raise Hopeless(f"A split goes to two different territories, not twice to {targets[0]}.")
    for target in targets:
        if target not in book.neighbours[origin]:
            raise _too_far(book, origin, target)
    whole = left = stack_at(realm, seat, origin)
    columns = {}
    for column in order.columns:
        if realm.holders.get(column.target) == seat:
            raise Illegal(f"You hold {column.target} already, and a split goes only into land that you do not hold.")
        columns[column.target] = army = _detach(command, column.troops, origin, left, whole)
        require_entry(book, realm, seat, column.target, army)
        left -= army
    return Marched(origin, tuple(_march(command, army, origin, target) for target, army in columns.items()))


def _too_far(book: ThroneBook, origin: str, target: str) -> Hopeless:
    return Hopeless(f"{target} is not next to {origin}, whose neighbours are {listing(book.neighbours[origin])}.")


def two_steps(book: ThroneBook, realm: Realm, seat: str, origin: str) -> set[str]:
    """Where a march can reach over two borders."""
    borders = book.board.borders
    through = (place for place in borders[origin] if holdings.is_secure(realm, seat, place))
    return {place for step in through for place in borders[step] if holdings.is_secure(realm, seat, place)} - {origin}


def stack_at(realm: Realm, seat: str, place: str) -> Army:
    """The player's pieces there, if they are free to leave."""
    invader = realm.invaders.get(place)
    if invader and seat in (invader.seat, realm.holders[place]):
        raise Illegal(f"{place} is disputed, and nobody leaves it before the battle.")
    if realm.holders.get(place) != seat or place not in realm.armies:
        raise Illegal(f"You have no troops in {place}.")
    return realm.armies[place]


def choose(command: Command, lots: Lots, place: str, stack: Army, before: Army | None = None) -> Army:
    """What the counts come to, noting any that asked for more than there is."""
    army = pick(lots, stack, before)
    any_kind = lots[0].amount if isinstance(lots[0].amount, int) and not lots[0].item else 0
    if named(lots) - army or any_kind > army.troops:
        command.shortfalls.append(f"You ask for {listing(lots)} from {place}, which has only {stack} to give.")
    return army


def _detach(command: Command, lots: Lots, origin: str, stack: Army, before: Army | None = None) -> Army:
    army = choose(command, lots, origin, stack, before)
    if army.siege and not army.troops:
        raise Illegal("A siege weapon never moves without a troop.")
    if not army:
        raise Illegal(f"{origin} has {stack} to give, so “{listing(lots)}” comes to no troops.")
    return army


def siege_needed(book: ThroneBook, realm: Realm, seat: str, place: str) -> int:
    """The siege weapons that newcomers must bring. Those already in the fight count."""
    holder, invader = realm.holders.get(place), realm.invaders.get(place)
    if holder == seat or not holdings.has_castle(book, realm, place) or (book.options.open_castles and not holder):
        return 0
    there = invader.army.siege if invader and invader.seat == seat else 0
    return max(0, book.sigils.get(place, NO_SIGIL).siege_to_enter - there)


def require_entry(book: ThroneBook, realm: Realm, seat: str, place: str, army: Army) -> None:
    holder, invader = realm.holders.get(place), realm.invaders.get(place)
    if invader and seat not in (holder, invader.seat):
        raise Illegal(f"{invader.seat} and {holder} are fighting for {place}, and no third player may enter.")
    if not army.troops and holder != seat:
        raise Illegal(f"A siege weapon cannot enter {place} without a troop.")
    if army.siege < (needed := siege_needed(book, realm, seat, place)):
        raise Illegal(f"{place} is a castle, and it takes {count(needed, 'siege weapon')} to enter.")


def sea_risk(book: ThroneBook, realm: Realm) -> int:
    risk = holdings.season(book, realm).sea_risk + holdings.event_card(book, realm).sea_risk
    return min(max(risk, 0), HIGHEST_SEA_RISK)


def is_by_sea(book: ThroneBook, origin: str, target: str) -> bool:
    return target in book.neighbours[origin] and target not in book.board.borders[origin]


def _march(command: Command, army: Army, origin: str, target: str) -> Arrival:
    realm = command.realm
    realm.station(origin, realm.armies[origin] - army)
    if not is_by_sea(command.book, origin, target):
        return enter(realm, command.seat, target, army)
    risk = sea_risk(command.book, realm)
    drowned = Army(*(sum(command.sea_die() <= risk for _ in range(army.count(unit))) for unit in TROOPS))
    if drowned.troops == army.troops:
        return Arrival(target, NOBODY, "drowned", sea_risk=risk, drowned=army)
    ashore = enter(realm, command.seat, target, army - drowned)
    return Arrival(target, ashore.army, ashore.outcome, ashore.rival, ashore.wrecked, risk, drowned)


def enter(realm: Realm, seat: str, place: str, army: Army) -> Arrival:
    """Land with no troops in it changes hands at once. Otherwise the newcomer invades, or joins their side."""
    holder, invader, there = realm.holders.get(place), realm.invaders.get(place), realm.armies.get(place, NOBODY)
    if holder == seat:
        realm.station(place, there + army)
        return Arrival(place, army, "reinforced", invader.seat) if invader else Arrival(place, army, "own")
    if there.troops:
        realm.invaders[place] = Invader(seat, invader.army + army if invader else army)
        return Arrival(place, army, "reinforced" if invader else "invaded", holder)
    realm.hand_over(place, seat, army)
    return Arrival(place, army, "taken", holder, there.siege)
