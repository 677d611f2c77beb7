"""What a viewer may know of Empires Rampant: everything but rivals' rosters and planned assaults."""

import msgspec
from msgspec.structs import replace

from engine.board.picture import Move, Picture, Piece
from engine.events import Viewer
from engine.rulesets.empires import battle, challenges, conquest, marches, scoring
from engine.rulesets.empires.book import EmpiresBook
from engine.rulesets.empires.orders import Challenge
from engine.rulesets.empires.state import Council, State, World


class Prospect(msgspec.Struct, frozen=True):
    """One line of a briefing's table: a result, the points killed that give it, and what it pays the viewer."""

    name: str
    killed: tuple[int, int] | None
    points: int


class View(World, kw_only=True):
    """Its methods work out for templates and bots what follows from the fields."""

    viewer: Viewer
    council: Council | None

    @property
    def seat(self) -> str:
        return self.viewer.seat or ""

    @property
    def is_playing(self) -> bool:
        return self.seat in self.empires and not self.empires[self.seat].out and not self.ending

    @property
    def has_battle(self) -> bool:
        return any(self.seat in fight.players for fight in self.battles.values())

    def ranking(self) -> list[str]:
        return sorted(self.empires, key=self.rank, reverse=True)

    def allowance(self, book: EmpiresBook) -> int:
        return marches.allowance(book, self.empires[self.seat])

    def reachable(self, book: EmpiresBook) -> dict[str, tuple[str, ...]]:
        """Each hex in which the viewer's Warband could end its move, and a shortest path there."""
        if self.empires[self.seat].storm:
            path = marches.blown(book, self, self.seat)
            return {path[-1] if path else self.empires[self.seat].warband: path}
        paths: dict[str, tuple[str, ...]] = {self.empires[self.seat].warband: ()}
        neighbours = self.grid.neighbours
        for _ in range(self.allowance(book)):
            for here, path in list(paths.items()):
                for there in neighbours[here]:
                    if there not in paths and marches.is_open(self, self.seat, there):
                        paths[there] = (*path, there)
        return paths

    def prices(self, book: EmpiresBook) -> dict[str, int]:
        """What each unclaimed hex in reach would cost as the first claim."""
        reach = () if self.empires[self.seat].storm else self.reachable(book)
        return {at: marches.price(book, self, self.seat, at, first=True) for at in reach if at not in self.holders}

    def rivals(self) -> list[str]:
        """Those whom the viewer may challenge, the nearest city first."""
        here, distance = self.empires[self.seat].warband, self.grid.distance
        free = (rival for rival in self.empires if rival != self.seat and not challenges.bar(self, self.seat, rival))
        return sorted(free, key=lambda rival: distance(here, self.empires[rival].city))

    def prizes(self, book: EmpiresBook, rival: str, standing_at: str) -> list[str]:
        """The hexes of a rival that could be cited from there, a city first."""
        near = self.empires[rival].city, *self.grid.within(standing_at, book.data.challenges.prize_within)
        held = (place for place in dict.fromkeys((*near, standing_at)) if self.holders.get(place) == rival)
        return [place for place in held if not challenges.prize_fault(self, self.seat, rival, place)]

    def challenge(self, book: EmpiresBook, rival: str, standing_at: str) -> Challenge:
        return Challenge(rival, next(iter(self.prizes(book, rival, standing_at)), None))

    def open_posts(self) -> list[str]:
        """The Guards that the viewer's wins have laid open to assault."""
        beaten = dict.fromkeys(rival for win in self.empires[self.seat].assaults for rival in win.over)
        return [at for rival in beaten for at in self.guards(rival) if not conquest.post_fault(self, self.seat, at)]

    def post_of(self, book: EmpiresBook, warband: str) -> str | None:
        """Where one of the viewer's Guards was posted."""
        return dict(zip(list(book.warbands)[1:], self.empires[self.seat].posts, strict=False)).get(warband)

    def in_force(self, fight: str) -> dict[str, list[str]]:
        return battle.in_force(self.battles[fight], self.stakes[fight])

    def prospects(self, book: EmpiresBook, name: str) -> list[Prospect]:
        data, fight = book.data, self.battles[name]

        def prospect(result: str, killed: tuple[int, int] | None, base: int) -> Prospect:
            pay = scoring.pay(data, fight, self.stakes[name], self.seat, base, won=bool(killed))
            return Prospect(result, killed, pay.total)

        tops = scoring.most_killed(data.bands, fight.fielded[fight.rival(self.seat)])
        bands = zip(data.bands, [-1, *tops], tops, strict=False)
        wins = [prospect(band.name, (below + 1, top), band.points) for band, below, top in bands]
        return [prospect("loss", None, data.points.loss), prospect("draw", None, data.points.draw), *wins]

    def band(self, book: EmpiresBook, name: str, loser: str, killed: int) -> str:
        return scoring.victory_band(book.data.bands, killed, self.battles[name].fielded[loser]).name


def view(book: EmpiresBook, state: State, viewer: Viewer) -> View:
    return View(
        viewer=viewer,
        map=state.map,
        stage=state.stage,
        turn=state.turn,
        order=state.order,
        holders=dict(state.holders),
        empires={seat: replace(empire) for seat, empire in state.empires.items()},
        battles={name: fight.copy() for name, fight in state.battles.items()},
        stakes=dict(state.stakes),
        window=state.window,
        moves=state.moves,
        ending=state.ending,
        council=state.councils.get(viewer.seat or ""),
    )


def picture(book: EmpiresBook, view: View) -> Picture:
    pieces = []
    for seat in view.playing:
        pieces += [Piece(view.empires[seat].city, "city", seat)]
        pieces += [Piece(post, "guard", seat) for post in view.guards(seat)]
    pieces += [Piece(view.empires[seat].warband, "warband", seat) for seat in view.playing]
    prizes = [Move(seat, None, at, "battle") for stakes in view.stakes.values() for seat, at in stakes.prizes.items()]
    return Picture(
        seats={
            seat: "out" if empire.out else f"{view.size(seat)} hex{'es' * (view.size(seat) > 1)}, {empire.points} EP"
            for seat, empire in view.empires.items()
        },
        holders=view.holders,
        moves=(*view.moves, *prizes),
        pieces=tuple(pieces),
        keys={"city": "City", "guard": "Guard", "warband": "Warband", "hills": "Mountain", "river": "River"}
        | ({"battle": "Prize"} if prizes else {}),
        hexes=True,
        map=view.map,
    )
