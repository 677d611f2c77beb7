"""Whether an order is possible as far as its sender can see."""

from collections.abc import Sequence

from engine.impossible import Impossible
from engine.protocol import Problem
from engine.rulesets.houses import ledger, orders
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.draft import Draft
from engine.rulesets.houses.view import View
from orders.order import Order
from orders.wording import listing


def check(book: HousesBook, view: View, order: Order, earlier: Sequence[Order]) -> Problem | None:
    if isinstance(order, orders.Sheet):
        return None if order.house or view.house else Problem("You are in no House, so name one.")
    try:
        ledger.run(Draft(book, view.realm, view.viewer.name or "", "this request"), [*earlier, order])
    except Impossible as impossible:
        return Problem(str(impossible))
    if isinstance(order, orders.Fight) and view.house in (sides := view.realm.battles[order.battle].sides):
        impartial = [name for name in view.viewer.colleagues if view.realm.members.get(name) not in sides]
        if impartial:
            return Problem(f"Your House is in {order.battle}, so {listing(impartial, 'or')} must have it fought.")
    return None
