"""Contact between armies: the battle, its saves, and who is left holding the hex."""

from engine.battles.battle import Battle, Report, Verdict
from engine.battles.umpire import Umpire, higher
from engine.events import only
from engine.protocol import Step
from engine.rulesets.saga import cards, endings, events, field
from engine.rulesets.saga.book import SagaBook
from engine.rulesets.saga.state import Army, Clash, Seen, State


def enter(state: State, army: Army, place: str, step: Step[SagaBook]) -> None:
    """Fit enemies there defend it singly, the largest first. Broken ones flee, or on the ship only cower."""
    book = step.book
    enemies = sorted((other for other in state.at(place) if other.seat != army.seat), key=lambda other: -other.points)
    if enemies and field.is_fit(book, enemies[0]):
        _call(state, army, enemies[0], step)
    elif place != state.ship or army.seat == book.viking:
        how = "boarded" if place == state.ship else "landed" if army.at == state.ship else "marched"
        away = book.grid.direction(army.at, place)
        state.eventful |= how == "landed" or bool(enemies)
        step.tell(events.Marched(army.name, field.named(book, state, place), how))
        for enemy in enemies:
            field.retreat(state, enemy, away, f"turn {state.turn}, flight from {army.name} at {place}", step, army.name)
        field.put(state, army, place)  # Only now, so that nobody flees through the hex that it came from.
        endings.judge_armies(state, step)


def _call(state: State, attacker: Army, defender: Army, step: Step[SagaBook]) -> None:
    armies = attacker, defender
    state.battles_called += 1
    fielded = {army.seat: army.points for army in armies}
    state.battle = Battle(f"B{state.battles_called}", attacker.seat, defender.seat, fielded=fielded, counts="both")
    state.clash, state.eventful = Clash(defender.at, {army.seat: army.name for army in armies}), True
    state.stirred += attacker.name, defender.name
    where, points = field.named(step.book, state, defender.at), (attacker.points, defender.points)
    step.tell(events.BattleCalled(state.battle.id, where, (attacker.name, defender.name), points))
    cards.bring_to_table(state, step)
    if verdict := umpire(state, step).open():
        decide(state, verdict, step)


def quick_report(fielded: dict[str, int], hits: dict[str, int]) -> Report:
    """More hits wins, counting those past the enemy's size."""
    rivals = dict(zip(fielded, reversed(fielded), strict=True))
    return Report(higher(hits), {side: min(points, hits[rivals[side]]) for side, points in fielded.items()})


def umpire(state: State, step: Step[SagaBook]) -> Umpire:
    fight, quick = state.battle, step.book.data.quick
    assert fight

    def quick_resolver() -> Report:
        assert state.clash
        dice = {side: points + quick.card * (side in state.clash.cards) for side, points in fight.fielded.items()}
        throws = {side: _throw(number, f"{fight.id} battle, {side}", step) for side, number in dice.items()}
        hits = {side: sum(face >= quick.hit for face in faces) for side, faces in throws.items()}
        step.tell(events.QuickBattle(fight.id, throws, hits, quick.hit))
        return quick_report(fight.fielded, hits)

    return Umpire(
        fight, step, step.book.data.battles, quick_resolver, lambda _: endings.hangs_on_battle(state, step.book)
    )


def _throw(number: int, label: str, step: Step[SagaBook]) -> tuple[int, ...]:
    return tuple(step.dice.roll(6, label) for _ in range(number))


def decide(state: State, verdict: Verdict, step: Step[SagaBook]) -> None:
    """An army that concedes loses half its points, rounded up, so that conceding is no free way out."""
    fight, clash, winner = state.battle, state.clash, verdict.winner
    assert fight and clash
    state.battle = state.clash = None
    loser = fight.rival(winner) if winner else None
    losses = verdict.losses or {side: (points + 1) // 2 * (side == loser) for side, points in fight.fielded.items()}
    armies = {side: state.armies[name] for side, name in clash.armies.items()}
    step.tell(events.BattleDecided(fight.id, winner, loser, verdict.method, losses))
    saves = step.book.data.saves
    for side, army in armies.items():
        needed = saves.winner if side == winner else saves.loser if winner else saves.draw
        _save(state, army, Seen(fight.id, army.points, losses[side]), needed, step)
    if winner:
        cards.draw(state, winner, fight.id, step)
    _hold_the_field(state, armies[fight.attacker], armies[fight.defender], winner, fight.id, step)
    endings.judge_armies(state, step)


def _save(state: State, army: Army, seen: Seen, needed: int, step: Step[SagaBook]) -> None:
    throws = _throw(seen.lost, f"{seen.battle} saves, {army.name}", step)
    saved = sum(face >= needed for face in throws)
    army.points, army.seen = army.points - seen.lost + saved, seen
    if throws:
        broken = 0 < army.points < step.book.data.armies.least
        step.tell(events.Saved(army.name, throws, needed, saved, army.points, broken), only(army.seat))
    if not army.points:
        field.destroy(state, army, "losses", step)


def _hold_the_field(
    state: State, attacker: Army, defender: Army, winner: str | None, battle: str, step: Step[SagaBook]
) -> None:
    """After a draw, and after a landing that is beaten, the attacker is left where it came from."""
    book, origin, place = step.book, attacker.at, defender.at
    if winner == attacker.seat:
        if defender.points:
            field.retreat(state, defender, book.grid.direction(origin, place), f"{battle} retreat", step)
        if attacker.points and (field.is_fit(book, attacker) or not state.at(place)):
            enter(state, attacker, place, step)
    elif attacker.points and winner and origin != state.ship:
        field.put(state, attacker, place)
        field.retreat(state, attacker, book.grid.direction(place, origin), f"{battle} retreat", step)
    elif attacker.points:
        field.drop_plan(state, attacker, "beaten", step)
        step.tell(events.Marched(attacker.name, field.named(book, state, origin), "fell back"))
