"""What a player is asked for, and the names that their answer may use."""

from collections.abc import Iterator
from functools import cache

from engine.protocol import Prompt
from engine.rulesets.throne import actions, forecast, hand, holdings, marches
from engine.rulesets.throne.army import Lot
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command
from engine.rulesets.throne.counts import UNIT_NAMES
from engine.rulesets.throne.fields import Column, March, Purchase
from engine.rulesets.throne.orders import Action, Buy, Capital, Cards, First, Move, Split, Tax
from engine.rulesets.throne.view import View
from orders.names import Names, Vocabulary


@cache
def _numbers(numbers: range) -> Names:
    return Names(map(str, numbers))


def names(book: ThroneBook, view: View) -> Vocabulary:
    return {**book.names, "unit": UNIT_NAMES, "card number": _numbers(view.open_numbers)}


def usual_cards(held: hand.Hand) -> Cards:
    return Cards(actions.cards_for(held, {}) or ())


def prompt(book: ThroneBook, view: View) -> Prompt:
    if not (seat := view.seat):
        return Prompt()
    if view.stage == "capitals":
        return Prompt((Capital,), (Capital(book.capitals),))
    if view.stage == "lock":
        return Prompt((Cards,), (usual_cards(view.houses[seat].hand),))
    return Prompt((Move, Split, Tax, Buy), tuple(_plain_round(book, view, seat).values()))


def _plain_round(book: ThroneBook, view: View, seat: str) -> dict[int, Action]:
    """A legal set of actions to edit, of as many different kinds as the hand allows."""
    command = Command(book, view.realm.copy(), seat)
    written: dict[int, Action] = {}
    for number in view.open_numbers:
        used = {action.face for action in written.values()}
        fresh_first = sorted(_plain_actions(command), key=lambda action: action.face in used)
        written[number] = forecast.first_playable(command, view, number, written, fresh_first)
    return written


def _plain_actions(command: Command) -> Iterator[Action]:
    book, realm, seat = command.book, command.realm, command.seat
    stacks = [place for place in holdings.lands(realm, seat) if place in realm.armies]
    stacks.sort(key=lambda place: -realm.armies[place].troops)
    free = {origin: _free_land_beside(command, origin) for origin in stacks}
    for origin, places in free.items():
        yield from (Move(March((Lot("half"),), origin, place)) for place in places[:1])
    yield Tax()
    if castles := holdings.castles(book, realm, seat):
        site = next((place for place in stacks if place in castles), castles[0])
        yield Buy((Purchase((Lot("max", "knights"),), site),))
    for origin, places in free.items():
        if len(places) > 1:
            yield Split(origin, tuple(Column((Lot(1),), place) for place in places[:2]))
    yield First()


def _free_land_beside(command: Command, origin: str) -> list[str]:
    """Overland first, since a line that is copied unread should drown nobody."""
    book, realm = command.book, command.realm
    unheld = (place for place in book.neighbours[origin] if place not in realm.holders)
    free = (place for place in unheld if not marches.siege_needed(book, realm, command.seat, place))
    return sorted(free, key=lambda place: marches.is_by_sea(book, origin, place))
