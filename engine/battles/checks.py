"""Which battle orders a viewer may send, and which they are asked for."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.battles.battle import Battle, Report
from engine.battles.figures import spelled
from engine.battles.orders import (
    Auto,
    BattleOrder,
    Confirm,
    CountedResult,
    CountedRule,
    Result,
    Rule,
    Ruling,
    outcome_in,
    report_in,
)
from engine.events import Viewer
from engine.protocol import Problem, Prompt
from orders.order import Order
from orders.wording import count, listing


def check(battles: Sequence[Battle], viewer: Viewer, order: BattleOrder, kind: type[Result] = Result) -> Problem | None:
    """`kind` is the rule set's RESULT."""
    battle = next((battle for battle in battles if battle.id == order.battle), None)
    if battle is None:
        return Problem(f"{order.battle} is decided already, or has not been called. {_still_open(battles, viewer)}")
    if isinstance(order, Rule | CountedRule):
        return _check_report(battle, viewer.name or "", order) or _check_ruling(battle, viewer, order)
    seat = viewer.seat
    if not seat or seat not in battle.players:
        return Problem(f"{_between(battle)}; only they can send this.")
    rival = battle.rival(seat)
    match order:
        case Result():
            return _check_report(battle, seat, order)
        case Confirm() if rival not in battle.reports:
            return Problem(f"{rival} has not reported {battle.id}, so there is nothing to confirm.")
        case Confirm() if battle.corrected:
            reason = f"The report of {battle.id} has been changed. To agree with it as it now stands, spell it out."
            return Problem(reason, result(kind, battle, seat, battle.reports[rival]))
        case Auto() if battle.side(seat) in battle.auto:
            return Problem(f"You have asked already. The dice decide {battle.id} when {rival} asks too.", warning=True)
    return None


def _between(battle: Battle) -> str:
    return f"{battle.id} is between {' with '.join(battle.team(battle.attacker))} and {battle.defender}"


def _still_open(battles: Sequence[Battle], viewer: Viewer) -> str:
    ids = [battle.id for battle in battles if viewer.seat in battle.players] or [battle.id for battle in battles]
    return f"The open battle{' is' if len(ids) == 1 else 's are'} {listing(ids)}." if ids else "No battle is open."


def _check_report(battle: Battle, writer: str, order: Result | Ruling) -> Problem | None:
    if (named := outcome_in(order).rpartition(" ")[0]) and named not in battle.players:
        return Problem(f"{_between(battle)}.")
    if not isinstance(order, CountedResult | CountedRule):
        return None
    report = report_in(order, battle, writer)
    for side in battle.counted(report.winner):
        fielded, lost = battle.fielded[side], report.losses.get(side)
        if lost is None or lost > fielded:
            reason = f"{listing(battle.team(side))} fielded {count(fielded, 'point')}"
            reason += ". Say how many of them were lost." if lost is None else f", and so cannot have lost {lost}."
            agreed = (theirs for theirs in battle.reports.values() if theirs.winner == report.winner)
            likely = next(agreed, None) or _example(battle, report.winner)
            return Problem(reason, replace(order, losses=spelled(battle, writer, likely.losses)))
    return None


def _check_ruling(battle: Battle, viewer: Viewer, order: Rule | CountedRule) -> Problem | None:
    if viewer.seat not in battle.players:
        return None
    if impartial := [name for name in viewer.colleagues if name not in battle.players]:
        return Problem(f"You are in {battle.id}, so {listing(impartial, 'or')} must rule on it.")
    if not battle.frozen:
        return Problem(f"You are in {battle.id} and it is not in dispute, so report it as any player would.")
    if not order.override:
        fix = replace(order, override=True)
        return Problem(f"You are in {battle.id}. To rule on it all the same, say override; it will be published.", fix)
    return None


def result(kind: type[Result], battle: Battle, seat: str, report: Report) -> Result:
    """A report as this seat would send it."""
    outcome = battle.outcome_for(seat, report.winner)
    if issubclass(kind, CountedResult):
        return kind(battle.id, outcome, spelled(battle, seat, report.losses))
    return kind(battle.id, outcome)


def _example(battle: Battle, winner: str | None) -> Report:
    return Report(
        winner, {side: battle.fielded[side] // (3 if side == winner else 2) for side in battle.counted(winner)}
    )


def prompt(battles: Sequence[Battle], viewer: Viewer, kind: type[Result] = Result) -> Prompt:
    """A short answer is taken only where there is one battle that it can be about."""
    seat = viewer.seat or ""
    own = [battle for battle in battles if seat in battle.players]
    lines: list[Order] = []
    agreements = []
    for battle in own:
        if theirs := battle.reports.get(battle.rival(seat)):
            agreements.append(result(kind, battle, seat, theirs))
            lines.append(agreements[-1] if battle.corrected else Confirm(battle.id))
        elif seat in battle.awaited:
            winners = battle.side(seat), battle.rival(seat), None
            lines += [result(kind, battle, seat, _example(battle, winner)) for winner in winners]
    return Prompt(
        lines=tuple(lines),
        stem=f"{Result.verb} {own[0].id}" if len(own) == 1 else "",
        # "Yes" stands for the result that this mail spells out, and not for whatever is on file when the answer comes.
        yes=agreements[0] if len(agreements) == 1 else None,
    )
