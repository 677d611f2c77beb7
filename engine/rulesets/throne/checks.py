"""Checking an order on receipt, against what its sender may know."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.protocol import NOT_PLAYING, Problem
from engine.rulesets.throne import actions, forecast, hand, holdings, marches, odds, prompts, voyages
from engine.rulesets.throne.army import Lot
from engine.rulesets.throne.book import ThroneBook
from engine.rulesets.throne.command import Command, Hopeless, Illegal
from engine.rulesets.throne.fields import March, Purchase
from engine.rulesets.throne.orders import Action, Buy, Capital, Cards, First, Move, Odds, Sail, Skip, Tax, Watch
from engine.rulesets.throne.view import View
from orders.misread import Misread
from orders.order import Order
from orders.wording import listing


def check(book: ThroneBook, view: View, order: Order, others: Sequence[Order]) -> Problem | None:
    if isinstance(order, Odds):
        return _check_odds(order)
    if not (seat := view.seat):
        return NOT_PLAYING
    match order:
        case Action() | Cards() if view.stage == "capitals":
            return Problem("Cards are played once everyone has a capital.", Capital(book.capitals))
        case Action():
            written = actions.by_number((*others, order))
            return _check_number(view, seat, order, written) or _check_action(book, view, seat, order, written)
        case Capital():
            return _check_capitals(book, view, order)
        case Cards():
            return _check_cards(view, seat, order)
        case Watch():
            return _check_watch(book, view, seat, order)
    return None


def _check_odds(order: Odds) -> Problem | None:
    try:
        odds.sides(order.invaders, order.defenders)
    except Misread as misread:
        return Problem(misread.reason, Odds((Lot(10, "footmen"),), (Lot(4, "knights"),)))
    return None


def _check_capitals(book: ThroneBook, view: View, order: Capital) -> Problem | None:
    if view.stage != "capitals":
        return Problem("The capitals have been chosen.")
    if wrong := [castle for castle in order.castles if castle not in book.capitals]:
        allowed = tuple(castle for castle in order.castles if castle in book.capitals)
        reason = f"Nobody may start in {listing(wrong, 'or')}. Choose from {listing(book.capitals, 'or')}."
        return Problem(reason, Capital(allowed or book.capitals))
    return None


def _check_cards(view: View, seat: str, order: Cards) -> Problem | None:
    held = view.houses[seat].hand
    if view.stage != "lock":
        return Problem(f"Your cards for this round are locked: {listing(view.secrets.locked)}.")
    if len(order.cards) != hand.A_ROUND:
        return Problem(f"Name {hand.A_ROUND} cards, not {len(order.cards)}.", prompts.usual_cards(held))
    if missing := Counter(order.cards) - Counter(held):
        reason = f"Your hand has too few of {listing(missing)}. It is {hand.in_words(held)}."
        return Problem(reason, prompts.usual_cards(held))
    return None


def _check_watch(book: ThroneBook, view: View, seat: str, order: Watch) -> Problem | None:
    if order.unit == "siege":
        return Problem("The Watch takes troops, not siege weapons.", replace(order, unit="footmen"))
    if not any(sigil.watch for sigil in holdings.sigils(book, view.realm, seat).values()):
        return Problem("You owe the Watch nothing at present. Your WATCH will stand in case you do.", warning=True)
    if order.territory and view.realm.holders.get(order.territory) != seat:
        return Problem(f"Until you hold {order.territory}, the Watch takes from your largest stack.", warning=True)
    return None


def _check_number(view: View, seat: str, order: Action, written: dict[int, Action]) -> Problem | None:
    held, numbers = view.houses[seat].hand, view.open_numbers
    if view.stage == "lock":
        reason = "Lock your three cards first. You choose each action when its card comes up."
        cards = actions.cards_for(held, written)
        return Problem(reason, Cards(cards) if cards else prompts.usual_cards(held))
    if order.number in numbers:
        return None
    if order.number in range(view.card + 1, hand.A_ROUND + 1):
        return Problem(f"Card {order.number} is still face down. Send its action when it comes up.")
    # Under a number that is taken, a line that is pasted would replace an action that was right.
    renumbered = (replace(order, number=number) for number in numbers if number not in written)
    fix = next((each for each in renumbered if forecast.cards_with(view, seat, each, written)), None)
    return Problem(f"An action now takes the number {listing(numbers, 'or')}, not {order.number}.", fix)


def _check_action(book: ThroneBook, view: View, seat: str, order: Action, written: dict[int, Action]) -> Problem | None:
    """An action that fails in the forecast is refused if nothing comes before it, or nothing could help it."""
    assert order.number
    if _repeats_a_face(order) or not (played := forecast.cards_with(view, seat, order, written)):
        return _card_problem(view, seat, order, written)
    if isinstance(order, Tax | First | Skip) and not order.fallback:
        return None
    command, earlier = Command(book, view.realm.copy(), seat), range(view.open_numbers[0], order.number)
    forecast.rehearse(command, earlier, played, written)
    if order.fallback and isinstance(failure := _failure(command, order.fallback), Hopeless):
        return Problem(f"In the fallback: {failure}", replace(order, fallback=None))
    try:
        actions.carry_out(command, order)
    except Illegal as illegal:
        if earlier and not isinstance(illegal, Hopeless):
            return Problem(f"Card {order.number} would fail as things stand. {illegal}", warning=True)
        legal = (other for other in _alternatives(command, order) if not _failure(command, other))
        return Problem(str(illegal), next(legal, None) or _stopgap(view, seat, order.number, written))
    return Problem(f"Card {order.number}: {' '.join(command.shortfalls)}", warning=True) if command.shortfalls else None


def _failure(command: Command, action: Action) -> Illegal | None:
    try:
        actions.carry_out(Command(command.book, command.realm.copy(), command.seat), action)
    except Illegal as illegal:
        return illegal
    return None


def _repeats_a_face(order: Action) -> bool:
    return bool(order.fallback and order.face and order.fallback.face == order.face)


def _card_problem(view: View, seat: str, order: Action, written: dict[int, Action]) -> Problem:
    assert order.number
    held, faces = view.houses[seat].hand, [face for face in hand.FACES if face in order.need.faces]
    locked = view.secrets.locked[order.number - 1] if view.secrets.locked else None
    if _repeats_a_face(order):
        reason = f"A fallback uses the card's other face, so it cannot be a second {order.face}."
    elif len(faces) > 2:
        lacking = [face for face in faces if face not in hand.FACES_OF[str(order.label)]]
        reason = f"The card {order.label} has no {listing(lacking, 'or')} face."
    elif locked:
        reason = f"Your card {order.number} is {locked}, so it cannot play this."
    elif not hand.find(held, (order.need,)):
        reason = f"You have no {'/'.join(faces)} card left. Your hand is {hand.in_words(held)}."
    else:
        rest = listing(f"“{action}”" for number, action in sorted(written.items()) if number != order.number)
        reason = f"No three of your cards can play this as well as {rest}. Your hand is {hand.in_words(held)}."
    simpler = (replace(order, label=None), replace(order, label=None, fallback=None))
    playable = (fix for fix in simpler if not _repeats_a_face(fix) and forecast.cards_with(view, seat, fix, written))
    return Problem(reason, next(playable, None) or _stopgap(view, seat, order.number, written))


def _stopgap(view: View, seat: str, number: int, written: dict[int, Action]) -> Action:
    """It keeps the number, so that pasting it replaces no other card."""
    tax = Tax(number=number)
    return tax if forecast.cards_with(view, seat, tax, written) else Skip(number=number)


def _alternatives(command: Command, order: Action) -> Iterator[Action]:
    """Orders near to one that fails, the nearest first."""
    book, realm = command.book, command.realm
    if isinstance(order, Move):
        stacks = [place for place in holdings.lands(realm, command.seat) if place in realm.armies]
        march = order.march
        yield from (replace(order, march=replace(march, origin=place)) for place in stacks)
        for origin in [march.origin] if march.origin in stacks else stacks:
            beside = book.neighbours[origin]
            towards = sorted(beside, key=lambda place: march.target not in book.neighbours[place])
            overland = (place for place in towards if not marches.is_by_sea(book, origin, place))
            yield from (replace(order, march=March(march.troops, origin, place)) for place in (*overland, *beside))
    elif isinstance(order, Buy):
        for site in holdings.lands(realm, command.seat):
            yield replace(order, purchases=tuple(replace(each, site=site) for each in order.purchases))
        yield replace(order, purchases=(Purchase((Lot("max", "knights"),)),))
    elif isinstance(order, Sail) and order.origin in book.map.ports:
        yield replace(order, land=not order.land)
        yield replace(order, cargo=(Lot("max"),))
        yield from (replace(order, target=port) for port in voyages.next_ports(book, order.origin))
