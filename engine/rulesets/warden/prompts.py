"""What a player is asked for, and the names that their answer may use."""

from functools import lru_cache

from engine.battles import checks as battle_checks
from engine.battles import orders as battle_orders
from engine.protocol import Prompt
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.orders import Attack, Claim, Pick, Seat
from engine.rulesets.warden.view import View
from orders.names import Names, Vocabulary
from orders.order import Order


def names(book: WardenBook, view: View) -> Vocabulary:
    units = _units(tuple(view.pools.get(view.viewer.seat or "", ())))
    return {**book.names, **battle_orders.vocabulary(book.seats), "unit": units}


@lru_cache(maxsize=1024)
def _units(pool: tuple[str, ...]) -> Names:
    return Names(dict.fromkeys(pool))


def prompt(book: WardenBook, view: View) -> Prompt:
    if view.battle:
        return battle_checks.prompt([view.battle], view.viewer)
    lines: list[Order] = []
    if view.stage in ("draft", "seats") and view.open_zones:
        lines.append((Pick if view.stage == "draft" else Seat)(tuple(view.open_zones)))
    elif view.stage == "turn" and view.active == view.viewer.seat:
        lines += [Claim((zone,)) for zone in view.open_zones]
        lines += [Attack(target) for target in view.targets]
    return Prompt(due=tuple(dict.fromkeys(map(type, lines))), lines=tuple(lines))
