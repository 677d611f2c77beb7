"""Which battle orders a viewer may send, and which they are asked for."""

from collections.abc import Sequence

from engine.battles.battle import Battle
from engine.battles.orders import Auto, BattleOrder, Confirm, Result, Rule
from engine.events import Viewer
from engine.protocol import Problem, Prompt
from orders.wording import listing


def check(battles: Sequence[Battle], viewer: Viewer, order: BattleOrder) -> Problem | None:
    battle = next((battle for battle in battles if battle.id == order.battle), None)
    if battle is None:
        others = f"The open battle is {listing(each.id for each in battles)}." if battles else "No battle is open."
        return Problem(f"{order.battle} is decided already, or has not been called. {others}")
    if isinstance(order, Rule):
        return _check_ruling(battle, viewer, order)
    if not viewer.seat or viewer.seat not in battle.sides:
        return Problem(f"{battle.id} is between {listing(battle.sides)}; only they can send this.")
    rival = battle.rival(viewer.seat)
    if isinstance(order, Confirm) and rival not in battle.reports:
        return Problem(f"{rival} has not reported {battle.id}, so there is nothing to confirm.")
    if isinstance(order, Confirm) and battle.corrected:
        reason = f"The report of {battle.id} has been changed. To agree with it as it now stands, spell it out."
        return Problem(reason, _agreement(battle, viewer.seat))
    if isinstance(order, Auto) and viewer.seat in battle.auto:
        return Problem(f"You have asked already. The dice decide {battle.id} when {rival} asks too.", warning=True)
    return None


def _check_ruling(battle: Battle, viewer: Viewer, order: Rule) -> Problem | None:
    if order.verdict != "draw" and order.verdict.rpartition(" ")[0] not in battle.sides:
        return Problem(f"{battle.id} is between {listing(battle.sides)}.")
    if viewer.seat not in battle.sides:
        return None
    if impartial := [name for name in viewer.colleagues if name not in battle.sides]:
        return Problem(f"You are in {battle.id}, so {listing(impartial, 'or')} must rule on it.")
    if not battle.frozen:
        return Problem(f"You are in {battle.id} and it is not in dispute, so report it as any player would.")
    if not order.override:
        fix = Rule(order.battle, order.verdict, True, order.reason)
        return Problem(f"You are in {battle.id}. To rule on it all the same, say override; it will be published.", fix)
    return None


def _agreement(battle: Battle, side: str) -> Result:
    return Result(battle.id, battle.outcome_for(side, battle.reports[battle.rival(side)]))


def prompt(battle: Battle, viewer: Viewer) -> Prompt:
    side = viewer.seat
    if side is None or side not in battle.sides:
        return Prompt()
    stem = f"{Result.verb} {battle.id}"
    if battle.rival(side) in battle.reports:
        # "Yes" stands for the result that this mail spells out, and not for whatever is on file when the answer comes.
        agreement = _agreement(battle, side)
        return Prompt(lines=(agreement if battle.corrected else Confirm(battle.id),), stem=stem, yes=agreement)
    if side in battle.awaited:
        return Prompt(lines=tuple(Result(battle.id, outcome) for outcome in ("won", "lost", "draw")), stem=stem)
    return Prompt(stem=stem)
