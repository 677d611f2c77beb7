"""Checking an order on receipt, against what its sender may know."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.battles import checks as battle_checks
from engine.battles.orders import BattleOrder
from engine.board.grid import onward
from engine.protocol import Problem
from engine.rulesets.saga import field, routes
from engine.rulesets.saga.book import LETTERS, NO_CARD, SHIP, TABLE_CARDS, SagaBook
from engine.rulesets.saga.orders import (
    Armies,
    ArmyOrder,
    Board,
    Chase,
    Hold,
    Land,
    Move,
    Play,
    Regroup,
    Result,
    Retreat,
    Sail,
)
from engine.rulesets.saga.view import View
from orders.order import Order, Timing
from orders.wording import listing


def check(book: SagaBook, view: View, order: Order, others: Sequence[Order]) -> Problem | None:
    if isinstance(order, BattleOrder):
        return battle_checks.check([view.battle] if view.battle else [], view.viewer, order, Result)
    if not view.seat:
        return Problem("Only a player can send this.")
    if isinstance(order, Armies):
        return _check_armies(book, view, order)
    if view.stage == "muster":
        return Problem("The armies are still being mustered. Turn 1 comes next, and its report will ask for moves.")
    if view.battle and order.timing is Timing.SEALED:
        return Problem(f"The turn is frozen until {view.battle.id} is decided. The next report will ask for moves.")
    if isinstance(order, Regroup):
        return _check_regroup(book, view, order)
    assert isinstance(order, ArmyOrder | Sail | Play | Retreat)
    if problem := _check_piece(book, view, order):
        return problem
    match order:
        case Play():
            return _check_card(view, order)
        case Sail():
            return _check_sail(book, view, order)
        case ArmyOrder() if order.army != SHIP:
            return _check_march(book, view, order) or _check_fitness(book, view, order)
    return None


def _check_piece(book: SagaBook, view: View, order: ArmyOrder | Sail | Play | Retreat) -> Problem | None:
    if view.seat != book.viking and (order.army == SHIP or isinstance(order, Land | Board)):
        return Problem("Only the Vikings have a ship.")
    if order.army == SHIP and not isinstance(order, Sail | Hold):
        return Problem(
            "The ship takes only SAIL and HOLD.", Sail(order.path, order.goal) if isinstance(order, Move) else None
        )
    if order.army != SHIP and order.army not in view.own:
        return Problem(f"Army {order.army} is no more. You have {listing(view.own)}.")
    return None


def _nearest_split(splits: list[tuple[int, ...]], shares: dict[str, int]) -> tuple[tuple[str, int], ...]:
    best = min(splits, key=lambda split: sum((a - b) ** 2 for a, b in zip(split, shares.values(), strict=True)))
    return tuple(zip(shares, best, strict=True))


def _check_armies(book: SagaBook, view: View, order: Armies) -> Problem | None:
    rules, shares = book.data.armies, dict(order.shares)
    if view.stage != "muster":
        return Problem("The armies are mustered. At your base, REGROUP shares out their points afresh.")
    splits = book.splits(rules.total, len(LETTERS))
    if tuple(letter for letter, _ in order.shares) != LETTERS:
        reason = f"Give the points of exactly three armies: {listing(LETTERS)}."
    elif wrong := [points for points in shares.values() if not rules.least <= points <= rules.most]:
        reason = f"An army has from {rules.least} to {rules.most} points, so not {wrong[0]}."
    elif sum(shares.values()) != rules.total:
        reason = f"These come to {sum(shares.values())} points, and must come to {rules.total}."
    else:
        return None
    return Problem(reason, Armies(_nearest_split(splits, {letter: shares.get(letter, 0) for letter in LETTERS})))


def _check_regroup(book: SagaBook, view: View, order: Regroup) -> Problem | None:
    rules, shares, base = book.data.armies, dict(order.shares), routes.base(book, view.seat, view.ship)
    home = [letter for letter, army in view.own.items() if army.at == base]
    if away := [letter for letter in shares if letter not in home]:
        return Problem(
            f"Only armies at your base regroup, and {away[0]} is not there. There: {listing(home) or 'none'}."
        )
    if len(shares) < max(2, len(order.shares)):
        return Problem("Name two or three armies, each once, with the points that it is to have.")
    total = sum(view.own[letter].points for letter in shares)
    splits = book.splits(total, len(shares), merging=True)
    if tuple(shares.values()) in splits:
        return None
    reason = f"{listing(shares)} have {total} points to share. Each must get {rules.least} to {rules.most}, or 0."
    return Problem(reason, Regroup(_nearest_split(splits, shares)) if splits else None)


def _check_card(view: View, order: Play) -> Problem | None:
    spare = view.spare_cards(but_for=order.army)
    if order.card != NO_CARD and order.card not in spare:
        reason = f"You have no {order.card} card to spare. " + (
            f"You have {listing(spare)}." if spare else "Each win draws one."
        )
        return Problem(reason, Play(spare[0], order.army) if spare else None)
    fighting = view.clash and view.own[order.army].name in view.clash.armies.values()
    if fighting and order.card in TABLE_CARDS and view.battle and view.battle.reports:
        return Problem(f"{view.battle.id} has been reported, so this card waits for another battle.", warning=True)
    return None


def _check_route(book: SagaBook, order: Sail | Move, ship: str) -> Problem | None:
    if not order.path and not order.goal:
        return Problem("Say where to: the hexes in order, or “to” and a hex or a place.")
    fault = book.grid.off_the_map([*(order.path or ()), routes.hex_of(book, order.goal or SHIP, ship)])
    return Problem(fault) if fault else None


def _check_sail(book: SagaBook, view: View, order: Sail) -> Problem | None:
    if problem := _check_route(book, order, view.ship):
        return problem
    path = onward(view.ship, order.path or ())
    land = next((f"{place} is land." for place in path if book.grid.terrain[place] != "sea"), None)
    if fault := land or book.grid.gap(view.ship, path):
        fix = routes.by_sea(book, view.ship, path[-1])
        return Problem(f"The ship is at {view.ship}. {fault}", Sail(fix) if fix else None)
    ahead = view.ahead(book, order)
    if ahead is None:
        return Problem(f"There is no way by sea to {order.goal}.")
    return None if ahead else Problem("The ship is there already, or as near as it can get.", warning=True)


def _check_march(book: SagaBook, view: View, order: ArmyOrder) -> Problem | None:
    aboard = view.own[order.army].at == view.ship
    match order:
        case Move():
            return _check_route(book, order, view.ship) or _check_move(book, view, order)
        case Land(beach=beach) if not aboard:
            return Problem(f"Army {order.army} is ashore already.", Move(order.army, goal=beach))
        case Land(beach=beach):
            return _check_beach(book, view, order.army, routes.hex_of(book, beach, view.ship))
        case Board() if aboard:
            return Problem(f"Army {order.army} is aboard already, and stays there.", warning=True)
        case Chase(enemy=enemy):
            enemies = [name for name, army in view.armies.items() if army.seat != view.seat]
            if enemy not in enemies:
                reason = f"{enemy} is no enemy on the map. You can chase {listing(enemies, 'or')}."
                return Problem(reason, Chase(order.army, enemies[0]))
    return None


def _check_beach(book: SagaBook, view: View, letter: str, place: str) -> Problem | None:
    """Whether the ship comes beside it is for the forecast, since SAIL may follow in the same mail."""
    grid = book.grid
    if fault := grid.off_the_map([place]):
        return Problem(fault)
    if grid.terrain[place] != "sea" and any(grid.terrain[there] == "sea" for there in grid.neighbours[place]):
        return None
    beside = grid.within(view.ship, 1)
    return Problem(f"{place} is not land on the coast.", Land(letter, beside[0]) if beside else None)


def _check_move(book: SagaBook, view: View, order: Move) -> Problem | None:
    grid, start = book.grid, view.own[order.army].at
    path, goal = onward(start, order.path or ()), order.goal
    if sea := next((at for at in (*path, goal) if at and grid.terrain.get(at) == "sea"), None):
        return Problem(f"{sea} is sea.", Move(order.army, goal=SHIP) if sea == view.ship else None)
    if start == view.ship and path:
        if problem := _check_beach(book, view, order.army, path[0]):
            return replace(problem, fix=Move(order.army, goal=goal or path[-1]))
        start, path = path[0], path[1:]
    if gap := grid.gap(start, path):
        return Problem(f"This route has a gap, from {start} on. {gap}", Move(order.army, goal=goal or path[-1]))
    if start != view.ship and view.ahead(book, order) is None:
        return Problem(f"There is no way by land to {goal}.")
    return None


def _check_fitness(book: SagaBook, view: View, order: ArmyOrder) -> Problem | None:
    army = view.own[order.army]
    if field.is_fit(book, army):
        return None
    if army.at == routes.base(book, view.seat, view.ship):
        return Problem(f"Army {order.army} is broken: it obeys only if you REGROUP it this turn.", warning=True)
    return Problem(f"Army {order.army} is broken, and takes no orders. It finds its own way home.")
