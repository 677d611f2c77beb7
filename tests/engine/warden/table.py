"""A Warden game set up in any position."""

from engine.rulesets.warden import WARDEN
from tests.engine import table


class Table(table.Table):
    def __init__(self, monkeypatch, seats=("Ana", "Bo"), staff=("Gwen",), battles="tabletop", **options):
        super().__init__(monkeypatch, WARDEN, seats, staff, battles=battles, options=options)

    def position(self, **holdings):
        """Each player's zones; on the march, the first is the Seat. Turns go in the order given."""
        for seat, zones in holdings.items():
            names = zones.split(", ") if zones else []
            self.state.holders |= dict.fromkeys(names, seat)
            self.state.houses[seat].seat = names[0] if self.game.book.marching else None
        self.state.order, self.state.active = tuple(holdings), next(iter(holdings))
        self.state.stage, self.state.turn = "turn", 1
        return self

    def fight(self, winner, *faces):
        """Both sides report the open battle as won by `winner`, or drawn for None."""
        battle = self.state.battle
        self.rolls(*faces)
        for side in battle.sides:
            if self.state.battle:
                self.send(side, f"RESULT {battle.id} {battle.outcome_for(side, winner)}")

    def battle(self, winner, *faces):
        """Whoever's turn it is attacks the first zone that they can."""
        active = self.state.active
        self.play(**{active: f"ATTACK {self.sight(active).view.targets[0]}"})
        self.fight(winner, *faces)

    def holder(self, zone):
        return self.state.holders[zone]

    def zones(self, seat):
        return {zone for zone, holder in self.state.holders.items() if holder == seat}

    @property
    def points(self):
        return tuple(house.points for house in self.state.houses.values())

    def pool(self, seat):
        return self.sight().view.pools[seat]
