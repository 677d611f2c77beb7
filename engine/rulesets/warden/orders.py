"""Warden's orders."""

from typing import Annotated

from engine.battles import orders as battles
from engine.rulesets.warden.book import WardenBook
from orders.fields import Name, NameList
from orders.order import Kind, Order, Timing


class Pick(Order, frozen=True):
    """Rank the zones that you want, best first. Each round of the draft reveals your top one that is still free."""

    zones: Annotated[tuple[str, ...], NameList("zone")]

    timing = Timing.SEALED
    synonyms = ("picks", "picking", "choose", "choice", "choices", "claim", "take", "select", "draft")
    examples = ("PICK Slates, Flints, Ryders",)


class Seat(Order, frozen=True):
    """Rank the holds that you want as your Seat, best first."""

    zones: Annotated[tuple[str, ...], NameList("zone")]

    timing = Timing.SEALED
    synonyms = ("seats", "pick", "picks", "choose", "take")
    examples = ("SEAT Flints, Umbers",)


class TurnOrder(Order, frozen=True):
    """What a player does with a turn. It may be written ahead, and stays on file until that turn comes."""

    timing = Timing.SEALED

    @property
    def slot(self) -> str:
        return "turn"


class Claim(TurnOrder, frozen=True):
    """March into free zones, one a turn. The queue stops if its next zone is gone or a rival nears your Seat."""

    zones: Annotated[tuple[str, ...], NameList("zone", ranked=False)]

    synonyms = ("claiming", "take", "march", "occupy", "pick")
    examples = ("CLAIM Barrow Kings, Ryders",)


class Attack(TurnOrder, frozen=True):
    """Call a battle for a rival's zone. Written ahead of your turn, it may name a second in case the first is gone."""

    target: Annotated[str, Name("target")]
    fallback: Annotated[str | None, Name("target", after=("else", "otherwise", "or else", "or"))] = None

    synonyms = ("atk", "attacking", "invade", "assault", "take", "challenge")
    examples = ("ATTACK Flints", "ATTACK Flints else Red Kings")


class Faction(Order, frozen=True):
    """Name your faction, any time before you fight your first battle."""

    name: Annotated[str, Name("faction", open=True)]

    examples = ("FACTION Lannister",)


class Commander(Order, frozen=True):
    """Name your commander, who joins your army pool."""

    name: Annotated[str, Name("recruit", open=True)]

    examples = ("COMMANDER Jaime Lannister",)


class Starter(Order, frozen=True):
    """Say what is in your starter set, which begins your army pool."""

    units: Annotated[tuple[str, ...], NameList("unit", open=True)]

    examples = ("STARTER Sworn Swords, Outriders, Sansa Stark",)


class Recruit(Order, frozen=True):
    """Spend a reward from a battle on a roll on one of your faction's tables."""

    table: Annotated[str, Name("table")]

    synonyms = ("roll",)
    examples = ("RECRUIT ncu", "RECRUIT core")

    @property
    def slot(self) -> None:
        return None


class Choose(Order, frozen=True):
    """Spend a free choice on a unit, attachment or NCU for your army pool."""

    name: Annotated[str, Name("recruit", open=True)]

    examples = ("CHOOSE Pyromancers",)

    @property
    def slot(self) -> None:
        return None


class List(Order, frozen=True):
    """Lodge your army list for the open battle, if you wish. It is secret until both lists are in."""

    units: Annotated[tuple[str, ...], NameList("unit", open=True, repeats=True)]

    secret = True
    synonyms = ("army",)
    examples = ("LIST Lannister Guardsmen, Pycelle",)


_BOTH_MODES: tuple[Kind, ...] = (Attack, *battles.KINDS, Faction, Commander, Starter, Recruit, Choose, List)


def kinds(book: WardenBook) -> tuple[Kind, ...]:
    return (Seat, Claim, *_BOTH_MODES) if book.marching else (Pick, *_BOTH_MODES)
