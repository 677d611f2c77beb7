"""A battle for a zone: its size, its verdict and its spoils."""

from collections.abc import Mapping

from engine.battles.battle import Battle, Report, Verdict
from engine.battles.umpire import Umpire, higher, two_dice_each
from engine.board.picture import Move
from engine.protocol import Step
from engine.rulesets.warden import events, holdings, reach
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.state import House, Reward, Stakes, State


def army_points(book: WardenBook, battles_fought: int) -> int:
    ladder = book.data.ladder
    return ladder[min(battles_fought, len(ladder) - 1)]


def call(state: State, attacker: str, target: str, step: Step[WardenBook]) -> None:
    """`target` is a rival's zone, or the rival themselves when no zone is at stake."""
    zone = target if target in state.holders else None
    defender = state.holders.get(target) or target
    state.battles_called += 1
    state.battle = battle = Battle(f"B{state.battles_called}", attacker, defender)
    points = army_points(step.book, min(state.houses[side].battles for side in battle.sides))
    game_mode = step.dice.draw(step.book.data.game_modes, f"{battle.id} game mode")
    state.stakes, state.stage = Stakes(zone, points, game_mode), "battle"
    step.tell(events.BattleCalled(battle.id, attacker, defender, zone, points, game_mode))
    if zone:
        state.moves.append(Move(attacker, reach.origin(step.book, state.holders, attacker, zone), zone, "battle"))


def umpire(state: State, step: Step[WardenBook]) -> Umpire:
    battle, stakes = state.battle, state.stakes
    assert battle and stakes

    def quick_resolver() -> Report:
        throws = two_dice_each(battle, step.dice)
        step.tell(events.QuickBattle(battle.id, throws))
        return Report(higher({side: sum(throw) for side, throw in throws.items()}))

    def is_final(winner: str | None) -> bool:
        return bool(winner and (state.houses[winner].qualified or takes_seat(state.houses, battle, stakes, winner)))

    return Umpire(battle, step, step.book.data.battles, quick_resolver, is_final)


def takes_seat(houses: Mapping[str, House], battle: Battle, stakes: Stakes, winner: str | None) -> bool:
    return winner == battle.attacker and stakes.zone is not None and stakes.zone == houses[battle.defender].seat


def holder_after(
    book: WardenBook, houses: Mapping[str, House], battle: Battle, stakes: Stakes, winner: str | None
) -> str | None:
    """A draw leaves the zone with its defender in Step-by-Step. On the march it empties, but for a Seat among many."""
    holds = not book.marching or (len(houses) > 2 and stakes.zone == houses[battle.defender].seat)
    return winner or (battle.defender if holds else None)


def decide(state: State, verdict: Verdict, step: Step[WardenBook]) -> None:
    battle, stakes, winner = state.battle, state.stakes, verdict.winner
    assert battle and stakes
    state.battle, state.stakes, state.lists, state.stage = None, None, {}, "turn"
    zone = stakes.zone
    holder = holder_after(step.book, state.houses, battle, stakes, winner) if zone else None
    points = {side: _victory_points(battle, side, winner, step) for side in battle.sides}
    step.tell(events.BattleDecided(battle.id, *battle.sides, winner, verdict.method, zone, holder, points))
    for side in battle.sides:
        house = state.houses[side]
        house.points += points[side]
        house.battles += 1
        house.rewards += (Reward(battle.id),)
    if zone and holder is None:
        holdings.empty(state, zone, step)
    elif zone and holder == battle.attacker:
        holdings.take(state, battle.attacker, zone, step)
    if not state.ending:
        _score_boons(state, battle, step)
        _judge_decider(state, battle, winner, step)


def _victory_points(battle: Battle, side: str, winner: str | None, step: Step[WardenBook]) -> int:
    scoring = step.book.scoring
    if side == winner:
        return step.dice.roll(scoring.winner_die, f"{battle.id} victory points")
    return scoring.loser if winner else scoring.draw


def _score_boons(state: State, battle: Battle, step: Step[WardenBook]) -> None:
    for zone, boon in step.book.boons.items():
        holder = state.holders[zone]
        if boon.points and holder and holder in battle.sides:
            state.houses[holder].points += boon.points
            step.tell(events.BoonScored(holder, zone, boon.points))


def _judge_decider(state: State, battle: Battle, winner: str | None, step: Step[WardenBook]) -> None:
    """Qualifying comes last, so the battle that reaches the target is never the deciding one."""
    if winner and state.houses[winner].qualified:
        holdings.crown(state, winner, "decider", step)
        return
    state.decider_missed |= any(state.houses[side].qualified for side in battle.sides)
    holdings.qualify(state, step)
