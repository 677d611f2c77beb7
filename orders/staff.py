"""The orders with which staff run any campaign."""

from typing import Annotated

from orders.fields import FreeText, Name, Phrase
from orders.order import Kind, Order


class Admit(Order, frozen=True):
    """Give a seat to someone who has asked to join."""

    applicant: Annotated[str, Name("applicant", guess=False)]

    staff = True
    examples = ("ADMIT Cy",)

    @property
    def slot(self) -> str:
        return str(self)


class Start(Order, frozen=True):
    """Close sign-up and begin the campaign."""

    staff = True
    destroys = True
    examples = ("START",)


class Pause(Order, frozen=True):
    """Stop every deadline and timer. Orders are still taken."""

    reason: Annotated[str | None, FreeText()] = None

    staff = True
    examples = ("PAUSE", "PAUSE Back after the holidays.")


class Resume(Order, frozen=True):
    """End a pause. The phase gets a fresh deadline, and battles get back the time they lost."""

    staff = True
    synonyms = ("unpause",)
    examples = ("RESUME",)


class Deadline(Order, frozen=True):
    """Move this phase's deadline, or an open battle's next date. Times are in your time zone."""

    when: Annotated[str, Phrase()]

    staff = True
    for_phase = True
    examples = ("DEADLINE Friday 20:00", "DEADLINE 14 March", "DEADLINE 2 days")


class Resolve(Order, frozen=True):
    """Close this phase now. Anyone who has sent nothing gets the default."""

    staff = True
    destroys = True
    for_phase = True
    examples = ("RESOLVE",)


KINDS: tuple[Kind, ...] = (Admit, Start, Pause, Resume, Deadline, Resolve)
