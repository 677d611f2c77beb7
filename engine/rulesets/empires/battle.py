"""A battle from its call to its pay: what is in force at the table, and the quick resolver."""

from msgspec.structs import replace

from engine.battles.battle import BY_DICE, Battle, Report, Verdict
from engine.battles.umpire import Umpire, higher, two_dice_each
from engine.events import NOBODY, only
from engine.protocol import Step
from engine.rulesets.empires import chart, events, rosters, scoring
from engine.rulesets.empires.book import CAMPAIGN, EmpiresBook
from engine.rulesets.empires.state import Stakes, State, World


def enter(state: State, fight: Battle, stakes: Stakes, book: EmpiresBook) -> Battle:
    """Numbers a battle and locks its prize."""
    sizes = book.data.warbands
    state.battles_called += 1
    fight.id, fight.counts = f"B{state.battles_called}", "loser"
    fight.fielded = {
        fight.attacker: sum(stakes.shares.values()) or sizes.campaign,
        fight.defender: sizes.guard if stakes.kind == "assault" else sizes.campaign,
    }
    state.battles[fight.id], state.stakes[fight.id] = fight, stakes
    return fight


def brief(state: State, called: list[Battle], step: Step[EmpiresBook]) -> None:
    """Settles each battle's events, scenario and rosters."""
    effects = _spend_effects(state, called)
    for fight in called:
        stakes = state.stakes[fight.id]
        assault = stakes.kind == "assault"
        warbands = dict.fromkeys(fight.players, CAMPAIGN)
        if assault:
            post = state.empires[fight.defender].posts.index(stakes.prizes[fight.attacker])
            warbands[fight.defender] = list(step.book.warbands)[post + 1]
        shown = {seat: units for seat, name in warbands.items() if (units := rosters.reveal(state, seat, name))}
        scenario = step.dice.draw(step.book.data.scenarios, f"{fight.id} scenario")
        state.stakes[fight.id] = replace(stakes, effects=effects[fight.id], scenario=scenario, rosters=shown)
        paid = step.book.data.challenges.assault if assault else 0
        sides = fight.team(fight.attacker), fight.defender
        event = events.BattleCalled(fight.id, stakes.kind, *sides, stakes.prizes, stakes.mutual, scenario, paid)
        step.tell(event, alert=only(*fight.players) if assault else NOBODY)


def _spend_effects(state: State, called: list[Battle]) -> dict[str, dict[str, tuple[str, ...]]]:
    """Each applies to one battle: that against the opponent named, or else the first."""
    spent: dict[str, dict[str, tuple[str, ...]]] = {fight.id: {} for fight in called}
    for seat, empire in state.empires.items():
        if empire.effects and (own := [fight for fight in called if seat in fight.players]):
            for event, rival in empire.effects.items():
                fight = next((fight for fight in own if rival in fight.team(fight.rival(seat))), own[0])
                spent[fight.id][seat] = (*spent[fight.id].get(seat, ()), event)
            empire.effects = {}
    return spent


def in_force(fight: Battle, stakes: Stakes) -> dict[str, list[str]]:
    """The events of each side. Copies do not stack, and two cunning plans cancel."""
    sides = {
        side: list(dict.fromkeys(event for seat in fight.team(side) for event in stakes.effects.get(seat, ())))
        for side in fight.sides
    }
    if all(chart.CUNNING_PLAN in held for held in sides.values()):
        for held in sides.values():
            held.remove(chart.CUNNING_PLAN)
    return sides


def takes_city(world: World, fight: Battle, winner: str | None) -> bool:
    return bool(winner and world.stakes[fight.id].prizes.get(winner) == world.empires[fight.rival(winner)].city)


def umpire(state: State, fight: Battle, step: Step[EmpiresBook]) -> Umpire:
    return Umpire(
        fight,
        step,
        step.book.data.battles,
        quick_resolver=lambda: _roll(fight, state.stakes[fight.id], step),
        is_final=lambda winner: takes_city(state, fight, winner),
    )


def _roll(fight: Battle, stakes: Stakes, step: Step[EmpiresBook]) -> Report:
    data, throws = step.book.data, two_dice_each(fight, step.dice)
    modifiers = {}
    for side, held in in_force(fight, stakes).items():
        advantage = max(0, fight.fielded[side] - fight.fielded[fight.rival(side)]) // data.quick.advantage
        listed = {"size": advantage} | {event: data.quick.modifiers.get(event, 0) for event in held}
        modifiers[side] = {cause: amount for cause, amount in listed.items() if amount}
    totals = {side: sum(throws[side]) + sum(modifiers[side].values()) for side in fight.sides}
    step.tell(events.QuickBattle(fight.id, throws, modifiers, totals))
    if not (winner := higher(totals)):
        return Report(None)
    loser = fight.rival(winner)
    band = sum(totals[winner] - totals[loser] >= band.margin for band in data.bands[1:])
    return Report(winner, {loser: scoring.most_killed(data.bands, fight.fielded[loser])[band]})


def pay_out(state: State, fight: Battle, stakes: Stakes, verdict: Verdict, step: Step[EmpiresBook]) -> None:
    """A battle that is conceded is the least of wins, and earns its loser nothing."""
    data, winner = step.book.data, verdict.winner
    winners, losers = (fight.team(winner), fight.team(fight.rival(winner))) if winner else ((), ())
    killed, fielded = (verdict.losses.get(losers[0]), fight.fielded[losers[0]]) if losers else (None, None)
    band = scoring.victory_band(data.bands, killed or 0, fielded) if fielded else None
    otherwise = 0 if verdict.method == "conceded" else data.points.loss if winner else data.points.draw
    pay = {}
    for seat in fight.players:
        won = seat in winners
        pay[seat] = scoring.pay(data, fight, stakes, seat, band.points if band and won else otherwise, won=won)
        state.empires[seat].points += pay[seat].total
        state.empires[seat].wins += won
    killed = None if verdict.method in BY_DICE else killed
    name = band.name if band else None
    event = events.BattleDecided(fight.id, winners, losers, verdict.method, name, killed, fielded, pay)
    step.tell(event, alert=only(*fight.players))
