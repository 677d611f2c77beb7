"""Homes as a version of Ravenpost left them, which every later one must open. A released one is never made again.

To add this version's: uv run python -m tests.homes tests/homes/VERSION.sql.gz
"""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from engine.playout import NAMES, bot_text
from engine.rulesets import RULE_SETS
from processor.intake import direct
from processor.intake.quotes import Written
from processor.turns import phases
from processor.turns.publish import publish

SAMPLES = sorted(Path(__file__).parent.glob("*.sql.gz"))


def people_of(rules):
    return NAMES[: next(iter(rules.samples.values()))[0]]


def send_bots_orders(match, people, rng):
    """Returns whether all were entered."""
    texts = ((each, bot_text(match.sight(each), rng, has_filed=bool(each.sheet.orders))) for each in people)
    entered = [direct.submit(match, each, Written(text, frozenset()))[1] for each, text in texts if text]
    return all(entered)


def play_a_round(match, rng):
    phase = match.campaign.phase
    assert send_bots_orders(match, [each for each in match.campaign.people if not each.autopilot], rng)
    if match.campaign.phase == phase and match.standing.timed:
        phases.close(match)
        publish(match)


def make(club, file):
    """Each rule set a few phases in, with orders on file, a hold, a request that waits and mail still to be sent."""
    rng = Random(1)
    for rules in RULE_SETS.values():
        club.found(name=rules.name, rules=rules.name, players=people_of(rules))
        with club.home.match(rules.name) as match:
            for _ in range(4):
                play_a_round(match, rng)
            send_bots_orders(match, match.players[:1], rng)
            direct.submit(match, match.players[1], Written("REQUEST A tourney.\n\nRESIGN", frozenset()))
    with closing(sqlite3.connect(club.path / "ravenpost.db")) as database:
        file.write_bytes(gzip.compress("\n".join(database.iterdump()).encode(), mtime=0))


def unpack(file, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(gzip.decompress(file.read_bytes()).decode())
