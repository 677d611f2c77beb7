"""How a bot gets through a tabletop battle."""

from random import Random

from engine.battles.battle import Battle, Report
from engine.battles.checks import result
from engine.battles.orders import Confirm, Result
from orders.order import Order


def fight(battle: Battle, seat: str, rng: Random, kind: type[Result] = Result) -> list[Order]:
    """The attacker makes up a result, in which size tells, and the defender confirms it."""
    if seat in battle.players and battle.rival(seat) in battle.reports:
        return [Confirm(battle.id)]
    if seat != battle.attacker or seat in battle.reports:
        return []
    attack, defence = (battle.fielded.get(side, 1) ** 2 for side in battle.sides)
    winner = rng.choices((*battle.sides, None), (9 * attack, 8 * defence, 3 * min(attack, defence)))[0]
    sizes = {side: battle.fielded[side] for side in battle.counted(winner)}
    losses = {
        side: rng.randint(0, size // 2) if side == winner else rng.randint(1, size) for side, size in sizes.items()
    }
    return [result(kind, battle, seat, Report(winner, losses))]
