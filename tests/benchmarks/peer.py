"""The peer that the engine is measured against: `diplomacy` 1.1.2, from PyPI."""

import statistics
import subprocess
import sys
import time
from random import Random

import diplomacy

GAMES = 5
PHASES = 60
IMPORTS = 11


def orders_a_second(clock=time.perf_counter):
    """Seeded games of random legal orders. Only `set_orders` and `process` are timed."""
    orders, seconds = 0, 0.0
    for seed in range(GAMES):
        game, rng = diplomacy.Game(), Random(seed)
        for _ in range(PHASES):
            if game.is_game_done:
                break
            sheets = _random_orders(game, rng)
            began = clock()
            for power, sheet in sheets.items():
                game.set_orders(power, sheet)
            game.process()
            seconds += clock() - began
            orders += sum(map(len, sheets.values()))
    return orders / seconds


def _random_orders(game, rng):
    """Sorted before the draw, because the peer lists them in the order of a set."""
    legal = game.get_all_possible_orders()
    return {
        power: [rng.choice(sorted(legal[place])) for place in sorted(places) if legal[place]]
        for power, places in game.get_orderable_locations().items()
    }


def import_seconds():
    """The median life of a fresh process that imports it and does nothing else."""

    def once():
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import diplomacy"], check=True, capture_output=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(IMPORTS))
