"""What staff can put right with ADJUST."""

from engine.adjusting import Adjustment
from engine.events import only
from engine.impossible import Impossible
from engine.rulesets.saga.book import SagaBook
from engine.rulesets.saga.events import Resized
from engine.rulesets.saga.state import State
from orders.names import Names

_FIGURES = Names(("points",), {"point": "points"})


def adjust(book: SagaBook, state: State, adjustment: Adjustment) -> None:
    """An army's size is secret, so a shift past its bounds is cut short, where a refusal would give it away."""
    if state.stage == "muster":
        raise Impossible("There is nothing to adjust until the armies are mustered.")
    adjustment.figure(_FIGURES, "an army's points")
    names = Names(state.armies, {f"{name} army": name for name in state.armies})
    army, shift = state.armies[adjustment.subject(names, "army")], adjustment.shift
    if shift.absolute or not shift.number:
        raise Impossible("An army's size is secret, so say how much it changes, as in points +1.")
    if state.battle and state.clash and army.name in state.clash.armies.values():
        raise Impossible(f"{army.name} is fighting {state.battle.id}. Decide that first, with RULE if need be.")
    adjustment.tell(army.name, "points", None, f"{shift.number:+}")
    army.points = min(max(1, shift.applied_to(army.points)), book.data.armies.most)
    adjustment.step.tell(Resized(army.name, army.points), only(army.seat), alert=only(army.seat))
