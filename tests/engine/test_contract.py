"""What every registered rule set must do, in each of its sample ways to play."""

import copy
from collections import Counter
from datetime import UTC
from itertools import count
from random import Random

import msgspec
import pytest

from engine.events import PUBLIC
from engine.game import Game, language
from engine.playout import Playout, bot_book
from engine.protocol import Close, Ring
from engine.rulesets import RULE_SETS
from orders.names import Names
from orders.order import Timing, summary
from orders.reader import read
from processor.reports.press import Press
from tests.club import Club, address, text, to

WAYS = {
    f"{rules.name}, {label}, {battles}": (rules, players, dict(options), battles)
    for rules in RULE_SETS.values()
    for label, (players, options) in rules.samples.items()
    for battles in ("tabletop", "auto")
    if battles == "tabletop" or "RESULT" in language(rules, bot_book(rules, players, dict(options))).kinds
}


@pytest.fixture(params=WAYS)
def way(request):
    rules, players, options, battles = WAYS[request.param]
    return rules, bot_book(rules, players, options, battles)


def games(way, orders):
    """Whole games and their steps, until this many orders have been given."""
    for seed in count():
        playout = Playout(*way, str(seed))
        yield playout, [step for _, step in playout.steps()]
        if (orders := orders - playout.orders) <= 0:
            return


def test_bots_finish_without_a_dead_end(way):
    for playout, _ in games(way, 1000):
        assert bool(playout.game.standing.ending) != way[0].endless


def test_silence_is_no_dead_end(way):
    playout = Playout(*way, "silent")
    game = playout.game
    for _ in range(60):
        if (standing := game.standing).ending:
            break
        if standing.timed:
            game.step(Close({}), playout.now, {})
            assert game.standing.phase == standing.phase + 1
        else:
            timer = min(standing.timers, key=lambda timer: timer.at)
            game.step(Ring(timer.name), timer.at, {})
            assert game.standing != standing


def test_state_survives_storage(way):
    playout = Playout(*way, "stored")
    for _ in playout.steps():
        assert Game.restore(*way, "stored", playout.game.stored()).state == playout.game.state
    assert msgspec.json.decode(msgspec.json.encode(way[1]), type=way[0].book) == way[1]


def test_replay_is_identical(way):
    playout = Playout(*way, "replayed")
    again, _ = Game.start(*way, "replayed", playout.now)
    on_file = {}
    for input, step in playout.steps():
        again = Game.restore(*way, "replayed", again.stored(), again.archive)
        repeated = again.step(copy.deepcopy(input), step.now, on_file)
        assert (repeated.told, again.stored()) == (step.told, playout.game.stored())
        on_file = repeated.on_file


def test_no_roll_shares_a_label_or_goes_untold(way):
    for _, steps in games(way, 400):
        labels = Counter(roll.label for step in steps for told in step.told for roll in told.rolls)
        assert max(labels.values(), default=1) == 1
        assert not any(step.dice.untold() for step in steps)


def test_every_line_offered_reads_back_and_is_legal(way):
    playout = Playout(*way, "offered")
    for _ in playout.steps():
        for sight in map(playout.game.sight, playout.viewers):
            for line in sight.prompt().lines:
                assert [entry.order for entry in read(str(line), playout.language, sight.names()).entries] == [line]
                assert (problem := sight.check(line)) is None or problem.warning


def test_every_kind_has_help_and_examples_that_parse(way):
    playout = Playout(*way, "examples")
    people = Names(["Ana", "Bo", "Cy"])
    names = {**playout.game.sight(playout.viewers[0]).names(), "order": language(*way).verbs}
    names |= {"person": people, "applicant": people}
    for kind in playout.language.kinds.values():
        assert summary(kind)
        assert kind.examples
        for example in kind.examples:
            entries = read(example, playout.language, names).entries
            assert [(type(entry.order), str(entry.order)) for entry in entries] == [(kind, example)]


def test_every_event_can_be_put_into_words(way):
    story = Press()._markdown.get_template("story.md.j2")
    for _, steps in games(way, 200):
        told = [msgspec.json.encode(told.event) for step in steps for told in step.told]
        words = story.render(story=map(msgspec.json.decode, told), rules=way[0].name, zone=UTC)
        assert len([line for line in words.splitlines() if line]) >= len(told)


def _is_secret(order):
    return order.secret or order.timing is Timing.SEALED


def _mail_to_others(folder, way, rng_of_secrets):
    """Plays as bots, but at each turn the first seat sends one more mail of secrets, which its next mail replaces.

    Returns all that the others were sent, and all that they could have asked to see in between.
    """
    rules, book = way
    club, rng, first = Club(folder), Random(1), book.seats[0]
    table = msgspec.to_builtins(book)
    people = "".join(f'[[players]]\nname = "{seat}"\nemail = "{address(seat)}"\n' for seat in book.seats)
    options = "".join(f"{key} = {msgspec.json.encode(value).decode()}\n" for key, value in table["options"].items())
    staff = f'[[staff]]\nname = "{book.seats[1]}"\nemail = "{address(book.seats[1])}"\n'
    club.begin(
        f'name = "north"\nrules = "{rules.name}"\nbattles = "{book.battles}"\n[options]\n{options}{people}{staff}'
    )
    secrets, views = [], []

    def think(seat, rng):
        return club.look(lambda match: match.sight(match.person_named(seat)).bot(rng))

    for _ in range(7):
        meant = think(first, rng)
        if hidden := [str(order) for order in think(first, rng_of_secrets) if _is_secret(order)]:
            secrets += hidden
            club.mail(first, "\n".join(hidden))
            club.mail(book.seats[1], "STATUS\nMAP\nORDERS\nRESEND")
            views.append(club.look(lambda match: [match.game.sight(PUBLIC).view, match.sight(match.staff[0]).view]))
        for seat in book.seats:
            if orders := meant if seat == first else think(seat, rng):
                club.mail(seat, "\n".join(map(str, orders)))
        club.wait(minutes=10)
    mails = [mail for seat in book.seats[1:] for mail in to(seat, club.sent)]
    pictures = [part.get_content() for mail in mails for part in mail.walk() if part.get_content_maintype() == "image"]
    return secrets, ([(mail["Subject"], text(mail)) for mail in mails], pictures, views)


def test_one_seats_secrets_change_no_other_seats_mail(way, tmp_path, plain_maps):
    if not any(map(_is_secret, way[0].kinds(way[1]))):
        pytest.skip("it has no secret orders")
    secrets, seen = _mail_to_others(tmp_path / "one", way, Random(2))
    other_secrets, seen_otherwise = _mail_to_others(tmp_path / "two", way, Random(3))
    assert secrets != other_secrets
    assert seen == seen_otherwise
