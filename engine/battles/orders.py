"""The orders that decide a battle, and the words for who won."""

from functools import lru_cache
from typing import Annotated

from engine.battles.battle import Battle, Report
from engine.battles.figures import Figures, Losses, losses
from orders.fields import Flag, FreeText, Name, Reference
from orders.names import Names, Vocabulary
from orders.order import Kind, Order

_WON = ("won", "win", "wins", "victory")
_LOST = ("lost", "loss", "lose", "loses", "defeat")
_DREW = ("drew", "drawn", "tie", "tied", "we drew", "we tied", "i drew", "it was a draw", "it was a tie", "its a draw")


class BattleOrder(Order, frozen=True):
    battle: Annotated[str, Reference("B", "battle")]

    @property
    def slot(self) -> str:
        return self.battle


class Result(BattleOrder, frozen=True):
    """Report your battle as won, lost or draw. Your rival confirms it, unless you report your own loss."""

    outcome: Annotated[str, Name("result", guess=False)]

    synonyms = ("results", "report")
    examples = ("RESULT B7 won", "RESULT B7 lost", "RESULT B7 draw")


class Confirm(BattleOrder, frozen=True):
    """Agree with the result that your rival reported."""

    synonyms = ("confirmed",)
    destroys = True
    examples = ("CONFIRM B7",)


class Dispute(BattleOrder, frozen=True):
    """Freeze a battle until staff rule on it, or the two of you agree."""

    reason: Annotated[str, FreeText()]

    examples = ("DISPUTE B7 We stopped in round 4 with the scores level.",)


class Auto(BattleOrder, frozen=True):
    """Ask for the dice to decide a battle. They do once both sides have asked."""

    destroys = True
    examples = ("AUTO B7",)


class Concede(BattleOrder, frozen=True):
    """Give up a battle without playing it."""

    destroys = True
    examples = ("CONCEDE B7",)


class Ruling(BattleOrder, frozen=True):
    verdict: Annotated[str, Name("verdict", guess=False)]

    staff = True


class Rule(Ruling, frozen=True):
    """Decide a battle, with a reason that is published. Staff who fought in it need the word override."""

    override: Annotated[bool, Flag("override")]
    reason: Annotated[str, FreeText()]

    examples = ("RULE B7 Ana won The photo shows the final score.", "RULE B7 draw Neither side can say.")


class CountedResult(Result, frozen=True):
    """A rule set whose results have figures names this RESULT, and words it."""

    losses: Annotated[Figures | None, Losses("I lost 2, they lost 4", both=True)] = None

    def __str__(self) -> str:
        text = f"{self.verb} {self.battle} {self.outcome}"
        joint = ", " if self.losses and (self.losses[0].who or self.losses[0].did == "lost") else " "
        return f"{text}{joint}{', '.join(map(str, self.losses))}" if self.losses else text


class CountedRule(Ruling, frozen=True):
    """Likewise RULE."""

    losses: Annotated[Figures | None, Losses("Bo lost 4")]
    override: Annotated[bool, Flag("override")]
    reason: Annotated[str, FreeText()]


WITHOUT_FIGURES: tuple[Kind, ...] = (Confirm, Dispute, Auto, Concede)
KINDS: tuple[Kind, ...] = (Result, *WITHOUT_FIGURES, Rule)


def outcome_in(order: Result | Ruling) -> str:
    return order.outcome if isinstance(order, Result) else order.verdict


def report_in(order: Result | Ruling, battle: Battle, writer: str) -> Report:
    winner = battle.winner_if(writer, outcome_in(order))
    given = order.losses if isinstance(order, CountedResult | CountedRule) else None
    return Report(winner, losses(battle, writer, winner, given or ()))


@lru_cache(maxsize=256)
def vocabulary(seats: tuple[str, ...]) -> Vocabulary:
    """A result that names a player keeps the name, since the writer may be in several battles."""
    verdicts = dict.fromkeys(_DREW, "draw")
    for seat in seats:
        verdicts |= dict.fromkeys((f"won by {seat}", f"win for {seat}"), f"{seat} won")
        verdicts |= {f"{seat} {word}": f"{seat} won" for word in _WON}
        verdicts |= {f"{seat} {word}": f"{seat} lost" for word in _LOST}
    results = dict(verdicts)
    for words, outcome in ((_WON, "won"), (_LOST, "lost")):
        results |= dict.fromkeys((*words, f"i {outcome}", f"we {outcome}"), outcome)
    return {
        "player": Names(seats),
        "result": Names(("won", "lost", "draw"), results),
        "verdict": Names((*(f"{seat} won" for seat in seats), "draw"), verdicts),
    }
