"""The orders of Empires Rampant."""

from typing import Annotated

from engine.battles import orders as battles
from engine.battles.figures import Figures, Losses
from engine.board.fields import Place, Places
from engine.board.grid import Path
from engine.rulesets.empires import state
from engine.rulesets.empires.chart import Pick, Picks
from engine.rulesets.empires.fields import March, PlaceOrNone, Prize, Rival, Shares, Units, Warband
from orders.fields import Flag, Name
from orders.order import Kind, Order, Timing

_ELSE = ("else", "otherwise", "or else", "or")


class Home(Order, frozen=True):
    """Rank hexes within 2 of your city. The first three that are free become yours, each with a Guard."""

    hexes: Annotated[Path, Places(joint=", ")]

    timing = Timing.SEALED
    synonyms = ("homes", "claim", "pick", "guards")
    examples = ("HOME C4, D4, D5",)


class Event(Order, frozen=True):
    """Rank events by name or number, best first. You get the first that nobody ahead of you has taken."""

    picks: Annotated[tuple[Pick, ...], Picks()]

    timing = Timing.SEALED
    synonyms = ("events", "pick")
    examples = ("EVENT plague on Bo, divine intervention on Cy NE, mine", "EVENT cunning plan against Bo, victory")


class Move(Order, frozen=True):
    """Move your Campaign Warband, naming each hex that it enters. The fallback is for when rival land is in the way."""

    path: Annotated[Path, March()]
    fallback: Annotated[Path | None, March(after=_ELSE)] = None

    timing = Timing.SEALED
    synonyms = ("march", "moving")
    fillers = ("warband", "my warband", "the warband", "campaign warband", "my campaign warband")
    examples = ("MOVE E5 E6", "MOVE E5 E6 else D6")


class Claim(Order, frozen=True):
    """Buy unclaimed hexes that your Warband starts in or enters this turn. Name both in one order."""

    hexes: Annotated[Path, Places(joint=", ")]
    fallback: Annotated[str | None, Place(after=_ELSE)] = None

    timing = Timing.SEALED
    synonyms = ("claiming", "buy")
    examples = ("CLAIM E6", "CLAIM E5, E6 else D6")


class Challenge(Order, frozen=True):
    """Call a rival to battle, perhaps for a hex, and perhaps with an ally who names you too."""

    rival: Annotated[str, Rival()]
    prize: Annotated[str | None, Prize()] = None
    ally: Annotated[str | None, Name("player", after=("with",))] = None
    shares: Annotated[tuple[int, int] | None, Shares()] = None

    timing = Timing.SEALED
    synonyms = ("attack", "atk", "fight")
    examples = ("CHALLENGE Bo", "CHALLENGE Bo for F6", "CHALLENGE Bo for F6 with Cy 20 + 16")

    @property
    def slot(self) -> str:
        return f"challenge {self.rival}"


class Result(battles.CountedResult, frozen=True):
    """Report a battle. After a win or a loss, give the points of the losing side that were killed."""

    losses: Annotated[Figures | None, Losses("killed 22")] = None

    examples = ("RESULT B7 won killed 22", "RESULT B7 lost, I lost 22", "RESULT B7 draw")


class Rule(battles.CountedRule, frozen=True):
    """Decide a battle, with the loser's points killed and a reason. Staff who fought in it need the word override."""

    examples = ("RULE B7 Ana won killed 22 The photo shows it.", "RULE B7 draw Neither side can say.")


class Decline(battles.BattleOrder, frozen=True):
    """Refuse a challenge, and pay the challenger. A second refusal in a row also gives up the prize."""

    synonyms = ("refuse",)
    destroys = True
    examples = ("DECLINE B7",)


class Forfeit(battles.BattleOrder, frozen=True):
    """Call for the forfeit of a rival who does not answer your challenge. With no word by its date, they refuse it."""

    destroys = True
    examples = ("FORFEIT B7",)


class Accept(battles.BattleOrder, frozen=True):
    """Answer a call for your forfeit: you mean to play."""

    everyday = True
    examples = ("ACCEPT B7",)


class Assault(Order, frozen=True):
    """Pay to fight a Guard of a rival whom you have beaten. Sent ahead it is secret, and ASSAULT none withdraws it."""

    post: Annotated[str, PlaceOrNone()]
    ahead: Annotated[bool, Flag("if I win")] = False

    secret = True
    destroys = True
    examples = ("ASSAULT G7", "ASSAULT G7 if I win", "ASSAULT none")

    @property
    def slot(self) -> str:
        return f"assault {self.post}"


class RosterOrder(Order, frozen=True):
    warband: Annotated[str, Warband()]

    secret = True

    @property
    def slot(self) -> None:
        return None


class Unit(RosterOrder, frozen=True):
    """Add units to the roster of campaign, guard 1, guard 2 or guard 3. Rosters are optional."""

    units: Annotated[tuple[state.Unit, ...], Units()]

    synonyms = ("units",)
    examples = ("UNIT campaign: Elite Riders 6 elf", "UNIT guard 1: Light Foot 3 elf, Scouts 2 elf")


class Swap(RosterOrder, frozen=True):
    """Replace one unit of a roster."""

    old: Annotated[str, Name("unit", open=True)]
    units: Annotated[tuple[state.Unit, ...], Units(after=("for", "with"))]

    examples = ("SWAP campaign: Light Foot for Scouts 2 elf",)


class Drop(RosterOrder, frozen=True):
    """Take one unit off a roster."""

    old: Annotated[str, Name("unit", open=True)]

    everyday = True
    examples = ("DROP campaign: Light Foot",)


KINDS: tuple[Kind, ...] = (
    *(Home, Event, Move, Claim, Challenge),
    Result,
    *battles.WITHOUT_FIGURES,
    *(Rule, Decline, Forfeit, Accept, Assault),
    *(Unit, Swap, Drop),
)
