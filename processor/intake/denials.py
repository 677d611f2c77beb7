"""A plain "no" to a mail that asked whether a battle's result is right. Left unread, it would be taken for silence."""

import dataclasses
import re

from engine.battles.orders import BattleOrder, Confirm, Dispute, Result
from orders.order import Order
from orders.players import Yes
from orders.reading import Entry, Reading, Refusal

NO_REASON = "No reason was given."
_BOTH = "This says both yes and no, so the result is neither confirmed nor disputed. Send the one that you mean."
_DENIAL = re.compile(
    r"\W*(?:(?:hi|hello|hey|wait|actually|sorry|um+|er+|hm+|oh|what)\W+){0,3}(?:"
    # "No problem" and "No, that's fine" deny nothing.
    r"(?:no+|nope|nah|no way)\W*$"
    r"|(?:no+|nope|nah|no way)\W+(?:(?:i|we) (?:won|drew)|it (?:was|did)(?:n['’]?t| not)|it was a (?:draw|tie))\b"
    r"|(?:no+|nope|nah)\W+(?:i|we|he|she|they) (?:only )?(?:lost|killed) (?:only )?\d"
    r"|(?:(?:no+|nope|nah)\W+)?(?:(?:that|this|it|the result)(?:['’]?s| is| was) )?"
    r"(?:wrong|incorrect|not (?:right|correct|true|what happened))(?:\W*$|\s*[,:;–—-])"
    r"|(?:(?:no+|nope|nah)\W+)?(?:(?:i|we) (?:disagree|(?:do|did)(?:n['’]?t| not) (?:agree|lose))"
    r"|(?:that|this|it) is(?:n['’]?t) (?:right|correct|true))\b)",
    re.I,
)
_BARE_DISPUTE = re.compile(r"\W*(?:(?:i|we) )?dispute(?: (?:that|this|it|the result)| (B\d{1,6}))?[\s.!]*", re.I)


def heard(reading: Reading, asked: Order | None) -> Reading:
    """`asked` is what a "yes" would have meant. Only the words of the denial go to the rival, as its reason."""
    battle = asked.battle if isinstance(asked, Result) else None
    reading = _without_a_reason(reading, battle)
    denial = next((line for line in reading.unread if _DENIAL.match(line[:200])), None)
    if not (battle and denial):
        return reading
    answers = [each for each in reading.entries if isinstance(each.order, Yes) or _is_about(each.order, battle)]
    if agreed := [each for each in answers if isinstance(each.order, Yes | Confirm)]:
        return dataclasses.replace(
            reading,
            entries=[each for each in reading.entries if each not in agreed],
            refusals=[*reading.refusals, Refusal(agreed[0].line, agreed[0].typed, None, _BOTH)],
        )
    if answers:
        return reading
    return dataclasses.replace(
        reading,
        entries=[Entry(1, denial, Dispute(battle, denial[:200])), *reading.entries],
        unread=[line for line in reading.unread if line != denial],
    )


def _is_about(order: Order, battle: str) -> bool:
    return isinstance(order, BattleOrder) and order.battle == battle


def _without_a_reason(reading: Reading, asked: str | None) -> Reading:
    """A dispute that gives no reason is a dispute all the same."""
    entries, refusals = list(reading.entries), []
    for refusal in reading.refusals:
        bare = _BARE_DISPUTE.fullmatch(refusal.typed) if refusal.kind is Dispute else None
        if bare and (battle := bare[1] or asked):
            entries.append(Entry(refusal.line, refusal.typed, Dispute(battle.upper(), NO_REASON)))
            entries.sort(key=lambda entry: entry.line)
        else:
            refusals.append(refusal)
    return dataclasses.replace(reading, entries=entries, refusals=refusals)
