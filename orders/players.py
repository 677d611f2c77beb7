"""The orders that anyone in any campaign may send."""

from typing import Annotated

from orders.fields import FreeText, Name, Number, Phrase
from orders.order import Kind, Order, Timing
from orders.particulars import BeforeAddress, EmailAddress, Time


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


class Extend(Order, frozen=True):
    """Put back the deadline, or your battle's date. Each phase can be extended once."""

    length: Annotated[str, Time()]

    everyday = True
    for_phase = True
    examples = ("EXTEND 2 days",)


class Away(Order, frozen=True):
    """Say that you are away. Nobody waits for you, and orders that you do not send get the default."""

    until: Annotated[str, Time(after=("until", "till", "til", "to"))]

    everyday = True
    examples = ("AWAY until 14 March",)


class Back(Order, frozen=True):
    """End your absence, or take your seat back from autopilot."""

    everyday = True
    examples = ("BACK",)


class Email(Order, frozen=True, kw_only=True):
    """Change your address; both must confirm. Staff may name someone whose old one is lost."""

    person: Annotated[str | None, BeforeAddress("person", guess=False)] = None
    address: Annotated[str, EmailAddress()]

    everyday = True
    secret = True
    examples = ("EMAIL Bo bo@example.net", "EMAIL new@example.org")


class NewKey(Order, frozen=True):
    """Make every earlier mail useless for giving orders, and end your web sessions."""

    examples = ("NEWKEY",)


class Resign(Order, frozen=True):
    """Leave the campaign for good. You are asked to confirm."""

    destroys = True
    everyday = True
    examples = ("RESIGN",)


class Agree(Order, frozen=True):
    """Agree to the UNDO that staff who hold a seat have asked for."""

    destroys = True
    everyday = True
    for_phase = True
    examples = ("AGREE",)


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
    *(Extend, Away, Back, Email, NewKey, Resign, Agree),
)
FOR_SEALED_ORDERS: tuple[Kind, ...] = (Orders, Pass, Wait, Ready, Cancel, Clear, Extend, Away, Back, Agree)
