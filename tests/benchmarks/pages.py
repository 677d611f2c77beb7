"""Every page, on a realm of 200 Houses and on a finished 12-player Iron Throne."""

import re
import statistics
import subprocess
import sys
import time
from random import Random

import httpx
from sqlalchemy import select

from engine.playout import NAMES, bot_text
from processor.intake import direct
from processor.intake.quotes import Written
from processor.store.tables import Letter
from processor.turns import phases
from processor.turns.publish import publish
from processor.web import passes, public
from processor.web.pages import Pages
from tests.benchmarks import requests
from tests.club import Club, address

VISITS = 40


def _send(match, person, text):
    direct.submit(match, person, Written(text, frozenset()))


def _realm(folder):
    """Four weekly chronicles of 200 requests each, and 50 requests that wait."""
    club = requests.realm(folder)
    with club.home.match("north") as match:
        requests.found_houses(match)
        for week in range(4):
            phases.close(match)
            publish(match)
            requests.train(match, range(200 * week, 200 * week + 200))
        phases.close(match)
        for person in match.players[:50]:
            _send(match, person, "TRAIN Honor Guard fighting\nSTORY " + "A story. " * 50)
    return club, "Player0"


def _throne(folder):
    club, rng = Club(folder), Random(1)
    club.found(rules="throne", players=NAMES[:12])
    with club.home.match("north") as match:
        while not match.standing.ending:
            for person in match.owing:
                _send(match, person, bot_text(match.sight(person), rng, has_filed=False))
            phases.close(match)
            publish(match)
    return club, "Ana"


def _session(club, name):
    def sign_in(match):
        passes.send_link(match, address(name), "")
        match.session.flush()
        letter = match.session.scalar(select(Letter.markdown).order_by(Letter.id.desc()))
        return passes.spend(match, re.search(r"enter-(\w+)", letter)[1])

    return club.look(sign_in)


def _times(club, player):
    """Against `ravenpost serve`, newly started, so that first visits count."""
    numbers, houses = club.look(lambda m: (list(public.phases(Pages(m))), list(Pages(m).house_names)))
    tokens = [_session(club, name) for name in (player, "Gwen")]
    command = [sys.executable, "-m", "processor", "--home", club.path, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        url = f"{server.stdout.readline().split()[-1]}north/"
        seat, desk = (httpx.Client(base_url=url, cookies={"ravenpost": each}, trust_env=False) for each in tokens)
        form = {"csrf": passes.digest(tokens[0], "form"), "phase": club.phase}
        visits = {page or "front": lambda n, page=page: seat.get(page) for page in ("", "chronicle", "rules", "seat")}
        visits |= {page: lambda n, page=page: desk.get(page) for page in ("desk", "audit")}
        visits["turn"] = lambda n: seat.get(f"turn-{numbers[n % len(numbers)]}")
        visits["check"] = lambda n: seat.post("seat", data=form | {"orders": f"SAY {n}\nORDERS"})
        if houses:
            visits |= {"houses": lambda n: seat.get("houses"), "house": lambda n: seat.get(f"house-{houses[n]}")}
        try:
            return {name: _p95(visit) for name, visit in visits.items()}
        finally:
            server.terminate()


def _p95(visit):
    times = []
    for number in range(VISITS):
        began = time.perf_counter()
        visit(number).raise_for_status()
        times.append(time.perf_counter() - began)
    return statistics.quantiles(times, n=20, method="inclusive")[-1], max(times)


def measure(folder):
    """The p95 and the slowest seconds of each page, by campaign."""
    return {"200 Houses": _times(*_realm(folder / "realm")), "Iron Throne": _times(*_throne(folder / "throne"))}
