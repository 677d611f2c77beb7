"""A sensible player. For each card it weighs the best action of each face, on a copy of the board."""

from random import Random

from msgspec.structs import replace

from engine.rulesets.throne import forecast, hand
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command
from engine.rulesets.throne.council import Council
from engine.rulesets.throne.orders import Action, Capital, Cards, First, Tax
from engine.rulesets.throne.view import View
from orders.order import Order


def bot(book: ThroneBook, view: View, rng: Random) -> list[Order]:
    if not (seat := view.seat):
        return []
    if view.stage == "capitals":
        return [Capital(tuple(rng.sample(book.capitals, 4)))]
    command = Command(book, view.realm.copy(), seat)
    plan: dict[int, Action] = {}
    for number in view.open_numbers:
        plan[number] = forecast.first_playable(command, view, number, plan, _ranked(command, view, number, plan, rng))
    cards = forecast.cards(view, seat, plan) or ()
    if view.stage == "lock":
        return [Cards(cards)]
    return [_with_fallback(action, cards[number - 1]) for number, action in plan.items()]


def _with_fallback(action: Action, card: str) -> Action:
    """Whatever the card's other face can do with no planning."""
    if action.face in ("move", "split", "spend"):
        for fallback in (Tax(), First()):
            if fallback.face in hand.FACES_OF[card]:
                return replace(action, fallback=fallback)
    return action


def _ranked(command: Command, view: View, number: int, plan: dict[int, Action], rng: Random) -> list[Action]:
    locked, held = view.secrets.locked, view.houses[command.seat].hand
    needs = [action.need for action in plan.values()]
    in_hand = (face for face in hand.FACES if hand.find(held, (*needs, hand.Need(frozenset([face])))))
    faces = hand.FACES_OF[locked[number - 1]] if locked else frozenset(in_hand)
    advice = [(gain * rng.uniform(0.85, 1.15), action) for gain, action in Council(command).advice(faces)]
    return [*(action for _, action in sorted(advice, key=lambda each: -each[0])), First()]
