"""The challenge phase: who fights whom, with which ally and for what."""

from collections.abc import Collection
from itertools import zip_longest

from msgspec.structs import replace

from engine.battles.battle import Battle
from engine.events import only
from engine.protocol import Sheets, Step
from engine.rulesets.empires import battle, events
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.orders import Challenge
from engine.rulesets.empires.state import Stakes, State, World


def bar(world: World, seat: str, rival: str) -> str | None:
    """Why this player cannot challenge, join against or assault that one."""
    if world.empires[rival].out:
        return f"{rival} is out of the campaign."
    return f"{rival}'s diplomacy bars you for this turn." if rival in world.empires[seat].barred else None


def may_storm_city(world: World, seat: str, rival: str) -> bool:
    return not world.guards(rival) and any(world.holders.get(post) == seat for post in world.empires[rival].posts)


def prize_fault(world: World, seat: str, rival: str, prize: str, reach: int | None = None) -> str | None:
    """Why a hex cannot be cited, judging its distance from the Warband only if a `reach` is given."""
    if world.holders.get(prize) != rival:
        return f"{prize} is not {rival}'s."
    if contest := world.contest_for(prize):
        return f"{prize} is the prize of {contest} already."
    if prize == world.empires[rival].city:
        if may_storm_city(world, seat, rival):
            return None
        return f"{prize} is a city: all its Guards must have fallen, and one of their hexes to you."
    if prize in world.empires[rival].posts:
        return f"{prize} has a Guard. Beat {rival}, and then ASSAULT it."
    if reach is not None and world.grid.distance(world.empires[seat].warband, prize) > reach:
        return f"{prize} is too far from your Warband."
    return None


def pair(state: State, orders: Sheets, away: Collection[str], step: Step[EmpiresBook]) -> list[Battle]:
    """Great Battles that are owed, then everyone's first choice, then the seconds."""
    sheets = {seat: [each for each in orders.get(seat, ()) if isinstance(each, Challenge)] for seat in state.order}
    pairing = _Pairing(state, sheets, away, step)
    for seat, empire in state.empires.items():
        if (besieger := empire.besieger) and not pairing.busy(besieger) and not pairing.busy(seat):
            empire.besieger = None
            pairing.call(Battle("", besieger, seat), Stakes("great", state.turn, {besieger: empire.city}))
    for choices in list(zip_longest(*sheets.values())):
        for seat, order in zip(sheets, choices, strict=True):
            if order in sheets[seat] and not state.empires[seat].out:
                sheets[seat].remove(order)
                pairing.challenge(seat, order)
    return pairing.called


class _Pairing:
    def __init__(
        self, state: State, unheard: dict[str, list[Challenge]], away: Collection[str], step: Step[EmpiresBook]
    ) -> None:
        self.state = state
        self.unheard = unheard
        self.away = away
        self.step = step
        self.data = step.book.data
        self.called: list[Battle] = []

    def _battles(self, seat: str) -> int:
        return sum(seat in fight.players for fight in self.called)

    def _between(self, seat: str, rival: str) -> Battle | None:
        met = (fight for fight in self.called if seat in fight.players and rival in fight.team(fight.rival(seat)))
        return next(met, None)

    def busy(self, seat: str) -> str | None:
        if seat in self.away:
            return f"{seat} is away."
        full = self._battles(seat) >= self.data.challenges.battles
        return f"{seat} has no battle left this turn, so it lapses without forfeit." if full else None

    def call(self, fight: Battle, stakes: Stakes) -> None:
        second = tuple(seat for seat in fight.players if self._battles(seat))
        self.called.append(battle.enter(self.state, fight, replace(stakes, second=second), self.step.book))

    def challenge(self, seat: str, order: Challenge) -> None:
        state, rival = self.state, order.rival
        met = self._between(seat, rival)
        if reason := bar(state, seat, rival) or (None if met else self.busy(seat) or self.busy(rival)):
            self._fail(seat, order, reason)
            return
        prize = self._prize(seat, order)
        if met:
            self._join(met, seat, order, prize)
        elif prize == state.empires[rival].city:
            self.call(Battle("", seat, rival), Stakes("great", state.turn, {seat: prize}))
        else:
            answer = self._alliance(seat, order)
            ally, shares = order.ally if answer else None, {}
            if ally and answer:
                prize, half = prize or self._prize(ally, answer), self.data.warbands.campaign // 2
                points = order.shares or (answer.shares and answer.shares[::-1]) or (half, half)
                shares = dict(zip((seat, ally), points, strict=True))
            prizes = {seat: prize} if prize else {}
            self.call(Battle("", seat, rival, ally=ally), Stakes("challenge", state.turn, prizes, shares))

    def _join(self, met: Battle, seat: str, order: Challenge, prize: str | None) -> None:
        """A mutual challenge is one battle with both prizes."""
        stakes = self.state.stakes[met.id]
        if order.ally:
            self._fail(seat, order, f"You meet {order.rival} in {met.id} already, so there is no alliance.")
        prizes = ({seat: prize} if prize else {}) | stakes.prizes
        kind = "great" if prizes.get(seat) == self.state.empires[order.rival].city else stakes.kind
        self.state.stakes[met.id] = replace(
            stakes, kind=kind, prizes=prizes, mutual=stakes.mutual or seat == met.defender
        )

    def _prize(self, seat: str, order: Challenge) -> str | None:
        reach = self.data.challenges.prize_within
        if order.prize and (fault := prize_fault(self.state, seat, order.rival, order.prize, reach)):
            self._fail(seat, order, f"{fault} The challenge stands without it.")
            return None
        return order.prize

    def _alliance(self, seat: str, order: Challenge) -> Challenge | None:
        """The ally's matching challenge. An offer that is not taken up is told to nobody else."""
        ally, rival = order.ally, order.rival
        if not ally:
            return None
        answer = next((each for each in self.unheard.get(ally, ()) if (each.rival, each.ally) == (rival, seat)), None)
        unable = self.state.empires[ally].out or self.busy(ally) or self._between(ally, rival)
        if answer and not unable and not bar(self.state, ally, rival):
            self.unheard[ally].remove(answer)
            return answer
        self._fail(seat, order, f"{ally} did not or could not join you, so you fight alone.")
        return None

    def _fail(self, seat: str, order: Challenge, reason: str) -> None:
        self.step.tell(events.OrderFailed(str(order), reason), only(seat))
