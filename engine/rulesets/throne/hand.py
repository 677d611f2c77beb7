"""The command cards, and finding those that can play a set of actions."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from orders.names import Names
from orders.wording import listing

A_ROUND = 3
FACES = ("move", "split", "tax", "spend", "first")
FACES_OF = {"/".join(pair): frozenset(pair) for pair in combinations(FACES, 2)}
NAMES = Names(
    FACES_OF,
    {
        spelling: card
        for card in FACES_OF
        for written in (card, "/".join(reversed(card.split("/"))))
        for spelling in (written, written.replace("spend", "buy"), written.replace("move", "sail"))
    },
)

Hand = tuple[str, ...]


class Need(NamedTuple):
    """What an action asks of its card. With no action written, any card will do, but best one that can tax."""

    faces: frozenset[str] = frozenset()
    unwritten: bool = False


UNWRITTEN = Need(unwritten=True)


@lru_cache(maxsize=512)
def need(face: str | None, fallback: str | None, card: str | None) -> Need:
    """The faces of an action and its fallback, and both those of the card if the player named it."""
    return Need(frozenset(filter(None, (face, fallback, *FACES_OF.get(card or "", ())))))


def in_words(hand: Hand) -> str:
    """With the cards of one face together, so that a player can see what is left."""
    held = Counter(hand)
    return listing(f"{card} ×{held[card]}" if held[card] > 1 else card for card in FACES_OF if held[card])


def without(hand: Hand, card: str) -> Hand:
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]


@lru_cache(maxsize=8192)
def find(hand: Hand, needs: tuple[Need, ...]) -> Hand | None:
    """A card for each need. They are sought together, since the first card that fits one may be another's only one."""
    turns = sorted(range(len(needs)), key=lambda turn: not needs[turn].unwritten)
    found = _search(hand, [needs[turn] for turn in turns])
    return None if found is None else tuple(card for _, card in sorted(zip(turns, found, strict=True)))


def _search(hand: Hand, needs: Sequence[Need]) -> Hand | None:
    if not needs:
        return ()
    fitting = [card for card in dict.fromkeys(hand) if needs[0].faces <= FACES_OF[card]]
    if needs[0].unwritten:
        fitting.sort(key=lambda card: "tax" not in FACES_OF[card])
    for card in fitting:
        if (rest := _search(without(hand, card), needs[1:])) is not None:
            return (card, *rest)
    return None
