"""What a viewer may know of a Warden campaign: everything but a rival's army list."""

import msgspec
from msgspec.structs import replace

from engine.battles.battle import Battle
from engine.board.picture import Move, Picture
from engine.events import Viewer
from engine.protocol import Ending
from engine.rulesets.warden import armies, battle, reach
from engine.rulesets.warden.book import WardenBook
from engine.rulesets.warden.state import House, Stage, Stakes, State
from orders.wording import count


class Prospect(msgspec.Struct, frozen=True):
    """What one result of the open battle would do."""

    winner: str | None
    holder: str | None
    wins_campaign: bool
    takes_seat: bool


class View(msgspec.Struct, frozen=True, kw_only=True):
    viewer: Viewer
    stage: Stage
    turn: int
    order: tuple[str, ...]
    active: str | None
    zones: dict[str, str | None]
    houses: dict[str, House]
    pools: dict[str, list[str]]
    battle: Battle | None
    stakes: Stakes | None
    prospects: tuple[Prospect, ...]
    lists: dict[str, tuple[str, ...]]
    moves: tuple[Move, ...]
    ending: Ending | None
    open_zones: list[str]  # What the viewer may pick, sit in or claim, as the map stands.
    targets: list[str]  # What the viewer may attack, likewise.

    @property
    def house(self) -> House | None:
        return self.houses.get(self.viewer.seat or "")


def view(book: WardenBook, state: State, viewer: Viewer) -> View:
    both_in = len(state.lists) == 2
    open_zones, targets = _choices(book, state, viewer.seat)
    return View(
        viewer=viewer,
        stage=state.stage,
        turn=state.turn,
        order=state.order,
        active=state.active if state.stage in ("turn", "battle") else None,
        zones=dict(state.holders),
        houses={seat: replace(house) for seat, house in state.houses.items()},
        pools={seat: armies.pool(book, house) for seat, house in state.houses.items()},
        battle=state.battle.copy() if state.battle else None,
        stakes=state.stakes,
        prospects=_prospects(book, state),
        lists={seat: state.lists[seat] for seat in sorted(state.lists) if both_in or seat == viewer.seat},
        moves=tuple(state.moves),
        ending=state.ending,
        open_zones=open_zones,
        targets=targets,
    )


def _choices(book: WardenBook, state: State, seat: str | None) -> tuple[list[str], list[str]]:
    if seat is None or state.ending or state.houses[seat].out:
        return [], []
    if state.stage == "draft":
        return reach.free_zones(state.holders), []
    if state.stage == "seats":
        return [] if state.houses[seat].seat else reach.open_seats(book, state.holders), []
    claimable = reach.claimable(book, state.holders, seat, state.houses[seat])
    return claimable, reach.targets(book, state.holders, seat, state.houses)


def _prospects(book: WardenBook, state: State) -> tuple[Prospect, ...]:
    fight, stakes, houses = state.battle, state.stakes, state.houses
    if not fight or not stakes:
        return ()
    last_two = sum(not house.out for house in houses.values()) == 2

    def prospect(winner: str | None) -> Prospect:
        takes_seat = battle.takes_seat(houses, fight, stakes, winner)
        wins = bool(winner and houses[winner].qualified) or (takes_seat and last_two)
        return Prospect(winner, battle.holder_after(book, houses, fight, stakes, winner), wins, takes_seat)

    return tuple(prospect(winner) for winner in (*fight.sides, None))


def picture(book: WardenBook, view: View) -> Picture:
    held = list(view.zones.values())
    return Picture(
        seats={
            seat: "out" if house.out else f"{count(held.count(seat), 'zone')}, {house.points} VP"
            for seat, house in view.houses.items()
        },
        holders={zone: holder for zone, holder in view.zones.items() if holder},
        capitals=tuple(house.seat for house in view.houses.values() if house.seat and not house.out),
        moves=view.moves,
        keys={"capital": "Seat"} if book.marching else {},
    )
