"""All that time does to a realm: the chronicle comes out, and the defeated can no longer be captured."""

from engine.events import Event
from engine.protocol import Close, Delay, Input, Ring, Standing, Step, Timer
from engine.rulesets.houses.book import HousesBook
from engine.rulesets.houses.draft import label
from engine.rulesets.houses.realm import Realm


class LeftOnTheField(Event, frozen=True):
    battle: str
    request: str
    units: tuple[str, ...]


def step(realm: Realm, input: Input, step: Step[HousesBook]) -> None:
    match input:
        case Close():
            realm.phase += 1
        case Ring(timer=battle):
            del realm.windows[battle]
            lost = tuple(
                label(id, unit) for id, unit in realm.in_the_field(battle).items() if unit.status == "defeated"
            )
            if lost and (outcome := realm.battles[battle].outcome):
                step.tell(LeftOnTheField(battle, outcome.request, lost))
        case Delay(by=by):
            realm.windows = {battle: until + by for battle, until in realm.windows.items()}


def standing(realm: Realm) -> Standing:
    title = f"Chronicle {realm.phase - 1}" if realm.phase > 1 else "The realm opens"
    return Standing(realm.phase, title, timers=tuple(Timer(*window) for window in realm.windows.items()))
