"""One player carrying out one action, in the real game or in a forecast of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.state import Realm


class Illegal(Exception):
    """The action cannot be carried out as things stand. It is raised before anything has changed."""

    def __str__(self) -> str:
        """A sentence, even where it opens with "the Twins"."""
        reason = super().__str__()
        return reason[:1].upper() + reason[1:]


class Hopeless(Illegal):
    """No earlier card could make the action legal."""


@dataclass(slots=True)
class Command:
    book: ThroneBook
    realm: Realm
    seat: str
    sea_die: Callable[[], int] = lambda: 6  # A forecast supposes that every troop gets across.
    shortfalls: list[str] = field(default_factory=list)  # Where the action did less than it said.
