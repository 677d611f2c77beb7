"""Checking an order on receipt, against what its sender may know."""

from collections.abc import Sequence

from engine.battles import checks as battle_checks
from engine.battles.orders import BattleOrder
from engine.protocol import NOT_PLAYING, Problem
from engine.rulesets.warden import armies, reach
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.orders import Attack, Choose, Claim, Commander, Faction, List, Pick, Recruit, Seat, Starter
from engine.rulesets.warden.state import House
from engine.rulesets.warden.view import View
from orders.order import Order
from orders.wording import excerpt, listing

MOST_UNITS = 40


def check(book: WardenBook, view: View, order: Order, others: Sequence[Order]) -> Problem | None:
    if isinstance(order, BattleOrder):
        return battle_checks.check([view.battle] if view.battle else [], view.viewer, order)
    seat, house = view.viewer.seat, view.house
    if not seat or not house or house.out:
        return NOT_PLAYING
    match order:
        case Pick() | Seat():
            return _check_ranking(view, order)
        case Claim() | Attack() if view.stage in ("draft", "seats"):
            return Problem("Turns begin when the North has been divided.")
        case Claim():
            return _check_claim(book, view, seat, house, order) or _empty_seat(view, house, order.zones[0])
        case Attack():
            return _check_attack(view, seat, order) or _empty_seat(view, house, order.target)
        case Starter(units=units) | List(units=units) if len(units) > MOST_UNITS:
            return Problem(f"This may have at most {MOST_UNITS} entries.")
        case Faction() | Commander() | Starter():
            return _check_banner(book, view, house, order)
        case Recruit() | Choose():
            return _check_reward(book, house, order)
        case List():
            return _check_list(book, view, seat, house, order)
    return None


def _check_ranking(view: View, order: Pick | Seat) -> Problem | None:
    if view.stage not in ("draft", "seats") or not view.open_zones:
        return Problem("The draft is over." if isinstance(order, Pick) else "You have your Seat already.")
    for zone in order.zones:
        if zone not in view.open_zones:
            why = f"is already held by {view.zones[zone]}" if view.zones[zone] else "is next to a rival's Seat"
            left = tuple(zone for zone in order.zones if zone in view.open_zones)
            return Problem(f"{zone} {why}.", type(order)(left) if left else None)
    return None


def _empty_seat(view: View, house: House, destination: str) -> Problem | None:
    if house.seat and view.zones[house.seat] is None and destination != house.seat:
        return Problem(f"This leaves your Seat, {house.seat}, empty. A rival who claims it wins.", warning=True)
    return None


def _at_stake(view: View) -> str | None:
    """A zone that may change hands before any order written now is played."""
    return view.stakes.zone if view.stakes else None


def _check_claim(book: WardenBook, view: View, seat: str, house: House, order: Claim) -> Problem | None:
    holders = dict(view.zones)
    contested = _at_stake(view)
    if contested and view.battle and seat in view.battle.sides:
        holders[contested] = seat
    for position, zone in enumerate(order.zones):
        before = Claim(order.zones[:position]) if position else None
        if (holder := view.zones[zone]) and zone != contested:
            fix = before or (Attack(zone) if zone in view.targets else None)
            return Problem(
                f"{zone} is held by {'you' if holder == seat else holder}; only a free zone is claimed.", fix
            )
        if holders[zone] != seat and zone not in reach.frontier(book, holders, seat, house):
            return Problem(f"{zone} does not border your zones{' or the claims before it' if before else ''}.", before)
        holders[zone] = seat
    return None


def _check_attack(view: View, seat: str, order: Attack) -> Problem | None:
    """On your turn every target must be in reach. Written ahead, one is enough, since the map may change."""
    named = [target for target in (order.target, order.fallback) if target]
    good = [target for target in named if target in view.targets or target == _at_stake(view)]
    bad = next((target for target in named if target not in good), None)
    if bad is None:
        return None
    reason = _why_not(view, seat, bad)
    if good and not (view.stage == "turn" and view.active == seat):
        return Problem(f"{reason} It counts only if that changes before your turn.", warning=True)
    if good:
        return Problem(reason, Attack(good[0]))
    if bad in view.open_zones:
        return Problem(reason, Claim((bad,)))
    if view.targets:
        return Problem(f"{reason} You can attack {listing(view.targets, 'or')}.", Attack(view.targets[0]))
    return Problem(f"{reason} No rival is in reach.")


def _why_not(view: View, seat: str, target: str) -> str:
    if target not in view.zones:
        return f"Name a zone, not a player such as {target}."
    if view.zones[target] is None:
        return f"Nobody holds {target}, so there is nobody to fight."
    return f"{target} is your own." if view.zones[target] == seat else f"{target} does not border your zones."


def _check_banner(book: WardenBook, view: View, house: House, order: Faction | Commander | Starter) -> Problem | None:
    given = {Faction: house.faction, Commander: house.commander, Starter: armies.starter(book, house)}[type(order)]
    if given and (house.battles or view.viewer.seat in view.lists):
        return Problem(f"Your {order.verb.lower()} is fixed, now that you have fought or lodged a list.")
    if isinstance(order, Faction) and house.recruits:
        return Problem("Your faction is fixed, now that you have recruited for it.")
    return None


def _check_reward(book: WardenBook, house: House, order: Recruit | Choose) -> Problem | None:
    tables = book.faction(house.faction).tables
    if not house.rewards:
        return Problem("You have no reward to spend. Each battle brings one.")
    if not house.faction:
        return Problem("Name your faction first, with FACTION.")
    can_choose = armies.reward_to_choose(book, house) is not None
    rollable = [table for table in tables if armies.reward_to_roll(house.rewards, table)]
    if can_choose if isinstance(order, Choose) else order.table in rollable:
        return None
    if rollable:
        return Problem(f"Your reward is a roll on the {listing(rollable, 'or')} table.", Recruit(rollable[0]))
    return Problem("Your reward is a free choice, not a roll. Send CHOOSE and what you add to your pool.")


def _check_list(book: WardenBook, view: View, seat: str, house: House, order: List) -> Problem | None:
    if not view.battle or seat not in view.battle.sides:
        return Problem("You have no battle open.")
    if len(view.lists) == len(view.battle.sides):
        return Problem("Both lists are in and have been revealed, so neither can change.")
    if missing := [unit for unit in order.units if unit not in view.pools[seat]]:
        left = tuple(unit for unit in order.units if unit not in missing)
        hint = "" if armies.starter(book, house) else " Send STARTER with what is in your starter set first."
        return Problem(f"Your army pool has no {excerpt(listing(missing, 'or'))}.{hint}", List(left) if left else None)
    return None
