"""What staff can put right with ADJUST."""

from msgspec.structs import replace

from engine.adjusting import Adjustment
from engine.impossible import Impossible
from engine.rulesets.throne.army import NOBODY, ONE, UNITS
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.state import Fleet, Realm, State
from orders.names import Names

_FIGURES = Names(
    ("stags", *UNITS, "ships", "holder"),
    {one: many for many, one in ONE.items() if many != "castles"} | {"stag": "stags"},
)
_HINT = "a player's stags, or a territory's holder, footmen, archers, knights, siege or ships"


def adjust(book: ThroneBook, state: State, adjustment: Adjustment) -> None:
    if state.stage == "capitals":
        raise Impossible("There is nothing to adjust until everyone has a capital.")
    realm, figure = state.realm, adjustment.figure(_FIGURES, _HINT)
    if figure == "stags":
        seat = adjustment.player(state.order)
        realm.stags[seat] = adjustment.number(seat, figure, realm.stags[seat])
        return
    place = adjustment.subject(book.names["territory"], "territory")
    if place in realm.invaders or len(realm.fleets.get(place, ())) > 1:
        raise Impossible(f"{place} is disputed until this round's battles are fought.")
    if figure is None:
        _hand_over(book, state, place, adjustment)
    elif figure == "ships":
        _set_ships(book, realm, place, adjustment)
    else:
        _holder(realm, place)
        army = realm.armies.get(place, NOBODY)
        realm.station(place, replace(army, **{figure: adjustment.number(place, figure, army.count(figure))}))


def _holder(realm: Realm, place: str) -> str:
    if place not in realm.holders:
        raise Impossible(f"Nobody holds {place}. Give it a holder first.")
    return realm.holders[place]


def _set_ships(book: ThroneBook, realm: Realm, place: str, adjustment: Adjustment) -> None:
    if place not in book.map.ports:
        raise Impossible(f"{place} is not a port.")
    fleet = next(iter(realm.fleets.get(place, ())), None) or Fleet(_holder(realm, place), 0)
    ships = adjustment.number(place, "ships", fleet.ships)
    if fleet.cargo and ships < fleet.ships:
        raise Impossible(f"The ships at {place} have troops aboard.")
    realm.moor(place, replace(fleet, ships=ships))


def _hand_over(book: ThroneBook, state: State, place: str, adjustment: Adjustment) -> None:
    """The troops there go with it."""
    realm = state.realm
    before = realm.holders.get(place)
    if before and [castle for castle in book.great_castles if realm.holders.get(castle) == before] == [place]:
        raise Impossible(f"{place} is {before}'s last Great Castle, and losing it would put them out.")
    after = adjustment.holder(place, before, state.order)
    realm.holders.pop(place, None)
    if after:
        realm.holders[place] = after
    else:
        realm.station(place, NOBODY)
