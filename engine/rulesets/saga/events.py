"""What can happen in the 1069 campaign. templates/saga/events.md.j2 puts each into words.

An army is named by its banner, and a place by its coordinate and any name that it has.
"""

from engine.battles.battle import Method
from engine.dice import RollOff
from engine.events import Event


class Mustered(Event, frozen=True):
    points: dict[str, int]
    at_random: bool


class Regrouped(Event, frozen=True):
    points: dict[str, int]


class TurnBegan(Event, frozen=True):
    turn: int
    initiative: RollOff


class Sailed(Event, frozen=True):
    path: tuple[str, ...]


class Marched(Event, frozen=True):
    army: str
    to: str
    how: str  # "marched", "landed", "boarded" or "fell back"


class Forded(Event, frozen=True):
    army: str
    at: str
    roll: int
    needed: int


class Waited(Event, frozen=True):
    army: str
    why: str  # "friend", "enemy", "ship" or "no way"
    at: str | None = None


class PlanDropped(Event, frozen=True):
    order: str
    why: str  # "broken", "beaten" or "gone"


class CardGiven(Event, frozen=True):
    army: str
    card: str | None


class CardSpent(Event, frozen=True):
    army: str
    card: str


class LineChosen(Event, frozen=True):
    army: str
    direction: str


class BattleCalled(Event, frozen=True):
    battle: str
    at: str
    armies: tuple[str, str]
    points: tuple[int, int]


class QuickBattle(Event, frozen=True):
    battle: str
    throws: dict[str, tuple[int, ...]]
    hits: dict[str, int]
    needed: int


class BattleDecided(Event, frozen=True):
    battle: str
    winner: str | None
    loser: str | None
    method: Method
    losses: dict[str, int]


class Saved(Event, frozen=True):
    army: str
    throws: tuple[int, ...]
    needed: int
    saved: int
    points: int
    broken: bool


class DeckCut(Event, frozen=True):
    """It is told to nobody: with the card that it gave, the roll would show which others have left the deck."""


class CardDrawn(Event, frozen=True):
    seat: str
    card: str | None  # None in the telling for everyone.


class Retreated(Event, frozen=True):
    army: str
    to: str
    direction: str
    chased_by: str | None


class Destroyed(Event, frozen=True):
    army: str
    why: str  # "losses", "trapped", "ford" or "disbanded"


class Plundered(Event, frozen=True):
    army: str
    place: str


class Ended(Event, frozen=True):
    ending: str
    winners: tuple[str, ...]


class Resized(Event, frozen=True):
    army: str
    points: int
