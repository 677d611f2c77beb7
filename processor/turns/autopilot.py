"""The rule set's bot, playing the seats that are on autopilot."""

from random import Random

from engine.battles.orders import Auto, BattleOrder
from engine.protocol import Act
from orders.order import Order, Timing
from orders.players import Pass
from processor.store.tables import Person
from processor.turns import phases
from processor.turns.match import Match

MOST_STEPS = 50  # At one time. It ends a bot's loop, and is far more than any turn needs.


def fly(match: Match) -> None:
    sender, match.sender = match.sender, None
    bots = [person for person in match.campaign.people if person.autopilot]
    for _ in range(MOST_STEPS * len(bots)):  # One bot's step may open a phase in which another is awaited.
        if match.standing.ending or not any(_take_a_step(match, person) for person in bots):
            break
    match.sender = sender


def _take_a_step(match: Match, person: Person) -> bool:
    """It never says who won a battle that nobody played. It asks for the dice, and its rival may do the same."""
    sight, campaign = match.sight(person), match.campaign
    wanted = sight.bot(Random(f"{campaign.seed} {person.name} {campaign.steps}"))
    immediate: list[Order] = [
        Auto(line.battle) for line in sight.prompt().lines if isinstance(line, BattleOrder) and not sight.prompt().yes
    ]
    immediate += [order for order in wanted if order.timing is Timing.IMMEDIATE and not isinstance(order, BattleOrder)]
    if order := next((order for order in immediate if sight.check(order) is None), None):
        phases.step(match, Act(match.viewer(person), order))
        return True
    if person.name in match.standing.awaited and not person.sheet.orders:
        match.file(person, [order for order in wanted if order.timing is Timing.SEALED] or [Pass()])
    return False
