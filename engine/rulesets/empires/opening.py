"""Before the first turn: the map, the cities, and each player's first three hexes."""

from random import Random

from engine.board.grid import grid_of
from engine.protocol import Sheets, Step
from engine.rulesets.empires import atlas, events
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.orders import Home
from engine.rulesets.empires.state import Council, Empire, State, World

_MAPS = 1_000_000


def found_cities(step: Step[EmpiresBook]) -> State:
    """On a drawn map the players take the cities in reading order; on a generated one, by lot."""
    book, seats = step.book, list(step.book.seats)
    if not (written := book.map):
        rng = Random(step.dice.roll(_MAPS, "map"))
        written = atlas.generate(len(seats), book.data.map, book.data.start.guards, rng)
        rng.shuffle(seats)
    cities = dict(zip(seats, grid_of(written).marked, strict=False))
    empires = {seat: Empire(cities[seat], cities[seat], book.options.start_points) for seat in book.seats}
    step.tell(events.CitiesFounded({seat: empire.city for seat, empire in empires.items()}))
    holders = {city: seat for seat, city in cities.items()}
    return State(
        map=written, stage="homes", holders=holders, empires=empires, councils=dict.fromkeys(empires, Council())
    )


def open_homes(book: EmpiresBook, world: World, seat: str) -> list[str]:
    near = world.grid.within(world.empires[seat].city, book.data.start.within)
    return [place for place in near if place not in world.holders]


def settle(state: State, orders: Sheets, step: Step[EmpiresBook]) -> None:
    """Everyone's own choices come before anyone's default, which is the nearest free land."""
    wanted = {seat: order.hexes for seat, sheet in orders.items() for order in sheet if isinstance(order, Home)}
    seats, named = list(state.empires), [place for hexes in wanted.values() for place in hexes]
    if len(set(named)) < len(named):
        roll_off = step.dice.roll_off(seats, "homes")
        step.tell(events.HomesClashed(roll_off))
        seats = list(roll_off.ranking)
    for seat in seats:
        _post_guards(state, seat, list(wanted.get(seat, ())), step.book)
    for seat in seats:
        unasked = _post_guards(state, seat, open_homes(step.book, state, seat), step.book)
        step.tell(events.HomeSettled(seat, state.empires[seat].posts, unasked))


def _post_guards(state: State, seat: str, ranking: list[str], book: EmpiresBook) -> tuple[str, ...]:
    empire = state.empires[seat]
    missing = book.data.start.guards - len(empire.posts)
    posts = tuple(place for place in ranking if place not in state.holders)[:missing]
    empire.posts += posts
    state.holders |= dict.fromkeys(posts, seat)
    return posts
