"""What a viewer may know: every position, but only their own sizes, cards and routes."""

import msgspec
from msgspec.structs import replace

from engine.battles.battle import Battle
from engine.board.grid import Path
from engine.board.picture import Move, Picture, Piece
from engine.events import Viewer
from engine.protocol import Ending
from engine.rulesets.saga import routes
from engine.rulesets.saga.book import CASTLE, SHIP, SagaBook
from engine.rulesets.saga.orders import Chase, Plan
from engine.rulesets.saga.state import Army, Clash, Seen, Stage, State
from orders.wording import count


class Sighting(msgspec.Struct, frozen=True):
    seat: str
    at: str
    seen: Seen | None
    points: int | None  # Known to its owner, and to all while it fights or once the campaign is over.


class View(msgspec.Struct, frozen=True, kw_only=True):
    viewer: Viewer
    stage: Stage
    turn: int
    ship: str
    armies: dict[str, Sighting]
    plundered: tuple[str, ...]
    hand_sizes: dict[str, int]
    trails: dict[str, tuple[str, Path]]
    battle: Battle | None
    clash: Clash | None
    ending: Ending | None
    own: dict[str, Army]  # By letter.
    hand: tuple[str, ...]
    plans: dict[str, Plan]

    @property
    def seat(self) -> str:
        return self.viewer.seat or ""

    def start(self, letter: str) -> str:
        return self.ship if letter == SHIP else self.own[letter].at

    def ahead(self, book: SagaBook, plan: Plan, ship: str | None = None) -> Path | None:
        """The way that one of the viewer's plans would take, were the ship where it is or at `ship`."""
        quarry = self.armies.get(plan.enemy) if isinstance(plan, Chase) else None
        start, ship = self.start(plan.army), ship or self.ship
        return routes.ahead(book, plan, ship if start == self.ship else start, ship, quarry.at if quarry else None)

    def spare_cards(self, but_for: str = "") -> list[str]:
        """Those in hand that no army has been given."""
        spare = list(self.hand)
        for letter, army in self.own.items():
            if army.card and letter != but_for:
                spare.remove(army.card)
        return spare


def view(book: SagaBook, state: State, viewer: Viewer) -> View:
    seat = viewer.seat or ""
    shown = state.armies if state.ending else state.clash.armies.values() if state.clash else ()
    return View(
        viewer=viewer,
        stage=state.stage,
        turn=state.turn,
        ship=state.ship,
        armies={
            name: Sighting(army.seat, army.at, army.seen, army.points if army.seat == seat or name in shown else None)
            for name, army in state.armies.items()
        },
        plundered=state.plundered,
        hand_sizes={holder: len(hand) for holder, hand in state.hands.items()},
        trails=dict(state.trails),
        battle=state.battle.copy() if state.battle else None,
        clash=state.clash,
        ending=state.ending,
        own={letter: replace(army) for letter, army in state.of(seat).items()},
        hand=state.hands.get(seat, ()),
        plans={plan.army: plan for plan in state.plans.get(seat, ())},
    )


def picture(book: SagaBook, view: View) -> Picture:
    ruins = [name for name in book.villages if name in view.plundered]
    pieces = [Piece(at, "ruin" if name in ruins else "village", label=name) for name, at in book.villages.items()]
    pieces += [Piece(book.castle, CASTLE, book.norman), Piece(view.ship, SHIP, book.viking)]
    own = {army.name: f"{letter}: {army.points}" if army.points else letter for letter, army in view.own.items()}
    pieces += [Piece(army.at, "army", army.seat, own.get(name, name)) for name, army in view.armies.items()]
    moves = [Move(seat, trail[0], trail[-1], via=trail[1:-1]) for seat, trail in view.trails.values()]
    for letter, plan in view.plans.items():
        path, start = view.ahead(book, plan), view.start(letter)
        if path and not view.ending and path[0] in book.grid.neighbours[start]:
            moves.append(Move(view.seat, start, path[-1], "plan", path[:-1]))
    if view.battle and view.clash:
        attacker = view.armies[view.clash.armies[view.battle.attacker]]
        moves.append(Move(attacker.seat, attacker.at, view.clash.at, "battle"))
    return Picture(
        seats={
            book.viking: f"Vikings, {len(ruins)} plundered",
            book.norman: f"Normans, {count(len(book.villages) - len(ruins), 'village')}",
        },
        holders={},
        moves=tuple(moves),
        pieces=tuple(pieces),
        keys={"village": "Village", "ruin": "Plundered", "river": "River", "bridge": "Bridge"}
        | ({"plan": "Your route"} if any(move.kind == "plan" for move in moves) else {}),
        hexes=True,
    )
