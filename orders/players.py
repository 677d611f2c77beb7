"""The orders that anyone in any campaign may send."""

from typing import Annotated

from orders.fields import FreeText, Name, Number, Phrase
from orders.order import Kind, Order, Timing


class Status(Order, frozen=True):
    """See the phase, the deadline, who is awaited and the standings."""

    timing = Timing.QUERY
    examples = ("STATUS",)


class Orders(Order, frozen=True):
    """See your sealed orders on file, numbered."""

    timing = Timing.QUERY
    examples = ("ORDERS",)


class Map(Order, frozen=True):
    """Get the map as it stands."""

    timing = Timing.QUERY
    examples = ("MAP",)


class Rules(Order, frozen=True):
    """Get the rules as this campaign plays them."""

    timing = Timing.QUERY
    examples = ("RULES",)


class Help(Order, frozen=True):
    """List every order, or explain one."""

    order: Annotated[str | None, Name("order")] = None

    timing = Timing.QUERY
    everyday = True
    synonyms = ("commands",)
    examples = ("HELP", "HELP TELL")

    @property
    def slot(self) -> str:
        return str(self)


class Resend(Order, frozen=True):
    """Get your latest report again."""

    timing = Timing.QUERY
    examples = ("RESEND",)


class Pass(Order, frozen=True):
    """Give no order this phase, so that nobody waits for you. It replaces your orders on file."""

    timing = Timing.SEALED
    everyday = True
    examples = ("PASS",)


class Wait(Order, frozen=True):
    """Keep this phase open until its deadline, even when everyone is in."""

    everyday = True
    examples = ("WAIT",)


class Ready(Order, frozen=True):
    """Lift your WAIT."""

    everyday = True
    examples = ("READY",)

    @property
    def slot(self) -> str:
        return Wait.verb


class Cancel(Order, frozen=True):
    """Take back one order on file, by its number in your last receipt."""

    number: Annotated[int, Number()]

    destroys = True
    for_phase = True
    examples = ("CANCEL 1",)

    @property
    def slot(self) -> str:
        return str(self)


class Clear(Order, frozen=True):
    """Take back all your orders on file."""

    destroys = True
    for_phase = True
    examples = ("CLEAR",)


class Say(Order, frozen=True):
    """Have something printed in the next report, for everyone to read."""

    text: Annotated[str, FreeText()]

    everyday = True
    examples = ("SAY The North remembers.",)

    @property
    def slot(self) -> None:
        return None


class Tell(Order, frozen=True):
    """Send someone a private letter at once. Neither of you sees the other's address."""

    person: Annotated[str, Name("person", guess=False)]
    text: Annotated[str, FreeText()]

    everyday = True
    examples = ("TELL Bo Thursday at the club?",)

    @property
    def slot(self) -> None:
        return None


class Timezone(Order, frozen=True):
    """Have times shown in your own time zone."""

    place: Annotated[str, Phrase()]

    synonyms = ("tz",)
    examples = ("TIMEZONE Europe/Berlin",)


class Yes(Order, frozen=True):
    """Agree to what the mail that you are answering asked."""

    synonyms = ("y", "yep", "yup", "yeah", "confirm", "confirmed", "approve", "approved")
    examples = ("YES",)


class Join(Order, frozen=True):
    """Ask for a seat in a campaign that is open to newcomers."""

    campaign: Annotated[str, Name("campaign", open=True)]
    name: Annotated[str, Name("newcomer", open=True, after=("as",))]

    examples = ("JOIN north as Cy",)


KINDS: tuple[Kind, ...] = (
    *(Status, Orders, Map, Rules, Help, Resend),
    *(Pass, Wait, Ready, Cancel, Clear, Say, Tell, Timezone, Yes, Join),
)
FOR_SEALED_ORDERS: tuple[Kind, ...] = (Orders, Pass, Wait, Ready, Cancel, Clear)
