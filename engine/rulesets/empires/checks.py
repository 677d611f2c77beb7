"""Checking an order on receipt, against what its sender may know."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.battles import checks as battle_checks
from engine.battles.orders import BattleOrder
from engine.board.grid import Path
from engine.protocol import NOT_PLAYING, Problem
from engine.rulesets.empires import challenges, chart, conquest, marches, opening, rosters
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.fields import NOWHERE
from engine.rulesets.empires.orders import (
    Accept,
    Assault,
    Challenge,
    Claim,
    Decline,
    Event,
    Forfeit,
    Home,
    Move,
    Result,
    RosterOrder,
)
from engine.rulesets.empires.view import View
from orders.order import Kind, Order
from orders.wording import listing

_STAGES: dict[Kind, str] = {Home: "homes", Event: "events", Move: "moves", Claim: "moves", Challenge: "moves"}
_NOW = {
    "homes": "Everyone is choosing home territories, with HOME.",
    "events": "Events are being picked. Moves and challenges come next, when the events are known.",
    "moves": "The events of this turn are picked. Now is the time for MOVE, CLAIM and CHALLENGE.",
    "battles": "This turn's battles are being fought. A report will ask for the next turn's orders.",
}


def check(book: EmpiresBook, view: View, order: Order, others: Sequence[Order]) -> Problem | None:
    if isinstance(order, BattleOrder):
        problem = battle_checks.check(list(view.battles.values()), view.viewer, order, Result)
        return problem or (_check_refusal(view, order) if isinstance(order, Decline | Forfeit | Accept) else None)
    if not view.is_playing or not view.council:
        return NOT_PLAYING
    if _STAGES.get(type(order), view.stage) != view.stage:
        return Problem(f"{order.verb} is not for this phase. {_NOW[view.stage]}")
    match order:
        case Event():
            return _check_events(view, order)
        case Move() | Claim() if storm := view.empires[view.seat].storm:
            return Problem(f"A storm blows your Warband {storm} this turn, so it neither picks its way nor claims.")
        case Move():
            return _check_move(book, view, order)
        case Claim():
            return _check_claim(book, view, order)
        case Challenge():
            return _check_challenge(book, view, order, others)
        case Assault():
            return _check_assault(book, view, order)
        case Home():
            return _check_home(book, view, order)
        case RosterOrder():
            return rosters.check(book, view.council, view.empires[view.seat].points, order)
    return None


def _check_home(book: EmpiresBook, view: View, order: Home) -> Problem | None:
    free, start = opening.open_homes(book, view, view.seat), book.data.start
    good = list(dict.fromkeys(place for place in order.hexes if place in free))
    fix = Home(tuple(dict.fromkeys(good + free))[: max(start.guards, len(good))])
    if wrong := next((place for place in order.hexes if place not in free), None):
        city = view.empires[view.seat].city
        reason = "is your city" if wrong == city else f"is not free land within {start.within} of your city, {city}"
        return Problem(f"{wrong} {reason}. Choose from {listing(sorted(free), 'or')}.", fix)
    if len(good) < max(start.guards, len(order.hexes)):
        return Problem(f"Name at least {start.guards} hexes, each once, in one order.", fix)
    return None


def _check_events(view: View, order: Event) -> Problem | None:
    for pick in order.picks:
        if pick.event in chart.AIMED and not pick.target:
            reason, meant = f"Say whom {pick.event} falls on.", replace(pick, target=view.rivals()[0])
        elif pick.target and pick.event not in chart.AIMED:
            reason, meant = f"The event {pick.event} is for whoever picks it.", replace(pick, target=None)
        elif pick.against and pick.event not in chart.FOR_BATTLE:
            reason, meant = f"The event {pick.event} is not for a battle.", replace(pick, against=None)
        elif pick.target and view.empires[pick.target].out:
            reason, meant = f"{pick.target} is out of the campaign.", replace(pick, target=view.rivals()[0])
        elif pick.event == chart.DIPLOMACY and pick.target == view.seat:
            reason, meant = "Diplomacy names the rival whom it holds off.", replace(pick, target=view.rivals()[0])
        else:
            continue
        return Problem(reason, Event(tuple(meant if each == pick else each for each in order.picks)))
    return None


def _path_fault(book: EmpiresBook, view: View, path: Path) -> str | None:
    start, most = view.empires[view.seat].warband, view.allowance(book)
    if len(path) > most:
        return f"Your Warband may move {most} this turn, and this is {len(path)} hexes."
    if gap := view.grid.gap(start, path):
        return f"Your Warband is in {start}, and a move names each hex that it enters. {gap}"
    if (walked := marches.walk(view, view.seat, path)) != path:
        holder = view.holders.get(shut := path[len(walked)])
        return f"{shut} is {holder}'s: a Warband stops at a rival's border." if holder else f"{shut} is sea."
    return None


def _check_move(book: EmpiresBook, view: View, order: Move) -> Problem | None:
    if fault := view.grid.off_the_map((*order.path, *(order.fallback or ()))):
        return Problem(fault)
    path, fallback = marches.paths(view, view.seat, order)
    if not path:
        return Problem("Your Warband is there already. It stays if you send no MOVE.", warning=True)
    if fault := _path_fault(book, view, path):
        reachable = view.reachable(book)
        furthest = next((reachable[place] for place in reversed(path) if reachable.get(place)), None)
        return Problem(fault, Move(furthest) if furthest else None)
    if fallback and (fault := _path_fault(book, view, fallback)):
        return Problem(f"The fallback cannot be used. {fault}", Move(path))
    return None


def _check_claim(book: EmpiresBook, view: View, order: Claim) -> Problem | None:
    """The forecast weighs it against the MOVE, which may come later in the same mail."""
    empire, most = view.empires[view.seat], book.data.moves.claims
    named = (*order.hexes, order.fallback) if order.fallback else order.hexes
    if fault := view.grid.off_the_map(named):
        return Problem(fault)
    near = empire.warband, *view.grid.within(empire.warband, view.allowance(book))
    good = tuple(dict.fromkeys(place for place in named if place in near and place not in view.holders))
    if wrong := next((place for place in named if place not in good), None):
        reason = f"{wrong} is not land that your Warband can enter this turn from {empire.warband}."
        if holder := view.holders.get(wrong):
            reason = f"{wrong} is {'yours already' if holder == view.seat else f'held by {holder}'}."
        return Problem(
            f"{reason} Only unclaimed hexes on its path can be claimed.", Claim(good[:most]) if good else None
        )
    if len(order.hexes) > most:
        return Problem(f"You may claim at most {most} hexes a turn.", Claim(good[:most]))
    return None


def _check_challenge(book: EmpiresBook, view: View, order: Challenge, others: Sequence[Order]) -> Problem | None:
    seat, rival, rules, limit = view.seat, order.rival, book.data.challenges, book.data.warbands.campaign
    if fault := "You cannot challenge yourself." if rival == seat else challenges.bar(view, seat, rival):
        return Problem(fault)
    filed = [other.rival for other in others if isinstance(other, Challenge) and other.rival != rival]
    if len(filed) >= rules.battles:
        return Problem(f"You have challenged {listing(filed)}, which is all that a turn allows. CANCEL one first.")
    if order.ally and (order.ally in (seat, rival) or view.empires[order.ally].out):
        return Problem("An ally is a third player who is still in the campaign.", Challenge(rival, order.prize))
    if order.shares and not order.ally:
        return Problem("Points are shared only with an ally.", Challenge(rival, order.prize))
    if order.shares and (sum(order.shares) > limit or not all(order.shares)):
        return Problem(f"Allies each bring some points, and at most {limit} together.", replace(order, shares=None))
    if not order.prize:
        return None
    if order.ally and order.prize == view.empires[rival].city:
        return Problem("A Great Battle is fought without allies.", Challenge(rival, order.prize))
    if fault := challenges.prize_fault(view, seat, rival, order.prize, rules.prize_within + view.allowance(book)):
        prize = None if order.ally else view.challenge(book, rival, view.empires[seat].warband).prize
        return Problem(view.grid.off_the_map([order.prize]) or fault, replace(order, prize=prize))
    return None


def _check_refusal(view: View, order: Decline | Forfeit | Accept) -> Problem | None:
    fight, stakes = view.battles[order.battle], view.stakes[order.battle]
    if stakes.kind != "challenge" or stakes.mutual:
        what = {"challenge": "a mutual challenge", "assault": "an assault", "great": "a Great Battle"}[stakes.kind]
        return Problem(f"{fight.id} is {what}, which cannot be refused. Play it, or send AUTO or CONCEDE.")
    if isinstance(order, Forfeit) and view.seat == fight.defender:
        return Problem("FORFEIT is the challenger's call on a silent rival. You are the challenged.", Decline(fight.id))
    if not isinstance(order, Forfeit) and view.seat != fight.defender:
        return Problem(f"Only {fight.defender}, who was challenged, can send this.")
    if fight.reports or fight.frozen:
        return Problem(f"{fight.id} has been reported or disputed, so it is past accepting or refusing.")
    return None


def _check_assault(book: EmpiresBook, view: View, order: Assault) -> Problem | None:
    seat, post = view.seat, order.post
    if post == NOWHERE:
        return None
    if fault := view.grid.off_the_map([post]) or conquest.post_fault(view, seat, post):
        return Problem(fault, next((Assault(each) for each in view.open_posts()), None))
    rival = view.holders[post]
    has_won = conquest.win_over(view, seat, rival)
    if order.ahead:
        now = f"You have beaten {rival} already. This waits for another win; to assault now, send “{Assault(post)}”."
        return Problem(now, warning=True) if has_won else None
    if not has_won:
        return Problem(f"An assault follows a win over {rival}, and you have none unspent.", Assault(post, True))
    fault = conquest.assault_fault(book, view, seat, post)
    return Problem(fault) if fault else None
