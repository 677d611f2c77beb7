"""What a result is worth."""

from collections.abc import Sequence

from engine.battles.battle import Battle
from engine.rulesets.empires import chart
from engine.rulesets.empires.book import Band, Data
from engine.rulesets.empires.events import Pay
from engine.rulesets.empires.state import Stakes


def most_killed(bands: Sequence[Band], fielded: int) -> list[int]:
    """Where each band ends."""
    return [fielded * share // len(bands) for share in range(1, len(bands) + 1)]


def victory_band(bands: Sequence[Band], killed: int, fielded: int) -> Band:
    """Each quarter of the loser's points is a band; a boundary belongs to the lower one."""
    return next(band for band, most in zip(bands, most_killed(bands, fielded), strict=True) if killed <= most)


def pay(data: Data, fight: Battle, stakes: Stakes, seat: str, base: int, *, won: bool) -> Pay:
    """The table, less 1 if allied, halved if it is the second battle, not below 0, and then event 4."""
    allied = data.points.allied if fight.ally and seat != fight.defender else 0
    halved = seat in stakes.second
    total = max(0, (base - allied) // (2 if halved else 1))
    if chart.VICTORY not in stakes.effects.get(seat, ()):
        return Pay(base, allied, halved, None, total)
    victory = data.events.victory if won else 0
    return Pay(base, allied, halved, victory, total + victory if won else 0)
