"""The events phase."""

from engine.events import only
from engine.protocol import Sheets, Step
from engine.rulesets.empires import chart, events
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.chart import Pick
from engine.rulesets.empires.orders import Event
from engine.rulesets.empires.state import State


def pick_events(state: State, orders: Sheets, step: Step[EmpiresBook]) -> None:
    """No event is taken twice until all ten have been taken once."""
    taken: set[str] = set()
    for seat in state.order:
        ranking = next((order.picks for order in orders.get(seat, ()) if isinstance(order, Event)), ())
        gone = []
        for pick in ranking:
            if pick.event not in taken and not state.empires[pick.target or seat].out:
                taken.add(pick.event)
                _befall(state, seat, pick, step)
                break
            gone.append(str(pick))
        if gone:
            step.tell(events.PicksGone(tuple(gone), len(gone) == len(ranking)), only(seat))
        if len(taken) == len(chart.CHART):
            taken.clear()


def _befall(state: State, picker: str, pick: Pick, step: Step[EmpiresBook]) -> None:
    empire, numbers = state.empires[pick.target or picker], step.book.data.events
    repeated = pick.event != chart.DIPLOMACY and (pick.event in empire.fate or pick.event in empire.effects)
    amount = {
        chart.PEOPLE_WANT: min(empire.points, numbers.people_want),
        chart.PLAGUE: numbers.plague,
        chart.VICTORY: numbers.victory,
        chart.MINE: numbers.mine,
    }.get(pick.event, 0)
    step.tell(events.EventPicked(picker, pick, repeated, amount))
    if repeated:
        return
    empire.fate += (pick.event,)
    if pick.event == chart.PEOPLE_WANT:
        empire.points -= amount
    elif pick.event == chart.DIPLOMACY:
        empire.barred += (picker,)
    elif pick.event == chart.STORM:
        empire.storm = pick.direction
    elif pick.event in chart.FOR_BATTLE:
        empire.effects = empire.effects | {pick.event: pick.against}


def expire(state: State) -> None:
    """The end of the turn ends every event but those that wait for the next battle."""
    for empire in state.empires.values():
        empire.fate, empire.storm, empire.barred = (), None, ()
        empire.effects = {event: rival for event, rival in empire.effects.items() if event != chart.CUNNING_PLAN}
