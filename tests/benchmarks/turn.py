"""A 15-player turn of Empires Rampant: the phase in which everyone moves, claims and challenges."""

import statistics
import time
from random import Random

from engine.playout import NAMES, bot_text
from processor.turns import phases
from processor.turns.publish import publish
from tests.club import Club, campaign_toml

PLAYERS = 15
TURNS = 5


def measure(folder):
    """The median seconds to load, resolve, write the Markdown reports and commit; and that with HTML, map and MIME."""
    club, rng = Club(folder), Random(1)
    file = campaign_toml(players=NAMES[:PLAYERS], staff=(), options="start_points = 4")
    club.begin(file.replace('"warden"', '"empires"'))
    timings = []
    while len(timings) < TURNS:
        stage = club.view.stage
        for seat in NAMES[:PLAYERS]:
            if text := club.look(lambda m, seat=seat: bot_text(m.sight(m.person_named(seat)), rng, has_filed=False)):
                club.mail(seat, text)
            if club.view.stage != stage:
                break
        else:
            if stage != "battles":
                seconds = _resolve(club)
                timings += [seconds] if stage == "moves" else []
    return tuple(statistics.median(each) for each in zip(*timings, strict=True))


def _resolve(club):
    began = time.perf_counter()
    with club.home.match("north") as match:
        phases.close(match)
        publish(match)
    written = time.perf_counter()
    club.loop.send()
    sent = time.perf_counter()
    assert len(club.run()) == PLAYERS
    return written - began, sent - began
