"""Reading a set of numbered orders: how far each runs, and which number it has if the writer gave none."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from orders.clauses import Clause, ends_in_else
from orders.fields import STOPS, Context, Name
from orders.misread import Misread
from orders.names import NO_NAMES, Vocabulary
from orders.order import Numbered, Order, parts, stands_alone
from orders.reading import Entry, Reading, Refusal
from orders.trial import Trial
from orders.wording import listing

MOST_LINES = 5  # That one order may be wrapped onto.
_FIGURE = re.compile(r"\d")


class Written(Struct, frozen=True):
    """A numbered order as it was read, with the number and the label that were typed before it."""

    kind: type[Numbered]
    number: int | None
    label: str
    found: Entry | Refusal
    by_turn: bool = False


def _begins_an_order(clause: Clause) -> bool:
    """An everyday verb with nothing to act on may be the last word of the line above."""
    opening = clause.verb
    if not opening or clause.rank is not None:
        return bool(opening)
    kind, rest = opening.kinds[0], opening.rest.split()
    return not (kind.everyday and opening.numbered and not stands_alone(kind) and rest[:1] in ([], ["else"]))


def wrapped(
    kind: type[Numbered],
    first: Clause,
    words: str,
    below: Sequence[Clause],
    trial: Trial,
) -> tuple[Sequence[Clause], str]:
    """The clauses that go on with an order, and all its words. Their own bullets are figures of the order's."""
    texts, before = [words], first
    for clause in below:
        is_fallback = clause.rank is None and ends_in_else(texts[-1])
        if clause.line > before.line + 1 or not clause.words or (_begins_an_order(clause) and not is_fallback):
            break
        texts.append(f"{texts[-1]} {clause.typed[: clause.typed.rfind(clause.opening)].strip()} {clause.words}")
        texts[-1], before = " ".join(texts[-1].split()), clause
    for taken in range(len(texts) - 1, 0, -1):
        if trial.fits(kind, texts[taken]) or _leads_on(kind, texts[taken - 1], below[taken - 1]):
            return below[:taken], texts[taken]
    return (), words


def _leads_on(kind: type[Numbered], words: str, clause: Clause) -> bool:
    """Whether a clause is plainly more of the order, which is then refused whole rather than entered in part."""
    leads = [word for part in parts(kind) for word in part.field.after]
    has_more = words.endswith(",") and bool(_FIGURE.match(clause.typed.strip()))
    return has_more or clause.words.partition(" ")[0].strip(STOPS).lower() in leads


def settle(reading: Reading, written: list[Written], vocabulary: Vocabulary, on_file: Sequence[Order]) -> None:
    """Adds the numbered orders to the reading.

    Those with no number take the numbers left, in the order written. A whole set replaces the one on file, but a part
    of one only fills its gaps. A refused order keeps its place, so that none moves up unseen.
    """
    if not written:
        return
    if any(each.number is None for each in written):  # Then "Turn 3:" names the round, and heads them all.
        written = [replace(each, number=None) if each.by_turn else each for each in written]
    numbers = [int(number) for number in vocabulary.get(f"{written[0].kind.noun} number", NO_NAMES).names]
    taken = {each.number for each in written}
    if len(written) < len(numbers):
        taken |= {order.number for order in on_file if isinstance(order, Numbered)}
    free = [number for number in numbers if number not in taken]
    has_room = sum(each.number is None for each in written) <= len(free)
    for each in written:
        number = free.pop(0) if each.number is None and has_room else each.number
        found = _numbered(each, number, numbers, vocabulary)
        if isinstance(found, Entry):
            reading.entries.append(found)
        else:
            reading.refusals.append(found)
    reading.entries.sort(key=lambda entry: entry.line)


def _numbered(written: Written, number: int | None, numbers: list[int], vocabulary: Vocabulary) -> Entry | Refusal:
    kind, found = written.kind, written.found
    if isinstance(found, Refusal):
        # Under any other number, a line that is pasted would replace an order that was right.
        line = found.fix or kind.examples[0].partition(" ")[2]
        fix = found.fix if number is None else f"{number} {line}"
        return Refusal(found.line, found.typed, kind, found.reason, fix)
    if number is None:
        reason = f"Say which {kind.noun} this is for, by putting {listing(numbers, 'or')} before it."
        if len(numbers) == 1:
            reason = f"Only one {kind.noun} is open, so send one order for it."
        return Refusal(found.line, found.typed, kind, reason, "\n".join(f"{each} {found.order}" for each in numbers))
    context = Context(vocabulary)
    try:
        label = Name(kind.noun).one(written.label, context) if written.label else None
    except Misread as misread:
        return Refusal(found.line, found.typed, kind, misread.reason, f"{number} {found.order}")
    order = replace(found.order, number=number, label=label)
    return Entry(found.line, found.typed, order, (*context.guesses, *found.guesses))
