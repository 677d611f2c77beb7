"""Declaring a kind of order. The parser, the canonical text and all help come from the one declaration:

class Attack(Order, frozen=True):
    '''Call a battle for a rival's zone.'''

    zone: Annotated[str, Name("zone")]
    fallback: Annotated[str | None, Name("zone", after=("else",))] = None

    timing = Timing.SEALED
    synonyms = ("atk",)
    examples = ("ATTACK Umbers else Glovers",)
"""

from enum import Enum
from functools import cache
from typing import ClassVar, NamedTuple

import msgspec

from orders.fields import Field, FreeText, Name, Reference


class Timing(Enum):
    SEALED = "sealed"  # Kept secret on file until the phase closes.
    IMMEDIATE = "immediate"  # Takes effect on receipt.
    QUERY = "query"  # Changes nothing; the answer goes to the registered address, so it needs no proof.


class Order(msgspec.Struct, frozen=True, tag=str.upper, tag_field="verb"):
    verb: ClassVar[str]
    timing: ClassVar[Timing] = Timing.IMMEDIATE
    synonyms: ClassVar[tuple[str, ...]] = ()
    fillers: ClassVar[tuple[str, ...]] = ()  # Words that may follow the verb, and add nothing to it.
    examples: ClassVar[tuple[str, ...]] = ()
    staff: ClassVar[bool] = False  # Only staff may send it.
    secret: ClassVar[bool] = False  # Rivals must not see it, though it is immediate.
    by_request: ClassVar[bool] = False  # It is a change that waits for staff, with the others of the same message.
    destroys: ClassVar[bool] = False  # Its verb is never guessed, nor picked out of a sentence.
    everyday: ClassVar[bool] = False  # Its verb is common in chat: if what follows makes no sense, it was chat.
    for_phase: ClassVar[bool] = False  # Like a sealed order, it means something else once the phase has closed.

    def __init_subclass__(cls) -> None:
        cls.verb = cls.__name__.upper()

    @property
    def slot(self) -> str | None:
        """A later order of the same slot replaces this one. Orders with none add up."""
        return self.verb

    def __str__(self) -> str:
        """The canonical text, which reads back as the same order."""
        text = [self.verb]
        for name, field, _ in parts(type(self)):
            value = getattr(self, name)
            if value is not None and value is not False:
                text += [*field.after[:1], field.write(value)]
        return " ".join(text)


class Numbered(Order, frozen=True, kw_only=True):
    """One of a set of orders that are carried out in turn. Its number and any label come before its verb.

    For the noun "card", the vocabulary gives the labels as "card", and the numbers now open as "card number".
    """

    number: int | None = None
    label: str | None = None

    noun: ClassVar[str]
    timing = Timing.SEALED

    @property
    def slot(self) -> str:
        return f"{self.noun} {self.number}"

    def __str__(self) -> str:
        number = "" if self.number is None else f"{self.number} "
        label = f"{self.label}: " if self.label else ""
        return number + label + super().__str__().replace(" ,", ",")


Kind = type[Order]


class Part(NamedTuple):
    name: str
    field: Field
    required: bool


@cache
def parts(kind: Kind) -> tuple[Part, ...]:
    after_the_verb = (each for each in msgspec.structs.fields(kind) if hasattr(each.type, "__metadata__"))
    return tuple(Part(each.name, each.type.__metadata__[0], each.required) for each in after_the_verb)


@cache
def has_free_text(kind: Kind) -> bool:
    return any(isinstance(part.field, FreeText) for part in parts(kind))


@cache
def has_paragraphs(kind: Kind) -> bool:
    return any(isinstance(part.field, FreeText) and part.field.paragraphs for part in parts(kind))


@cache
def has_reference(kind: Kind) -> bool:
    """Whether it opens with an id such as B7, which chat never does."""
    return any(isinstance(part.field, Reference) and part.required for part in parts(kind)[:1])


@cache
def has_open_name(kind: Kind) -> bool:
    """Whether any words at all could pass for one of its names."""
    return any(isinstance(part.field, Name) and part.field.open for part in parts(kind))


@cache
def stands_alone(kind: Kind) -> bool:
    """Whether the verb by itself is a whole order."""
    return not any(part.required for part in parts(kind))


def summary(kind: Kind) -> str:
    return " ".join((kind.__doc__ or "").split())


def usage(kind: Kind) -> str:
    text = ["1", kind.verb] if issubclass(kind, Numbered) else [kind.verb]
    for name, field, required in parts(kind):
        shown = " ".join([*field.after[:1], field.usage(name)])
        text.append(shown if required else f"[{shown}]")
    return " ".join(text)
