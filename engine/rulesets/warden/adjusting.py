"""What staff can put right with ADJUST."""

from engine.adjusting import Adjustment
from engine.impossible import Impossible
from engine.rulesets.warden import holdings
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.state import State
from orders.names import Names

_FIGURES = Names(("points", "holder"), {"point": "points", "vp": "points"})


def adjust(book: WardenBook, state: State, adjustment: Adjustment) -> None:
    if state.stage in ("draft", "seats"):
        raise Impossible("There is nothing to adjust until the North has been divided.")
    playing = [seat for seat, house in state.houses.items() if not house.out]
    if adjustment.figure(_FIGURES, "a player's points, or a zone's holder"):
        house = state.houses[seat := adjustment.player(playing)]
        house.points = adjustment.number(seat, "points", house.points)
        house.qualified &= house.points >= book.scoring.target
        if house.points >= book.scoring.target:
            holdings.qualify(state, adjustment.step)
        return
    zone = adjustment.subject(book.board.names, "zone")
    if state.battle and state.stakes and state.stakes.zone == zone:
        raise Impossible(f"{zone} is at stake in {state.battle.id}. Decide that first, with RULE if need be.")
    if owner := next((seat for seat in playing if state.houses[seat].seat == zone), None):
        raise Impossible(f"{zone} is {owner}'s Seat, which changes hands only in play.")
    state.holders[zone] = adjustment.holder(zone, state.holders[zone], playing)
