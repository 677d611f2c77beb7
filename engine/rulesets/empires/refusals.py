"""Challenges that are declined or never answered."""

from datetime import timedelta

from msgspec.structs import replace

from engine.battles.battle import Battle
from engine.events import only
from engine.protocol import Step
from engine.rulesets.empires import chart, conquest, events
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.state import State


def call_for_forfeit(state: State, fight: Battle, caller: str, step: Step[EmpiresBook]) -> None:
    """However late the call, the challenged gets time to answer it."""
    assert fight.next_date
    fight.next_date = max(fight.next_date, step.now + timedelta(days=step.book.data.battles.days_to_confirm))
    state.stakes[fight.id] = replace(state.stakes[fight.id], forfeit=True)
    step.tell(events.ForfeitCalled(fight.id, caller, fight.defender), only(*fight.players), alert=only(*fight.players))


def lift_call(state: State, fight: Battle) -> None:
    if state.stakes[fight.id].forfeit:
        state.stakes[fight.id] = replace(state.stakes[fight.id], forfeit=False)


def accept(state: State, fight: Battle, step: Step[EmpiresBook]) -> None:
    lift_call(state, fight)
    step.tell(events.Accepted(fight.id, fight.defender), only(*fight.players), alert=only(*fight.players))


def refuse(state: State, fight: Battle, step: Step[EmpiresBook], *, silent: bool) -> None:
    """The challenger is paid what there is, and takes the prize too if this is the second refusal in a row."""
    stakes, challenged = conquest.close(state, fight), state.empires[fight.defender]
    paid, again = min(challenged.points, step.book.data.challenges.forfeit), fight.attacker in challenged.refused
    challenged.points -= paid
    challenged.refused += () if again else (fight.attacker,)
    state.empires[fight.attacker].points += paid
    step.tell(events.Refused(fight.id, fight.defender, fight.attacker, paid, silent, again), alert=only(*fight.players))
    for seat, unused in stakes.effects.items():
        kept = (event for event in unused if event != chart.CUNNING_PLAN or stakes.turn == state.turn)
        state.empires[seat].effects = dict.fromkeys(kept) | state.empires[seat].effects
    if again and (prize := stakes.prizes.get(fight.attacker)):
        conquest.conquer(state, fight.attacker, prize, step)
