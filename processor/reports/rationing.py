"""Limits on how often one address is answered, which stop two machines from talking in a loop."""

from datetime import timedelta
from functools import cache

from sqlalchemy import Executable, bindparam, delete, or_, select

from processor.store.tables import Letter
from processor.turns.match import Sitting

TO_A_MEMBER = 60, timedelta(hours=1)
TO_A_STRANGER = 3, timedelta(days=1)


def queue_answer(sitting: Sitting, letter: Letter) -> None:
    """Past the limit only the newest answer is kept, to be sent later."""
    column, (most, period) = ("stranger", TO_A_STRANGER) if letter.stranger else ("person_id", TO_A_MEMBER)
    sitting.session.flush()  # So that an answer queued a moment ago is counted.
    letter.kind = "answer"
    reader = {"reader": getattr(letter, column), "since": sitting.now - period}
    earlier = sitting.session.connection().execute(_answers_to(column), reader).all()
    if superseded := [answer.id for answer in earlier if answer.kind == "late answer" and answer.send_at]:
        sitting.session.execute(delete(Letter).where(Letter.id.in_(superseded)))
    prompt = sorted(answer.created_at for answer in earlier if answer.kind == "answer")
    if len(prompt) >= most:
        letter.kind, letter.send_at = "late answer", prompt[-most] + period
        letter.markdown += "\n" + sitting.press.render("late.md.j2")
    sitting.session.add(letter)


@cache
def _answers_to(column: str) -> Executable:
    return select(Letter.id, Letter.kind, Letter.created_at, Letter.send_at).where(
        getattr(Letter, column) == bindparam("reader"),
        or_(Letter.kind == "answer", Letter.kind == "late answer"),
        Letter.created_at > bindparam("since"),
    )
