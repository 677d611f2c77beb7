"""Making a map: cities on a lattice, a continent grown around them, then its rivers and mountains."""

import math
from functools import lru_cache
from itertools import product
from random import Random

from engine.board.hexes import Hex
from engine.board.map import HOLD, SEA, WILDS, Map
from engine.rulesets.empires.book import Generated

_ROW = math.sqrt(3) / 2
_TALLER = 2  # A tall map has larger hexes on a phone: this keeps 15 players to about 12 columns.
_REACH = 3  # How many hexes from a city there may be land.
_TITLE = "Empires Rampant"
_RIVER, _MOUNTAIN = "=", "^"


def generate(players: int, settings: Generated, guards: int, rng: Random) -> Map:
    cities = _cities(players, settings.cities_apart, rng)
    height = _heights(cities, rng)
    land = _continent(cities, height, players * settings.hexes_per_player, guards)
    cells = dict.fromkeys(land, WILDS) | dict.fromkeys(cities, HOLD)
    _rivers(cells, len(land) * settings.rivers // 100, rng)
    _mountains(cells, len(land) * settings.mountains // 100, rng)
    # Only an even shift keeps the rows in step.
    top, left = min(place.row for place in land) // 2 * 2, min(place.column for place in land)
    columns, rows = range(left, max(land).column + 1), range(top, max(place.row for place in land) + 1)
    grid = "\n".join(" ".join(cells.get(Hex(column, row), SEA) for column in columns) for row in rows)
    return Map(grid, title=_TITLE)


def _point(place: Hex) -> tuple[float, float]:
    return place.column + place.row % 2 / 2, place.row * _ROW


def _cities(players: int, apart: int, rng: Random) -> list[Hex]:
    """The tightest packing at this distance, cut to an upright oval."""
    short, long = rng.sample((apart // 2, apart - apart // 2), 2)
    lattice = _lattice(short, long)

    def oval(middle: tuple[float, float]) -> tuple[float, list[Hex]]:
        far = {at: ((x - middle[0]) * _TALLER) ** 2 + (y - middle[1]) ** 2 for at, (x, y) in lattice.items()}
        nearest = sorted(lattice, key=far.__getitem__)[:players]
        return sum(far[at] for at in nearest), nearest

    return min(oval((rng.random() * apart, rng.random() * apart)) for _ in range(4))[1]


@lru_cache(maxsize=16)
def _lattice(short: int, long: int) -> dict[Hex, tuple[float, float]]:
    places = []
    for one, other in product(range(-5, 6), repeat=2):
        row = other * long - one * short
        places.append(Hex(one * (short + long) + other * short + row // 2, row))
    return {place: _point(place) for place in places}


@lru_cache(maxsize=256)
def _slopes(city: Hex) -> dict[Hex, float]:
    """The hexes that a city raises, and how far each is from it as the crow flies."""
    steps = product(range(-_REACH, _REACH + 1), repeat=2)
    square = (Hex(city.column + across, city.row + down) for across, down in steps)
    return {place: math.dist(_point(city), _point(place)) for place in square if city.distance(place) <= _REACH}


def _heights(cities: list[Hex], rng: Random) -> dict[Hex, float]:
    """The land is highest where most cities are near, so that each has ground towards its neighbours."""
    height: dict[Hex, float] = {}
    for city in cities:
        for place, away in _slopes(city).items():
            height[place] = height.get(place, 0) + 5.5 - away * 0.75
    return {place: level + 2 * rng.random() for place, level in height.items()}


def _continent(cities: list[Hex], height: dict[Hex, float], size: int, guards: int) -> list[Hex]:
    land = dict.fromkeys(cities)
    for number, city in enumerate(cities):
        land |= dict.fromkeys(sorted(city.neighbours(), key=height.__getitem__)[-max(guards, 4) :])
        road, goal = city, min(cities[:number] or [city], key=city.distance)
        while road != goal:
            road = min(road.neighbours(), key=lambda place: (place.distance(goal), -height.get(place, 0)))
            land[road] = None
    shore: dict[Hex, float] = {}  # Each neighbour of land counts for a hex, so that bays fill before capes grow.
    risen = list(land)
    for number, place in enumerate(risen, 1):
        for there in place.neighbours():
            if there in height and there not in land:
                shore[there] = shore.get(there, height[there]) + 1
        if number == len(risen) < size and shore:
            risen.append(max(shore, key=shore.__getitem__))
            land[risen[-1]] = None
            del shore[risen[-1]]
    return risen


def _rivers(cells: dict[Hex, str], hexes: int, rng: Random) -> None:
    """Each winds inland from the coast, touching no other water of its own kind."""

    def is_open(place: Hex, rivers_beside: int) -> bool:
        beside = sum(cells.get(there) == _RIVER for there in place.neighbours())
        return cells.get(place) == WILDS and beside == rivers_beside

    def sea_beside(place: Hex) -> int:
        return sum(there not in cells for there in place.neighbours())

    mouths = [place for place in cells if 1 <= sea_beside(place) <= 3]
    for mouth in rng.sample(mouths, len(mouths)):
        course = [mouth] if is_open(mouth, 0) else []
        for _ in range(rng.randint(3, 6)):
            if not course or hexes <= 0:
                break
            place = min(course, key=lambda at: sea_beside(at) + rng.random())
            cells[place], hexes = _RIVER, hexes - 1
            course = [there for there in place.neighbours() if is_open(there, 1)]


def _mountains(cells: dict[Hex, str], hexes: int, rng: Random) -> None:
    """In short ranges."""
    plains = [place for place, mark in cells.items() if mark == WILDS]
    for peak in rng.sample(plains, len(plains)):
        for place in (peak, rng.choice(peak.neighbours())):
            if hexes > 0 and cells.get(place) == WILDS:
                cells[place], hexes = _MOUNTAIN, hexes - 1
