"""The dice rule. Battles roll it and ODDS counts its every outcome, so that the two cannot differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

from engine.rulesets.throne.army import NOBODY, UNITS, Army, Unit
from engine.rulesets.throne.events import Die

DIE = 6
NEGLIGIBLE = 1e-13  # A course of battle less likely than this is not followed further.
Bonuses = Mapping[Unit, int]
Line = tuple[Unit, ...]
Losers = tuple[tuple[int, ...], tuple[int, ...]]  # Positions in the invader's line and the defender's.


def marching_order(bonuses: Bonuses, front: Sequence[Unit] = ()) -> Line:
    """Those that FRONT names, and then the strongest."""
    return tuple(dict.fromkeys((*front, *sorted(UNITS, key=bonuses.__getitem__, reverse=True))))


@lru_cache(maxsize=4096)
def line(army: Army, order: Line) -> Line:
    """The two units that roll, or the only one. At most one is a siege weapon."""
    return tuple(unit for unit in order for _ in range(min(army.count(unit), 1 if unit == "siege" else 2)))[:2]


@cache
def losers(invader: tuple[int, ...], defender: tuple[int, ...], defender_wins_ties: bool) -> Losers:
    """From each side's totals. Highest meets highest, and a die with none to meet does nothing."""
    ranked = (sorted(range(len(side)), key=side.__getitem__, reverse=True) for side in (invader, defender))
    pairs = [(a, d, invader[a] >= defender[d] + defender_wins_ties) for a, d in zip(*ranked, strict=False)]
    return tuple(a for a, _, won in pairs if not won), tuple(d for _, d, won in pairs if won)


@lru_cache(maxsize=4096)
def survivors(army: Army, fighting: Line, lost: tuple[int, ...]) -> Army:
    """Siege weapons fall with the last troop."""
    for position in lost:
        army -= Army.of(fighting[position], 1)
    return army if army.troops else NOBODY


def exchange(
    armies: tuple[Army, Army],
    orders: tuple[Line, Line],
    bonuses: Bonuses,
    defender_wins_ties: bool,
    roll: Callable[[int], int],
) -> tuple[tuple[Army, Army], tuple[tuple[Die, ...], tuple[Die, ...]]]:
    """One throw by each side: 0 is the invader, 1 the defender. Returns who is left, and the dice."""
    lines = line(armies[0], orders[0]), line(armies[1], orders[1])
    totals = [tuple([roll(side) + bonuses[unit] for unit in lines[side]]) for side in (0, 1)]
    lost = losers(totals[0], totals[1], defender_wins_ties)
    left = survivors(armies[0], lines[0], lost[0]), survivors(armies[1], lines[1], lost[1])
    invaders, defenders = (
        tuple([Die(unit, totals[side][at], bonuses[unit], at in lost[side]) for at, unit in enumerate(lines[side])])
        for side in (0, 1)
    )
    return left, (invaders, defenders)


@cache
def outcomes(invader: tuple[int, ...], defender: tuple[int, ...], defender_wins_ties: bool) -> Counter[Losers]:
    """From each side's bonuses: in how many of all the possible throws each set of units is lost."""
    throws = [list(product(*(range(1 + bonus, DIE + 1 + bonus) for bonus in side))) for side in (invader, defender)]
    return Counter(losers(one, other, defender_wins_ties) for one, other in product(*throws))


def chance(
    invader: Army,
    defender: Army,
    bonuses: Bonuses,
    defender_wins_ties: bool = False,
    fronts: tuple[Line, Line] = ((), ()),
) -> float:
    """That the invader takes the ground. `fronts` is what each side's FRONT says."""
    orders, won = [marching_order(bonuses, front) for front in fronts], 0.0

    @cache
    def facing(army: Army, side: int) -> tuple[Line, tuple[int, ...]]:
        return (fighting := line(army, orders[side])), tuple(bonuses[unit] for unit in fighting)

    courses = {(invader, defender): 1.0}
    while courses:
        onward: dict[tuple[Army, Army], float] = defaultdict(float)
        for (one, other), likelihood in courses.items():
            if not (one.troops and other.troops):
                won += likelihood if one.troops else 0
            elif likelihood > NEGLIGIBLE:
                (ours, our_bonuses), (theirs, their_bonuses) = facing(one, 0), facing(other, 1)
                each = likelihood / DIE ** (len(ours) + len(theirs))
                for lost, throws in outcomes(our_bonuses, their_bonuses, defender_wins_ties).items():
                    onward[survivors(one, ours, lost[0]), survivors(other, theirs, lost[1])] += each * throws
        courses = onward
    return won
