"""Filing and approving a Story Request in a realm of 200 Houses, with a short past and with a long one."""

import gc
import statistics
import time
from datetime import timedelta

from engine.protocol import Act, File
from engine.requests.orders import Approve
from engine.rulesets.houses.book import SKILLS
from engine.rulesets.houses.orders import Found, Train
from processor.channels.mail import mailroom
from tests.club import Club, campaign_toml

HOUSES = 200
SAMPLES = 30


def _past(match, requests):
    """Founds every House, as an import would, and then has requests filed and approved through the engine."""
    game, gwen = match.game, match.viewer(match.person_named("Gwen"))
    members = [match.viewer(person) for person in match.players]

    def approved(member, change):
        match.record(game.step(File(member, (change,), "A story. " * 50), match.now, {}).told)
        match.record(game.step(Act(gwen, Approve((f"R{game.queue.filed}",))), match.now, {}).told)

    for number, member in enumerate(members):
        approved(member, Found(f"Swann{number}", "Stormlands", "major"))
    for number in range(requests):
        house, turn = number % HOUSES, number // HOUSES
        approved(members[house], Train(f"U{5 * house + turn % 4 + 2}", SKILLS[turn % 7]))
    match.campaign.state = game.stored()


def _receive(club, name, body):
    """One mail, from its bytes to the commit of its effect, its receipt and its notices."""
    club.post(name, body)
    (arrival,) = (each for each in club.loop.inbox.unread(club.now - timedelta(days=1)))
    began = time.perf_counter()
    mailroom.receive(club.home, arrival)
    return time.perf_counter() - began


def measure(folder, past):
    """The median seconds to file, and to approve."""
    club = Club(folder)
    players = [f"Player{number}" for number in range(HOUSES)]
    club.begin(campaign_toml(rules="houses", players=players, staff=("Gwen", "Hal", "Ida")))
    with club.home.match("north") as match:
        _past(match, past)
        filed = match.game.queue.filed
    gc.collect()
    filing, approving = [], []
    for sample in range(SAMPLES):
        filing.append(_receive(club, players[sample], "TRAIN Honor Guard fighting\nSTORY " + "A story. " * 50))
        approving.append(_receive(club, "Gwen", f"APPROVE R{filed + sample + 1}"))
    with club.home.match("north") as match:
        assert match.game.queue.decided == filed + SAMPLES
    return statistics.median(filing), statistics.median(approving)
