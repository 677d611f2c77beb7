"""What a player is asked for, and the names that their answer may use."""

from collections.abc import Iterator
from functools import cache

from engine.protocol import Prompt
from engine.rulesets.throne import actions, forecast, hand, holdings, marches
from engine.rulesets.throne.army import Lot
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command
from engine.rulesets.throne.fields import UNIT_NAMES, Column, March, Purchase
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
    if origin := max(stacks, key=lambda place: realm.armies[place].troops, default=None):
        unheld = (place for place in book.neighbours[origin] if place not in realm.holders)
        free = [place for place in unheld if not marches.siege_needed(book, realm, seat, place)]
        yield from (Move(March((Lot("half"),), origin, place)) for place in free[:1])
    yield Tax()
    if castles := holdings.castles(book, realm, seat):
        yield Buy((Purchase((Lot("max", "knights"),), origin if origin in castles else castles[0]),))
    if origin and len(free) > 1:
        yield Split(origin, tuple(Column((Lot(1),), place) for place in free[:2]))
    yield First()
