"""What a viewer may know of an Iron Throne campaign: everything but a rival's locked cards, FRONT and WATCH."""

import msgspec

from engine.board.picture import Move
from engine.events import Viewer
from engine.protocol import Ending
from engine.rulesets.throne import actions, holdings, marches, reckoning, treasury, voyages
from engine.rulesets.throne.army import ITEMS, NOBODY, Army
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.state import Fleet, House, Realm, Secrets, Stage, State


class Strength(msgspec.Struct, frozen=True):
    """One player's line in the standings."""

    seat: str
    crowns: int
    lands: list[str]
    castles: list[str]
    income: int
    armies: dict[str, Army]
    fleets: dict[str, Fleet]
    sigils: tuple[str, ...]
    lives: int


class Way(msgspec.Struct, frozen=True):
    """A neighbour that a stack might march to."""

    place: str
    by_sea: bool
    siege: int  # That it takes to enter.
    holder: str | None
    troops: int  # The holder's.


class View(msgspec.Struct, frozen=True, kw_only=True):
    """Its methods work out what only reports need, from nothing but what it holds."""

    viewer: Viewer
    stage: Stage
    card: int
    order: tuple[str, ...]
    realm: Realm
    houses: dict[str, House]
    secrets: Secrets  # The viewer's own.
    raven: str | None
    moves: tuple[Move, ...]
    ending: Ending | None

    @property
    def seat(self) -> str | None:
        """The viewer's, while they are in play."""
        return self.viewer.seat if self.viewer.seat in self.order and not self.ending else None

    @property
    def open_numbers(self) -> range:
        """The cards that an action may now be written for."""
        return range(self.card, self.card + 1) if self.stage == "card" else actions.NUMBERS

    def strength(self, book: ThroneBook, seat: str) -> Strength:
        realm, house = self.realm, self.houses[seat]
        armies = {place: army for place, army in realm.armies.items() if realm.holders[place] == seat}
        return Strength(
            seat=seat,
            crowns=holdings.crowns(book, realm, seat),
            lands=holdings.lands(realm, seat),
            castles=holdings.castles(book, realm, seat),
            income=treasury.income(book, realm, seat).stags,
            armies=armies | {place: each.army for place, each in realm.invaders.items() if each.seat == seat},
            fleets={port: fleet for port in realm.fleets if (fleet := realm.fleet(port, seat))},
            sigils=tuple(holdings.sigils(book, realm, seat)),
            lives=house.lives + reckoning.has_second_heir(book, realm, seat, house),
        )

    def standings(self, book: ThroneBook) -> list[Strength]:
        return sorted((self.strength(book, seat) for seat in self.order), key=lambda each: -each.crowns)

    def prices(self, book: ThroneBook, seat: str) -> dict[str, int]:
        return {item: treasury.price(book, self.realm, seat, item) for item in ITEMS}

    def sea_risk(self, book: ThroneBook) -> int:
        return marches.sea_risk(book, self.realm)

    def next_ports(self, book: ThroneBook, port: str) -> list[str]:
        return voyages.next_ports(book, port)

    def ways_out(self, book: ThroneBook, seat: str, place: str) -> list[Way]:
        return [
            Way(
                other,
                marches.is_by_sea(book, place, other),
                marches.siege_needed(book, self.realm, seat, other),
                self.realm.holders.get(other),
                self.realm.armies.get(other, NOBODY).troops,
            )
            for other in book.neighbours[place]
        ]


def view(book: ThroneBook, state: State, viewer: Viewer) -> View:
    return View(
        viewer=viewer,
        stage=state.stage,
        card=state.card,
        order=state.order,
        realm=state.realm.copy(),
        houses=state.houses.copy(),
        secrets=state.secrets.get(viewer.seat or "") or Secrets(),
        raven=state.raven,
        moves=tuple(state.moves),
        ending=state.ending,
    )
