"""What staff can put right with ADJUST."""

from engine.adjusting import Adjustment
from engine.board.fields import coordinate
from engine.impossible import Impossible
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.state import State
from orders.names import Names
from orders.wording import excerpt

_FIGURES = Names(("points", "holder"), {"point": "points", "ep": "points"})


def adjust(book: EmpiresBook, state: State, adjustment: Adjustment) -> None:
    if state.stage == "homes":
        raise Impossible("There is nothing to adjust until the home territories are settled.")
    if adjustment.figure(_FIGURES, "a player's points, or a hex's holder"):
        empire = state.empires[seat := adjustment.player(state.playing)]
        empire.points = adjustment.number(seat, "points", empire.points)
        return
    place = coordinate(adjustment.order.subject)
    if not place or place not in state.grid.land:
        raise Impossible(f"“{excerpt(adjustment.order.subject, 40)}” is not a land hex on this map.")
    if battle := state.contest_for(place):
        raise Impossible(f"{place} is at stake in {battle}. Decide that first, with RULE if need be.")
    for seat in state.playing:
        if place in (state.empires[seat].city, *state.empires[seat].posts):
            raise Impossible(f"{place} is {seat}'s city or a Guard's post, which changes hands only in play.")
    if after := adjustment.holder(place, state.holders.get(place), state.playing):
        state.holders[place] = after
    else:
        del state.holders[place]
