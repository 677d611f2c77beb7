"""Answering ODDS, by mail and on the command line."""

import tomllib
from pathlib import Path

from engine.rulesets.throne import combat, holdings
from engine.rulesets.throne.army import UNITS, Army, Lots, named
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.counts import take_lots
from engine.rulesets.throne.events import OddsGiven
from engine.rulesets.throne.orders import Odds
from engine.rulesets.throne.view import View
from orders.fields import STOPS, Context
from orders.misread import Misread
from orders.names import NO_NAMES
from orders.order import Order
from orders.wording import excerpt, listing

MOST_TROOPS = 100
MOST_SIEGE = 4


def is_countable(army: Army) -> bool:
    return army.troops <= MOST_TROOPS and army.siege <= MOST_SIEGE


def sides(invaders: Lots, defenders: Lots) -> tuple[Army, Army]:
    """Raises `Misread`."""
    lots = (*invaders, *defenders)
    if not all(lot.item and isinstance(lot.amount, int) for lot in lots):
        raise Misread("Give each side by number and kind, as in “10 footmen, 2 knights”.")
    if len({lot.item == "ships" for lot in lots}) > 1:
        raise Misread("Ships fight only ships, and their cargo takes no part.")
    one, other = (
        Army(sum(int(lot.amount) for lot in side)) if lots[0].item == "ships" else named(side)
        for side in (invaders, defenders)
    )
    if not (is_countable(one) and is_countable(other)):
        raise Misread(f"Odds are counted for at most {MOST_TROOPS} troops and {MOST_SIEGE} siege weapons a side.")
    if not (one.troops and other.troops):
        raise Misread("Each side needs a troop: siege weapons do not fight alone.")
    return one, other


def answer(book: ThroneBook, view: View, order: Order) -> OddsGiven:
    assert isinstance(order, Odds)
    on_land = order.invaders[0].item != "ships"
    ties = bool(on_land and order.territory and holdings.defender_wins_ties(book, view.realm, order.territory))
    chance = combat.chance(*sides(order.invaders, order.defenders), book.data.bonuses, ties)
    return OddsGiven(listing(order.invaders), listing(order.defenders), chance, ties)


def as_typed(invaders: str, defenders: str) -> float:
    """By the standard numbers."""
    bonuses = tomllib.loads(Path(__file__).with_name("data.toml").read_text(encoding="utf-8"))["bonuses"]
    return combat.chance(*sides(_read(invaders), _read(defenders)), bonuses)


def _read(typed: str) -> Lots:
    lots, rest = take_lots(" ".join(typed.split()), Context({"territory": NO_NAMES}), (*UNITS, "ships"))
    if not lots or rest.strip(STOPS):
        raise Misread(
            f"“{excerpt(typed, 40)}” is not an army. Count its {listing(UNITS)}, as in “10 footmen, 1 siege”."
        )
    return lots
