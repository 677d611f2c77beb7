"""The Iron Throne's orders."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from engine.rulesets.throne import hand
from engine.rulesets.throne.army import UNITS, Lot, Lots, Unit
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.fields import (
    CardList,
    Column,
    Columns,
    Landing,
    March,
    Marching,
    Place,
    Purchase,
    Purchases,
    Ships,
    Troops,
)
from orders.fields import Context, Field, Name, NameList
from orders.grammar import parse
from orders.language import language_of
from orders.misread import Misread
from orders.order import Kind, Numbered, Order, Timing
from orders.wording import excerpt, listing

_ELSE = ("else", "otherwise", "or else", "or", "fallback", "if that fails")


@dataclass(frozen=True)
class Fallback(Field):
    """A second action, for the card's other face."""

    def take(self, text: str, context: Context, *, whole: bool) -> tuple[Any, str]:
        if not (opening := language_of(ACTIONS).opening(text)):
            verbs = listing((kind.verb for kind in ACTIONS), "or")
            raise Misread(f"“{excerpt(text, 40)}” is not an action. A fallback begins with {verbs}.", near=True)
        if any(f" {word} " in opening.rest.lower() for word in self.after):
            raise Misread("A card has two faces, so an action takes only one fallback.", near=True)
        words = opening.rest if "(" in opening.rest else opening.rest.removesuffix(")")  # "(else tax)"
        return parse(opening.kinds[0], words, context), ""

    def usage(self, name: str) -> str:
        return "action"


class Action(Numbered, frozen=True, kw_only=True):
    """What to do with one command card. Its `label` is the card, if the player named it."""

    fallback: Annotated["AnyAction | None", Fallback(after=_ELSE)] = None

    noun = "card"
    face: ClassVar[str | None] = None

    @property
    def need(self) -> hand.Need:
        return hand.need(self.face, self.fallback.face if self.fallback else None, self.label)

    def fits(self, card: str) -> bool:
        return self.need.faces <= hand.FACES_OF[card]


class Move(Action, frozen=True):
    """March part of one stack to a neighbour, or two steps within your own land. A castle takes a siege weapon."""

    march: Annotated[March, Marching()]

    face = "move"
    synonyms = ("march", "mv", "moving", "attack", "invade", "send")
    examples = (
        "2 MOVE 3 knights, 1 siege Riverrun to Harrenhal",
        "1 move/tax: MOVE all but 2 Winterfell to Moat Cailin else TAX",
    )


class Sail(Action, frozen=True):
    """Take ships to the next port of the ring, on a move card. They may load as they leave and land as they arrive."""

    ships: Annotated[Lot | None, Ships()]
    origin: Annotated[str, Place("port")]
    target: Annotated[str, Place("port", after=("to", "into", "onto"))]
    cargo: Annotated[Lots | None, Troops(after=("with", "carrying"))] = None
    land: Annotated[bool, Landing()] = False

    face = "move"
    synonyms = ("sailing",)
    examples = ("2 SAIL Pyke to open sea", "1 SAIL 2 ships Pyke to Seagard with 10 footmen, 1 siege, land")


class Land(Action, frozen=True):
    """Put ashore all that your ships carry, in the port where they lie, on a move card."""

    port: Annotated[str, Place("port")]

    face = "move"
    everyday = True
    synonyms = ("disembark", "unload")
    examples = ("1 LAND Seagard",)


class Split(Action, frozen=True):
    """March from one stack into two neighbours that you do not hold."""

    origin: Annotated[str, Place("territory", suffix=":")]
    columns: Annotated[tuple[Column, ...], Columns()]

    face = "split"
    examples = ("2 SPLIT Riverrun: 4 footmen to the Twins, 3 footmen to Darry",)


class Tax(Action, frozen=True):
    """Collect the tax of all your undisputed land."""

    face = "tax"
    synonyms = ("taxes", "collect")
    fillers = ("taxes", "tax", "all", "everything", "again")
    examples = ("1 TAX",)


class Buy(Action, frozen=True):
    """Buy footmen, archers, knights, siege, ships or castles, in the order written, on a spend card."""

    purchases: Annotated[tuple[Purchase, ...], Purchases()]

    face = "spend"
    synonyms = ("spend", "build", "recruit", "purchase", "hire", "muster")
    fillers = ("on",)
    examples = ("1 BUY 1 castle at Darry, 2 ships at Pyke", "3 BUY 1 siege, max knights at Winterfell else FIRST")


class First(Action, frozen=True):
    """Become the first player from the next round, unless a rival plays this after you."""

    face = "first"
    everyday = True
    fillers = ("player card", "player")
    examples = ("3 FIRST",)


class Skip(Action, frozen=True):
    """Spend a card and do nothing with it."""

    everyday = True
    synonyms = ("pass", "discard")
    examples = ("3 split/first: SKIP",)


AnyAction = Move | Sail | Land | Split | Tax | Buy | First | Skip
ACTIONS: tuple[Kind, ...] = (Move, Split, Sail, Land, Tax, Buy, First, Skip)


class Capital(Order, frozen=True):
    """Rank the great castles that you want to start in, best first."""

    castles: Annotated[tuple[str, ...], NameList("territory")]

    timing = Timing.SEALED
    synonyms = ("capitals", "capitol", "pick", "choose")
    examples = ("CAPITAL Pyke, Oldtown",)


class Cards(Order, frozen=True):
    """Lock your three cards for the round, in order. Only where the pace is a mail a card."""

    cards: Annotated[tuple[str, ...], CardList("card", repeats=True, ranked=False)]

    timing = Timing.SEALED
    synonyms = ("lock", "play")
    examples = ("CARDS move/tax, tax/spend, split/first",)


class Front(Order, frozen=True):
    """Say which of your units fight first, in place of the strongest. It stands until you change it."""

    units: Annotated[tuple[Unit, ...], NameList("unit")]

    timing = Timing.SEALED
    examples = ("FRONT knights, archers, footmen",)


class Watch(Order, frozen=True):
    """Say which troops go to the Wall when you hold Castle Black and must fight. It stands until you change it."""

    unit: Annotated[Unit, Name("unit")]
    territory: Annotated[str | None, Place("territory", after=("from", "at", "in"))] = None

    timing = Timing.SEALED
    everyday = True
    fillers = ("3", "three")
    examples = ("WATCH footmen from Karhold",)


class Odds(Order, frozen=True):
    """Get the invader's exact chance in a battle. Name the territory to allow for who wins its ties."""

    invaders: Annotated[Lots, Troops((*UNITS, "ships"))]
    defenders: Annotated[
        Lots, Troops((*UNITS, "ships"), after=("against", "versus", "vs", "v", "on", "attacking", "invading"))
    ]
    territory: Annotated[str | None, Place("territory", after=("at", "in"))] = None

    timing = Timing.QUERY
    fillers = ("of", "for")
    examples = ("ODDS 5 knights, 1 siege against 6 knights at Casterly Rock", "ODDS 10 footmen against 4 knights")

    @property
    def slot(self) -> str:
        return str(self)


def kinds(book: ThroneBook) -> tuple[Kind, ...]:
    locking = (Cards,) if book.options.pace == "card" else ()
    return (Capital, *locking, *ACTIONS, Front, Watch, Odds)
