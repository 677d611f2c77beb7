"""Whatever is typed in any rule set's language is read, checked and carried out without a crash."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from engine.game import Game
from engine.impossible import Impossible
from engine.playout import Playout, bot_book
from engine.protocol import Act, Close, File
from engine.rulesets import RULE_SETS
from orders.names import Names
from orders.order import Timing, has_free_text
from orders.reader import read
from tests.mangling import ROUNDS, mangled

EXTRAS = "0 -1 99 999999 1e9 ² ٣ 1.5 and else or then to with for all , ; : . ? ( ) / * x2 é İ ß 😀 \n "
MOMENTS = 8


def moments(rules, players, options):
    """A bot game at several points, each with the lines that its bots would send next."""
    playout = Playout(rules, bot_book(rules, players, dict(options)), "mangled")
    for _ in islice(playout.steps(), 0, 5 * MOMENTS, 5):
        lines = [line for viewer in playout.viewers for line in playout.think(viewer).splitlines()]
        yield playout, lines


def carry_out(playout, viewer, order):
    """On a copy of the game."""
    game = Game.restore(playout.game.rules, playout.game.book, "", playout.game.stored())
    with suppress(Impossible):
        if order.timing is Timing.SEALED:
            game.sight(viewer).forecast([order])
            if game.standing.timed:
                game.step(Close({viewer.name: [order]}), playout.now, {})
        elif order.timing is Timing.QUERY:
            game.sight(viewer).answer(order)
        else:
            game.step(File(viewer, (order,)) if order.by_request else Act(viewer, order), playout.now, {})


@pytest.mark.parametrize(
    ("rules", "sample"),
    [pytest.param(rules, each, id=label) for rules in RULE_SETS.values() for label, each in rules.samples.items()],
)
def test_mangled_orders_read_back_the_same_and_never_crash_the_rules(rules, sample):
    rng, entered = Random(1), 0
    for playout, lines in moments(rules, *sample):
        language, own = playout.language, rules.kinds(playout.game.book)
        lines += [example for kind in language.kinds.values() for example in kind.examples]
        people = Names(playout.game.book.seats)
        for words in mangled([line.split() for line in lines], EXTRAS.split(" "), ROUNDS // 2):
            viewer = rng.choice(playout.viewers)
            sight = playout.game.sight(viewer)
            names = {**sight.names(), "order": language.verbs, "person": people, "applicant": people}
            read(typed := " ".join(words), language, names)
            # A verb in capitals begins another order, so a name that holds one need not read back.
            for order in [entry.order for entry in read(typed.lower(), language, names).entries]:
                if not has_free_text(type(order)):
                    assert [again.order for again in read(str(order), language, names).entries] == [order], typed
                if type(order) in own and not playout.game.standing.ending and viewer.staff >= order.staff:
                    problem = sight.check(order)
                    if not problem or problem.warning:
                        carry_out(playout, viewer, order)
                        entered += 1
    assert entered
