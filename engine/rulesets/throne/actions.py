"""Playing a command card: its action, or failing that its fallback. Forecasts and the real round both come here."""

from collections.abc import Iterable

import msgspec

from engine.rulesets.throne import hand, marches, treasury, voyages
from engine.rulesets.throne.command import Command, Illegal
from engine.rulesets.throne.events import Deed, TookFirst
from engine.rulesets.throne.orders import Action, Buy, First, Land, Move, Sail, Skip, Split, Tax
from orders.order import Order

NUMBERS = range(1, hand.A_ROUND + 1)


class Outcome(msgspec.Struct, frozen=True):
    deed: Deed | None
    failures: tuple[Illegal, ...]  # The action's, and then its fallback's.
    shortfalls: tuple[str, ...]

    @property
    def reasons(self) -> tuple[str, ...]:
        return (*map(str, self.failures), *self.shortfalls)

    @property
    def fell_back(self) -> bool:
        return bool(self.failures and self.deed)


def carry_out(command: Command, action: Action) -> Deed | None:
    """Raises `Illegal`, having changed nothing."""
    command.shortfalls.clear()
    match action:
        case Tax():
            return treasury.tax(command)
        case Move():
            return marches.move(command, action.march)
        case Buy():
            return treasury.spend(command, action)
        case Split():
            return marches.split(command, action)
        case Sail():
            return voyages.sail(command, action)
        case Land():
            return voyages.land(command, action)
        case First():
            command.realm.next_first = command.seat
            return TookFirst()
    return None


def play(command: Command, action: Action) -> Outcome:
    failures: tuple[Illegal, ...] = ()
    for attempt in filter(None, (action, action.fallback)):
        try:
            return Outcome(carry_out(command, attempt), failures, tuple(command.shortfalls))
        except Illegal as illegal:
            failures += (illegal,)
    return Outcome(None, failures, ())


def by_number(orders: Iterable[Order]) -> dict[int, Action]:
    return {order.number: order for order in orders if isinstance(order, Action) and order.number}


def cards_for(held: hand.Hand, written: dict[int, Action]) -> hand.Hand | None:
    return hand.find(held, tuple(written[number].need if number in written else hand.UNWRITTEN for number in NUMBERS))


def default(card: str) -> Action:
    return Tax() if "tax" in hand.FACES_OF[card] else Skip()
