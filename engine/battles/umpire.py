"""Bringing a battle to a verdict. What the verdict then does to the campaign is the rule set's business."""

from collections.abc import Callable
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
    ResultReported,
    ResultsDiffer,
    Ruled,
    Timing,
    Verdict,
)
from engine.battles.orders import Auto, BattleOrder, Concede, Confirm, Dispute, Result, Rule
from engine.events import Event, only
from engine.protocol import Step


@dataclass(frozen=True)
class Umpire:
    battle: Battle
    step: Step[Any]
    timing: Timing
    quick_resolver: Callable[[], str | None]  # Rolls the battle, and gives the winner.
    is_final: Callable[[str | None], bool]  # Whether this winner would end the campaign or put someone out of it.

    def open(self) -> Verdict | None:
        if self.step.book.battles == "auto":
            return self._roll("auto")
        self.battle.next_date = self.step.now + timedelta(days=self.timing.days_to_play)
        return None

    def hear(self, sender: str, order: BattleOrder) -> Verdict | None:
        battle = self.battle
        match order:
            case Result(outcome=outcome):
                return self._report(sender, battle.winner_if(sender, outcome))
            case Confirm():
                return Verdict(battle.reports[battle.rival(sender)], "agreed")
            case Concede():
                return Verdict(battle.rival(sender), "conceded")
            case Auto() if sender not in battle.auto:
                battle.auto.append(sender)
                if len(battle.auto) == len(battle.sides):
                    return self._roll("asked")
                self._tell_sides(AutoAsked(battle.id, sender))
            case Dispute(reason=reason):
                self._freeze(Disputed(battle.id, sender, reason))
            case Rule(verdict=verdict, reason=reason):
                side, _, outcome = verdict.rpartition(" ")
                winner = battle.winner_if(side, outcome)
                self.step.tell(Ruled(battle.id, sender, winner, reason, sender in battle.sides))
                return Verdict(winner, "ruled")
        return None

    def time_is_up(self) -> Verdict | None:
        battle = self.battle
        if not battle.reports and not battle.warned:
            battle.warned = True
            battle.next_date = self.step.now + timedelta(days=self.timing.days_after_warning)
            self._tell_sides(Overdue(battle.id, battle.next_date))
            return None
        possible = list(battle.reports.values()) or [*battle.sides, None]
        if any(map(self.is_final, possible)):
            self._freeze(Referred(battle.id, battle.sides, dict(battle.reports)))
            return None
        return Verdict(possible[0], "unopposed") if battle.reports else self._roll("unplayed")

    def delay(self, by: timedelta) -> None:
        if self.battle.next_date:
            self.battle.next_date += by

    def _report(self, side: str, winner: str | None) -> Verdict | None:
        battle, rival = self.battle, self.battle.rival(side)
        if rival in battle.reports and battle.reports[rival] == winner:
            return Verdict(winner, "agreed")
        if winner == rival:
            return Verdict(winner, "admitted")
        if side in battle.reports and battle.reports[side] == winner:
            return None
        battle.auto.clear()  # It has been played after all.
        battle.corrected |= side in battle.reports
        battle.reports[side] = winner
        if rival in battle.reports:
            self._freeze(ResultsDiffer(battle.id, dict(battle.reports)))
            return None
        if not battle.frozen:
            battle.next_date = self.step.now + timedelta(days=self.timing.days_to_confirm)
        self._tell_sides(ResultReported(battle.id, side, winner, rival if winner else None))
        return None

    def _roll(self, method: Method) -> Verdict:
        return Verdict(self.quick_resolver(), method)

    def _freeze(self, event: Event) -> None:
        self.battle.next_date = None
        self.battle.auto.clear()
        self._tell_sides(event, staff=True)

    def _tell_sides(self, event: Event, *, staff: bool = False) -> None:
        audience = only(*self.battle.sides, staff=staff)
        self.step.tell(event, audience, alert=audience)
