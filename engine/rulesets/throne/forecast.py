"""A player's own round, played on a copy of the board as if no rival moved and nobody drowned."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.protocol import Forecast
from engine.rulesets.throne import actions, combat, hand, holdings, odds
from engine.rulesets.throne.army import Army
from engine.rulesets.throne.battles import disputed_harbours
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command, Illegal
from engine.rulesets.throne.orders import Action, Capital, Cards, Front, Skip
from engine.rulesets.throne.state import Realm
from engine.rulesets.throne.view import View
from orders.order import Order


class Turn(msgspec.Struct, frozen=True):
    number: int
    card: str
    written: bool
    outcome: actions.Outcome
    stags: int  # In the treasury afterwards.

    @property
    def deed(self) -> Any:
        """As templates get it in a report."""
        return msgspec.to_builtins(self.outcome.deed)


class Prospect(msgspec.Struct, frozen=True):
    place: str
    harbour: bool
    rival: str
    chance: float | None  # The player's own, unless the armies are too large to count.


class Round(Forecast, frozen=True):
    seat: str
    turns: tuple[Turn, ...]
    hand_after: hand.Hand
    realm: Realm
    front: combat.Line

    def battles(self, book: ThroneBook) -> list[Prospect]:
        """Worked out only for a receipt, since counting odds is slow."""
        realm = self.realm
        fights = [
            (port, True, (invader.seat, defender.seat), Army(invader.ships), Army(defender.ships))
            for port in disputed_harbours(realm)
            for defender, invader in [realm.fleets[port]]
        ]
        fights += [
            (place, False, (invader.seat, realm.holders[place]), invader.army, realm.armies[place])
            for place, invader in realm.invaders.items()
        ]
        return [self._prospect(book, *fight) for fight in fights if self.seat in fight[2]]

    def _prospect(
        self, book: ThroneBook, place: str, harbour: bool, seats: tuple[str, str], invaders: Army, defenders: Army
    ) -> Prospect:
        """A rival's FRONT is secret, so their strongest are taken to fight first."""
        invading = seats[0] == self.seat
        rival, fronts = (seats[1], (self.front, ())) if invading else (seats[0], ((), self.front))
        if not (odds.is_countable(invaders) and odds.is_countable(defenders)):
            return Prospect(place, harbour, rival, None)
        ties = not harbour and holdings.defender_wins_ties(book, self.realm, place)
        chance = combat.chance(invaders, defenders, book.data.bonuses, ties, fronts)
        return Prospect(place, harbour, rival, chance if invading else 1 - chance)


def cards(view: View, seat: str, written: dict[int, Action]) -> hand.Hand | None:
    return view.secrets.locked or actions.cards_for(view.houses[seat].hand, written)


def cards_with(view: View, seat: str, action: Action, written: dict[int, Action]) -> hand.Hand | None:
    """The round's cards, if they can play this numbered action beside the others."""
    assert action.number
    played = cards(view, seat, written | {action.number: action})
    return played if played and action.fits(played[action.number - 1]) else None


def first_playable(
    command: Command, view: View, number: int, written: dict[int, Action], choices: Iterable[Action]
) -> Action:
    """The first choice that has a card and is legal, which is then carried out on the command's board."""
    for choice in choices:
        if cards_with(view, command.seat, action := replace(choice, number=number), written):
            with suppress(Illegal):
                actions.carry_out(command, action)
                return action
    return Skip(number=number)


def rehearse(command: Command, numbers: range, played: hand.Hand, written: dict[int, Action]) -> list[Turn]:
    turns = []
    for number in numbers:
        card = played[number - 1]
        outcome = actions.play(command, written.get(number) or actions.default(card))
        turns.append(Turn(number, card, number in written, outcome, command.realm.stags[command.seat]))
    return turns


def forecast(book: ThroneBook, view: View, orders: Sequence[Order]) -> Forecast:
    if view.stage in ("capitals", "lock"):
        return Forecast(any(isinstance(order, Capital | Cards) for order in orders))
    seat, written = view.seat, actions.by_number(orders)
    if not seat or not (played := cards(view, seat, written)):
        return Forecast(False)
    command, left = Command(book, view.realm.copy(), seat), view.houses[seat].hand
    turns = rehearse(command, view.open_numbers, played, written)
    for turn in turns:
        left = hand.without(left, turn.card)
    front = next((order.units for order in orders if isinstance(order, Front)), view.secrets.front)
    return Round(all(turn.written for turn in turns), seat, tuple(turns), left, command.realm, front)
