"""The orders of the 1069 campaign."""

from typing import Annotated

from engine.battles import orders as battles
from engine.board.fields import Direction
from engine.board.grid import Path
from engine.rulesets.saga.book import LETTERS, SHIP
from engine.rulesets.saga.fields import TOWARDS, Army, Destination, Enemy, Shares, Way
from orders.fields import Name
from orders.order import Kind, Order, Timing


class Armies(Order, frozen=True):
    """Share your 15 points between armies A, B and C, with 3 to 6 in each."""

    shares: Annotated[tuple[tuple[str, int], ...], Shares(LETTERS)]

    timing = Timing.SEALED
    synonyms = ("army", "muster", "split")
    examples = ("ARMIES 6 5 4",)


class Regroup(Order, frozen=True):
    """Share out afresh the points of armies that are at your base. An army given 0 is disbanded."""

    shares: Annotated[tuple[tuple[str, int], ...], Shares()]

    timing = Timing.SEALED
    examples = ("REGROUP A 6 C 3",)


class Sail(Order, frozen=True):
    """Give the ship a route, hex by hex or by its destination. It sails 2 hexes a turn."""

    path: Annotated[Path | None, Way()] = None
    goal: Annotated[str | None, Destination(after=TOWARDS)] = None

    timing = Timing.SEALED
    fillers = ("ship", "the ship", "my ship")
    examples = ("SAIL A3 A4", "SAIL to Thorpe")

    @property
    def army(self) -> str:
        return SHIP

    @property
    def slot(self) -> str:
        return f"army {SHIP}"


class ArmyOrder(Order, frozen=True):
    """What one army does, from turn to turn, until it is done or given another order."""

    army: Annotated[str, Army()]

    timing = Timing.SEALED

    @property
    def slot(self) -> str:
        return f"army {self.army}"


class Move(ArmyOrder, frozen=True):
    """Give an army a route, hex by hex or by its destination. It marches 1 hex a turn until it is there."""

    path: Annotated[Path | None, Way()] = None
    goal: Annotated[str | None, Destination(after=TOWARDS)] = None

    synonyms = ("march", "plunder")
    examples = ("MOVE B C4 D4 E5", "MOVE B to Thorpe")


class Land(ArmyOrder, frozen=True):
    """Put an army ashore, as soon as the ship is beside that hex."""

    beach: Annotated[str, Destination(after=("at", "on", "in", "to"))]

    synonyms = ("disembark",)
    examples = ("LAND A at B4",)


class Board(ArmyOrder, frozen=True):
    """Have an army march to the ship and go aboard."""

    synonyms = ("embark",)
    examples = ("BOARD A",)


class Chase(ArmyOrder, frozen=True):
    """Have an army follow an enemy, by its banner, and attack it."""

    enemy: Annotated[str, Enemy()]

    synonyms = ("attack", "pursue", "follow")
    examples = ("CHASE B Red",)


class Hold(ArmyOrder, frozen=True):
    """Drop the route of an army or of the ship, so that it stays where it is."""

    everyday = True
    synonyms = ("halt", "stay")
    examples = ("HOLD C", "HOLD ship")


class Play(Order, frozen=True):
    """Give an army a bonus card, which it spends at its first chance. PLAY none on an army takes the card back."""

    card: Annotated[str, Name("card")]
    army: Annotated[str, Army(after=("on", "for", "with"))]

    secret = True
    everyday = True
    examples = ("PLAY double move on B", "PLAY none on B")

    @property
    def slot(self) -> str:
        return f"card {self.army}"


class Retreat(Order, frozen=True):
    """Say which way an army is to go if it is next beaten or chased. Send it before the result is confirmed."""

    army: Annotated[str, Army()]
    direction: Annotated[str, Direction()]

    secret = True
    examples = ("RETREAT B W", "RETREAT A NE")

    @property
    def slot(self) -> str:
        return f"retreat {self.army}"


class Result(battles.CountedResult, frozen=True):
    """Report a battle, with the whole points that each side lost before any saves."""

    examples = (
        "RESULT B3 won, I lost 2, they lost 4",
        "RESULT B3 lost, I lost 3, they lost 0",
        "RESULT B3 draw, I lost 1, they lost 1",
    )


class Rule(battles.CountedRule, frozen=True):
    """Decide a battle, with both sides' losses and a reason. Staff who fought in it need the word override."""

    examples = ("RULE B3 Ana won Ana lost 2, Bo lost 4 The photo shows it.",)


Plan = Sail | Move | Land | Board | Chase

KINDS: tuple[Kind, ...] = (
    *(Armies, Sail, Land, Board, Move, Chase, Hold, Regroup, Play, Retreat, Result),
    *battles.WITHOUT_FIGURES,
    Rule,
)
