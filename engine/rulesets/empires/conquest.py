"""What follows a verdict: prizes, assaults on Guards, the fall of a city, and the end."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.battles.battle import Battle, Verdict
from engine.events import EVERYONE, only
from engine.protocol import Ending, Step
from engine.rulesets.empires import battle, challenges, events
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.fields import NOWHERE
from engine.rulesets.empires.orders import Assault
from engine.rulesets.empires.state import Stakes, State, Win, World


def open_battles(state: State, called: list[Battle], step: Step[EmpiresBook]) -> None:
    battle.brief(state, called, step)
    for fight in called:
        if fight.id in state.battles and (verdict := battle.umpire(state, fight, step).open()):
            decide(state, fight, verdict, step)


def close(state: State, fight: Battle) -> Stakes:
    del state.battles[fight.id]
    return state.stakes.pop(fight.id)


def decide(state: State, fight: Battle, verdict: Verdict, step: Step[EmpiresBook]) -> None:
    stakes, defender = close(state, fight), state.empires[fight.defender]
    battle.pay_out(state, fight, stakes, verdict, step)
    defender.refused = tuple(seat for seat in defender.refused if seat != fight.attacker)
    if not verdict.winner:
        return
    losers = fight.team(fight.rival(verdict.winner))
    for seat in fight.team(verdict.winner):
        if (prize := stakes.prizes.get(seat)) and state.holders.get(prize) in losers:
            conquer(state, seat, prize, step)
        open_to_assault = tuple(loser for loser in losers if not challenges.bar(state, seat, loser))
        if stakes.kind != "assault" and open_to_assault and not state.ending:
            state.empires[seat].assaults += (Win(fight.id, open_to_assault),)
            _follow_plan(state, seat, open_to_assault, step)


def conquer(state: State, seat: str, place: str, step: Step[EmpiresBook]) -> None:
    loser, own = state.holders[place], state.empires[seat]
    beaten = state.empires[loser]
    state.holders[place] = seat
    step.tell(events.Conquered(seat, place, loser, place in beaten.posts, place in own.posts))
    if place in own.posts:
        own.besieger = None
    if place == beaten.city:
        _eliminate(state, loser, seat, step)
    elif place in beaten.posts and not state.guards(loser) and not state.contest_for(beaten.city):
        beaten.besieger = seat
        step.tell(events.Besieged(loser, seat))


def _eliminate(state: State, seat: str, victor: str, step: Step[EmpiresBook]) -> None:
    state.empires[seat].out = True
    state.holders = {place: holder for place, holder in state.holders.items() if holder != seat}
    for name, empire in state.empires.items():
        if seat in (name, empire.besieger):
            empire.besieger = None
    step.tell(events.Eliminated(seat, victor), alert=EVERYONE)
    lapse(state, [fight for fight in state.battles.values() if seat in fight.players], step)
    if len(state.playing) == 1:
        _crown(state, state.playing, "last city", step)


def lapse(state: State, fights: Iterable[Battle], step: Step[EmpiresBook]) -> None:
    for fight in fights:
        close(state, fight)
        step.tell(events.Lapsed(fight.id))


def count_hexes(state: State, step: Step[EmpiresBook]) -> None:
    """Those who are level on every count share the victory."""
    best = max(map(state.rank, state.playing))
    _crown(state, [seat for seat in state.playing if state.rank(seat) == best], "most hexes", step)


def _crown(state: State, winners: list[str], ending: str, step: Step[EmpiresBook]) -> None:
    state.ending, state.stage, state.window = Ending(ending, tuple(winners)), "over", None
    step.tell(events.Crowned(tuple(winners), ending))


def win_over(world: World, seat: str, rival: str | None) -> Win | None:
    return next((win for win in world.empires[seat].assaults if rival in win.over), None)


def post_fault(world: World, seat: str, post: str) -> str | None:
    """Why no win would let this player assault this hex."""
    rival = world.holders.get(post)
    if not rival or rival == seat or post not in world.empires[rival].posts:
        return f"No rival's Guard stands on {post}."
    if contest := world.contest_for(post):
        return f"The Guard on {post} is fighting {contest} already."
    return challenges.bar(world, seat, rival)


def assault_fault(book: EmpiresBook, world: World, seat: str, post: str) -> str | None:
    """Why a player who has the win cannot assault this hex now."""
    cost, points = book.data.challenges.assault, world.empires[seat].points
    too_dear = f"An assault costs {cost} EP, and you have {points}." if points < cost else None
    return post_fault(world, seat, post) or too_dear


def order_assault(state: State, seat: str, order: Assault, step: Step[EmpiresBook]) -> None:
    council, rival = state.councils[seat], state.holders.get(order.post, "")
    if not order.ahead and order.post != NOWHERE:
        _assault(state, seat, order.post, step)
        return
    planned = {} if order.post == NOWHERE else council.planned | {rival: order.post}
    state.councils[seat] = replace(council, planned=planned)
    step.tell(events.AssaultPlanned(planned), only(seat))


def _follow_plan(state: State, seat: str, losers: tuple[str, ...], step: Step[EmpiresBook]) -> None:
    council = state.councils[seat]
    if rival := next((loser for loser in losers if loser in council.planned), None):
        planned = dict(council.planned)
        post = planned.pop(rival)
        state.councils[seat] = replace(council, planned=planned)
        if fault := assault_fault(step.book, state, seat, post):
            step.tell(events.OrderFailed(str(Assault(post, True)), fault), only(seat), alert=only(seat))
        else:
            _assault(state, seat, post, step)


def _assault(state: State, seat: str, post: str, step: Step[EmpiresBook]) -> None:
    empire, rival = state.empires[seat], state.holders[post]
    spent = win_over(state, seat, rival)
    empire.assaults = tuple(win for win in empire.assaults if win != spent)
    empire.points -= step.book.data.challenges.assault
    fight = battle.enter(state, Battle("", seat, rival), Stakes("assault", state.turn, {seat: post}), step.book)
    open_battles(state, [fight], step)


def drop_stale_plans(state: State) -> None:
    """A plan outlives its turn only while a battle with that rival is open."""
    for seat, council in state.councils.items():
        if council.planned:
            own = (fight for fight in state.battles.values() if seat in fight.players)
            rivals = {rival for fight in own for rival in fight.team(fight.rival(seat))}
            planned = {rival: post for rival, post in council.planned.items() if rival in rivals}
            state.councils[seat] = replace(council, planned=planned)
