"""The orders that decide a battle, and the words for who won."""

from functools import lru_cache
from typing import Annotated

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


class Rule(BattleOrder, frozen=True):
    """Decide a battle, with a reason that is published. Staff who fought in it need the word override."""

    verdict: Annotated[str, Name("verdict", guess=False)]
    override: Annotated[bool, Flag("override")]
    reason: Annotated[str, FreeText()]

    staff = True
    examples = ("RULE B7 Ana won The photo shows the final score.", "RULE B7 draw Neither side can say.")


KINDS: tuple[Kind, ...] = (Result, Confirm, Dispute, Auto, Concede, Rule)


@lru_cache(maxsize=256)
def vocabulary(seats: tuple[str, ...], side: str | None, rival: str | None) -> Vocabulary:
    """`side` and `rival` are the writer and their opponent, if the writer is in a battle."""
    drawn = dict.fromkeys(_DREW, "draw")
    results = dict(drawn)
    for words, outcome, other in ((_WON, "won", "lost"), (_LOST, "lost", "won")):
        results |= {f"{who} {word}": outcome for word in words for who in ("", side or "")}
        results[f"i {outcome}"] = outcome
        results |= {f"{rival} {word}": other for word in words if rival}
    verdicts = dict(drawn)
    for seat in seats:
        verdicts |= dict.fromkeys((f"{seat} wins", f"won by {seat}", f"win for {seat}"), f"{seat} won")
        verdicts |= {f"{seat} {word}": f"{seat} lost" for word in ("lost", "loses")}
    return {
        "result": Names(("won", "lost", "draw"), results),
        "verdict": Names((*(f"{seat} won" for seat in seats), "draw"), verdicts),
    }
