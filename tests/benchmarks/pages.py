"""Every page, on a realm of 200 Houses and on a finished 12-player Iron Throne."""

import statistics
import time
from random import Random

from engine.playout import NAMES, bot_text
from processor.intake import direct
from processor.intake.quotes import Written
from processor.reports import maps
from processor.turns import phases
from processor.turns.publish import publish
from processor.web import pages, public
from tests.benchmarks import requests
from tests.club import Club
from tests.pages import Visitor, serving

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


def _times(club, player):
    numbers, houses = club.look(
        lambda match: [list(each(pages.Pages(match))) for each in (public.phases, public.house_names)]
    )
    with club.home.sitting() as sitting:
        requests.drop_unsent(sitting)
    with serving(club):
        seat, desk = Visitor(club).sign_in(player), Visitor(club).sign_in("Gwen")
        csrf = seat.page.xpath("//input[@name='csrf']/@value")[0]
        visits = {
            page or "front": lambda n, page=page: seat.client.get(page) for page in ("", "chronicle", "rules", "seat")
        }
        visits |= {page: lambda n, page=page: desk.client.get(page) for page in ("desk", "audit")}
        visits["turn"] = lambda n: seat.client.get(f"turn-{numbers[n % len(numbers)]}")
        visits["check"] = lambda n: seat.client.post("seat", data={"csrf": csrf, "orders": f"SAY {n}\nORDERS"})
        if houses:
            visits |= {
                "houses": lambda n: seat.client.get("houses"),
                "house": lambda n: seat.client.get(f"house-{houses[n]}"),
            }
        return {name: _p95(visit) for name, visit in visits.items()}


def _p95(visit):
    """With nothing remembered from earlier pages, and with the first visits counted."""
    pages.as_html.cache_clear()
    maps._drawn.cache_clear()
    times = []
    for number in range(VISITS):
        began = time.perf_counter()
        visit(number).raise_for_status()
        times.append(time.perf_counter() - began)
    return statistics.quantiles(times, n=20, method="inclusive")[-1], max(times)


def measure(folder):
    """The p95 and the slowest seconds of each page, by campaign."""
    return {"200 Houses": _times(*_realm(folder / "realm")), "Iron Throne": _times(*_throne(folder / "throne"))}
