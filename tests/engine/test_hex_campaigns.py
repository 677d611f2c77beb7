"""Players who type whatever comes to mind: nothing that the checks let through may break the rules."""

from collections import Counter
from random import Random

import pytest

from engine.rulesets.empires import EMPIRES
from engine.rulesets.saga import SAGA
from tests.engine.table import Table

BATTLES = ("AUTO {battle}", "CONCEDE {battle}", "CONFIRM {battle}", "CONFIRM {battle}", "DISPUTE {battle} No.")
LINES = {
    "empires": (
        *(
            "MOVE {near}",
            "MOVE {near} {near} else {near}",
            "CLAIM {near}, {near} else {near}",
            "ASSAULT {held} if I win",
        ),
        *("CHALLENGE {seat} for {held}", "CHALLENGE {seat} with {seat}", "CHALLENGE {seat} for {held} with {seat}"),
        *("EVENT {n} on {seat}, {n}", "EVENT 9 on {seat} SW", "ASSAULT {held}", "UNIT g{n}: Foot {n} elf"),
        *("DECLINE {battle}", "FORFEIT {battle}", "ACCEPT {battle}", "RESULT {battle} won killed {n}", *BATTLES),
    ),
    "saga": (
        *("MOVE {army} {near}", "MOVE {army} {near} {near} to {hex}", "MOVE {army} to ship", "MOVE {army} to castle"),
        *(
            "SAIL to {hex}",
            "SAIL {near}",
            "LAND {army} at {near}",
            "BOARD {army}",
            "CHASE {army} {banner}",
            "HOLD ship",
        ),
        *("REGROUP {army} {n} {army} {n}", "PLAY double move on {army}", "PLAY free crossing on {army}"),
        *("RETREAT {army} W", "RESULT {battle} won, I lost {n}, they lost {n}", *BATTLES),
    ),
}


def empires_words(game, seat):
    state = game.state
    assert all(empire.points >= 0 for empire in state.empires.values())
    assert all(place in state.grid.land and holder in state.playing for place, holder in state.holders.items())
    prizes = Counter(prize for stakes in state.stakes.values() for prize in stakes.prizes.values())
    assert max(prizes.values(), default=1) == 1
    near = state.grid.within(state.empires[seat].warband, 2)
    return {"near": near, "held": list(state.holders), "seat": list(state.empires), "battle": [*state.battles, "B1"]}


def saga_words(game, seat):
    state, book = game.state, game.game.book
    bases = {"Ana": state.ship, "Bo": book.castle}
    for army in state.armies.values():
        company = state.at(army.at)
        assert len(company) == 1 or all(bases[other.seat] == army.at for other in company)
        assert army.at in book.grid.land or (army.seat, army.at) == ("Ana", state.ship)
        assert 0 < army.points <= 6 or state.stage == "muster"
    near = [at for army in state.of(seat).values() for at in (army.at, *book.grid.neighbours[army.at])]
    words = {"army": "ABC", "near": near, "hex": list(book.grid.hexes), "banner": list(state.armies)}
    return words | {"battle": [f"B{state.battles_called}"]}


class AnyOf(dict):
    def __init__(self, rng, words):
        super().__init__(words, n=range(8))
        self.rng = rng

    def __getitem__(self, name):
        return self.rng.choice(super().__getitem__(name))


def play_at_random(monkeypatch, rules, seats, words, seed, rounds):
    rng = Random(seed)
    game = Table(monkeypatch, rules, seats, battles=rng.choice(("tabletop", "auto")))
    game.game.seed = str(seed)
    for _ in range(rounds):
        for seat in seats * 8:
            if game.game.standing.ending:
                return
            choices = AnyOf(rng, words(game, seat))
            lines = [rng.choice(LINES[rules.name]).format_map(choices)] * 3 + game.sight(seat).bot(rng)[:1]
            typed = str(rng.choice(lines))
            if typed != "PASS" and game.read(seat, typed).entries:
                problem = game.problem(seat, typed)
                if not problem or problem.warning:
                    game.send(seat, typed)
        for template in ("todo", "briefing", "standings", "forecast"):
            game.page(rng.choice((*seats, "Gwen")), template)
        if game.game.standing.timed:
            game.play()
        elif game.game.standing.timers:
            game.ring()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("rules", "seats", "words"), [(EMPIRES, ("Ana", "Bo", "Cy"), empires_words), (SAGA, ("Ana", "Bo"), saga_words)]
)
def test_the_rules_hold_whatever_is_typed(monkeypatch, rules, seats, words, seed):
    play_at_random(monkeypatch, rules, seats, words, seed, rounds=40)
