"""Bringing a battle to a verdict. What the verdict then does to the campaign is the rule set's business."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from engine.battles.battle import (
    AutoAsked,
    Battle,
    Disputed,
    Method,
    Overdue,
    Referred,
    Report,
    ResultReported,
    ResultsDiffer,
    Ruled,
    Timing,
    Verdict,
)
from engine.battles.orders import Auto, BattleOrder, Concede, Confirm, CountedRule, Dispute, Result, Rule, report_in
from engine.dice import Dice
from engine.events import Event, only
from engine.protocol import Act, Delay, Input, Ring, Step


@dataclass(slots=True)
class Umpire:
    battle: Battle
    step: Step[Any]
    timing: Timing
    quick_resolver: Callable[[], Report]  # Rolls the battle.
    is_final: Callable[[str | None], bool]  # Whether this winner would end the campaign or put someone out of it.

    def open(self) -> Verdict | None:
        if self.step.book.battles == "auto":
            return self._roll("auto")
        self.battle.next_date = self.step.now + timedelta(days=self.timing.days_to_play)
        return None

    def take(self, input: Input) -> Verdict | None:
        """An order about this battle, its timer, or a delay."""
        match input:
            case Act(sender=sender, order=BattleOrder() as order):
                return self._hear(sender.name or "", order)
            case Ring():
                return self._time_is_up()
            case Delay(by=by) if self.battle.next_date:
                self.battle.next_date += by
        return None

    def _hear(self, sender: str, order: BattleOrder) -> Verdict | None:
        battle = self.battle
        match order:
            case Result():
                return self._report(sender, report_in(order, battle, sender))
            case Confirm():
                return _verdict(battle.reports[battle.rival(sender)], "agreed")
            case Concede():
                return Verdict(battle.rival(sender), "conceded")
            case Auto() if battle.side(sender) not in battle.auto:
                battle.auto.append(battle.side(sender))
                if len(battle.auto) == len(battle.sides):
                    return self._roll("asked")
                self._tell_sides(AutoAsked(battle.id, sender))
            case Dispute(reason=reason):
                self._freeze(Disputed(battle.id, sender, reason))
            case Rule(reason=reason) | CountedRule(reason=reason):
                report = report_in(order, battle, sender)
                self.step.tell(Ruled(battle.id, sender, report, reason, sender in battle.players))
                return _verdict(report, "ruled")
        return None

    def _time_is_up(self) -> Verdict | None:
        battle = self.battle
        if not battle.reports and not battle.warned:
            battle.warned = True
            battle.next_date = self.step.now + timedelta(days=self.timing.days_after_warning)
            self._tell_sides(Overdue(battle.id, battle.next_date))
            return None
        report = next(iter(battle.reports.values()), None)
        if any(map(self.is_final, [report.winner] if report else [*battle.sides, None])):
            self._freeze(Referred(battle.id, battle.sides, dict(battle.reports)))
            return None
        return _verdict(report, "unopposed") if report else self._roll("unplayed")

    def _report(self, sender: str, report: Report) -> Verdict | None:
        battle, side, rival = self.battle, self.battle.side(sender), self.battle.rival(sender)
        if battle.reports.get(rival) == report:
            return _verdict(report, "agreed")
        if report.winner == rival and not report.losses:
            return _verdict(report, "admitted")
        if battle.reports.get(side) == report:
            return None
        battle.auto.clear()  # It has been played after all.
        battle.corrected |= side in battle.reports
        battle.reports[side] = report
        if rival in battle.reports:
            self._freeze(ResultsDiffer(battle.id, dict(battle.reports)))
            return None
        if not battle.frozen:
            battle.next_date = self.step.now + timedelta(days=self.timing.days_to_confirm)
        winner = report.winner
        winners, losers = (battle.team(winner), battle.team(battle.rival(winner))) if winner else ((), ())
        self._tell_sides(ResultReported(battle.id, sender, winners, losers, report.losses))
        return None

    def _roll(self, method: Method) -> Verdict:
        return _verdict(self.quick_resolver(), method)

    def _freeze(self, event: Event) -> None:
        self.battle.next_date = None
        self.battle.auto.clear()
        self._tell_sides(event, staff=True)

    def _tell_sides(self, event: Event, *, staff: bool = False) -> None:
        audience = only(*self.battle.players, staff=staff)
        self.step.tell(event, audience, alert=audience)


def _verdict(report: Report, method: Method) -> Verdict:
    return Verdict(report.winner, method, report.losses)


def two_dice_each(battle: Battle, dice: Dice) -> dict[str, tuple[int, int]]:
    labels = {side: f"{battle.id} battle, {side}" for side in battle.sides}
    return {side: (dice.roll(6, label), dice.roll(6, label)) for side, label in labels.items()}


def higher(scores: Mapping[str, int]) -> str | None:
    """The side with the higher score, or None for a draw."""
    return max(scores, key=scores.__getitem__) if len(set(scores.values())) > 1 else None
