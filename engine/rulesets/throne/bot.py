"""A sensible player. For each card it weighs the best action of each face, on a copy of the board."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.rulesets.throne import actions, hand
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command, Illegal
from engine.rulesets.throne.council import Council
from engine.rulesets.throne.orders import Action, Capital, Cards, First, Skip, Tax
from engine.rulesets.throne.view import View
from orders.order import Order


def bot(book: ThroneBook, view: View, rng: Random) -> list[Order]:
    if not (seat := view.seat):
        return []
    if view.stage == "capitals":
        return [Capital(tuple(rng.sample(book.capitals, 4)))]
    command, held = Command(book, view.realm.copy(), seat), view.houses[seat].hand
    plan: dict[int, Action] = {}
    for number in view.open_numbers:
        plan[number] = next(_playable(command, view, number, plan, rng))
    if view.stage == "lock":
        return [Cards(actions.cards_for(held, plan) or ())]
    return list(plan.values())


def _playable(command: Command, view: View, number: int, plan: dict[int, Action], rng: Random) -> Iterator[Action]:
    """The best actions first. The one that is taken has been carried out on the bot's board."""
    held = view.houses[command.seat].hand

    def has_card(need: hand.Need) -> bool:
        if view.secrets.locked:
            return need.faces <= hand.FACES_OF[view.secrets.locked[number - 1]]
        return bool(hand.find(held, (*(action.need for action in plan.values()), need)))

    faces = {face for face in hand.FACES if has_card(hand.Need(frozenset([face])))}
    advice = [(gain * rng.uniform(0.85, 1.15), action) for gain, action in Council(command).advice(faces)]
    ranked = [action for _, action in sorted(advice, key=lambda each: -each[0])]
    for action in (*ranked, First(), Skip()):
        if not has_card(action.need):
            continue
        try:
            actions.carry_out(command, action)
        except Illegal:
            continue
        careful = replace(action, number=number, fallback=Tax())
        is_free = action.face == "move" and (view.secrets.locked or len(held) == hand.A_ROUND)
        yield careful if is_free and has_card(careful.need) else replace(action, number=number)
