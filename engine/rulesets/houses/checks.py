"""The names that an order may use, and whether it is possible as far as its sender can see."""

from collections import Counter
from collections.abc import Sequence

from engine.protocol import Problem
from engine.requests.request import Impossible
from engine.rulesets.houses import ledger, orders
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.draft import Draft, house_names, spellings
from engine.rulesets.houses.view import View
from engine.rulesets.houses.war import DRAW
from orders.names import Names, Vocabulary, letters
from orders.order import Order
from orders.wording import listing


def names(book: HousesBook, view: View) -> Vocabulary:
    realm = view.realm
    living = [
        (name, id)
        for id, unit in realm.units_of(view.house).items()
        if unit.lives
        for name in dict.fromkeys(spellings(unit))
    ]
    shared = Counter(letters(name) for name, _ in living)
    ids = {name: id if shared[letters(name)] == 1 else name for name, id in living}  # An id outlasts a RENAME.
    sides = dict.fromkeys(side for id in view.open_battles for side in realm.battles[id].sides)
    verdicts = {
        form: f"{side} won"
        for side in sides
        for house in (side, f"House {side}")
        for form in (f"{house} wins", f"{house} won", f"{house} victory", f"won by {house}")
    }
    return {
        **book.names,
        "House": house_names(realm),
        "unit": Names((), ids),
        "character": Names(name for name, each in realm.characters.items() if each.house == view.house),
        "record": Names((*realm.characters, *realm.houses), {f"House {name}": name for name in realm.houses} | ids),
        "verdict": Names((*(f"{side} won" for side in sides), DRAW), verdicts | dict.fromkeys(("drawn", "tie"), DRAW)),
    }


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
