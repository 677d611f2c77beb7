"""The orders with which staff run any campaign."""

from typing import Annotated

from orders.fields import Flag, FreeText, Name, Phrase
from orders.order import Kind, Order
from orders.particulars import BeforeAddress, EmailAddress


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


class Release(Order, frozen=True):
    """Send out the reports that wait for review."""

    staff = True
    destroys = True
    for_phase = True
    examples = ("RELEASE",)


class Undo(Order, frozen=True):
    """Go back to before the last resolved phase, with its orders on file, and pause."""

    reason: Annotated[str, FreeText()]

    staff = True
    destroys = True
    everyday = True
    for_phase = True
    examples = ("UNDO Bo's orders were stuck in his outbox.",)


class Replace(Order, frozen=True):
    """Give a seat to a newcomer, with its private history and a full phase."""

    player: Annotated[str, Name("person", guess=False)]
    newcomer: Annotated[str, BeforeAddress("newcomer", open=True, after=("with", "by"))]
    address: Annotated[str | None, EmailAddress(required=False)] = None
    reason: Annotated[str | None, FreeText()] = None

    staff = True
    destroys = True
    everyday = True
    examples = ("REPLACE Bo with Cy cy@example.org",)

    @property
    def slot(self) -> str:
        return f"{self.verb} {self.player}"


class Autopilot(Order, frozen=True):
    """Have a bot play a seat, until it is turned off or its player sends BACK."""

    player: Annotated[str, Name("person", guess=False)]
    off: Annotated[bool, Flag("off")] = False
    reason: Annotated[str | None, FreeText()] = None

    staff = True
    examples = ("AUTOPILOT Bo off", "AUTOPILOT Bo")

    @property
    def slot(self) -> str:
        return f"{self.verb} {self.player}"


class Announce(Order, frozen=True):
    """Tell everyone something at once."""

    text: Annotated[str, FreeText()]

    staff = True
    everyday = True
    examples = ("ANNOUNCE The club is shut next Thursday.",)

    @property
    def slot(self) -> None:
        return None


class Finish(Order, frozen=True):
    """End the campaign as it stands, for good, and publish its seed."""

    reason: Annotated[str | None, FreeText()] = None

    staff = True
    destroys = True
    everyday = True
    examples = ("FINISH", "FINISH The season is over.")


KINDS: tuple[Kind, ...] = (
    Admit,
    Start,
    Pause,
    Resume,
    Deadline,
    Resolve,
    Release,
    Undo,
    Replace,
    Autopilot,
    Announce,
    Finish,
)
