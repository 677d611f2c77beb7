"""Filing and approving a Story Request in a realm of 200 Houses, with a short past and with a long one."""

import gc
import statistics
import time
from datetime import timedelta

from sqlalchemy import update

from engine.protocol import Act, File
from engine.requests.orders import Approve
from engine.rulesets.houses.book import SKILLS
from engine.rulesets.houses.orders import Found, Train
from processor.channels.mail import mailroom
from processor.store.tables import Letter
from tests.club import Club

HOUSES = 200
SAMPLES = 30


def realm(folder):
    club = Club(folder)
    club.found(rules="houses", players=[f"Player{number}" for number in range(HOUSES)], staff=("Gwen", "Hal", "Ida"))
    return club


def _approve(match, changes):
    """Through the engine alone, so that nobody is written to."""
    game, gwen = match.game, match.viewer(match.person_named("Gwen"))
    members = [match.viewer(person) for person in match.players]
    for house, change in changes:
        match.record(game.step(File(members[house], (change,), "A story. " * 50), match.now, {}).told)
        match.record(game.step(Act(gwen, Approve((f"R{game.queue.filed}",))), match.now, {}).told)
    match.campaign.state, match.fresh = game.stored(), []


def found_houses(match):
    _approve(match, ((house, Found(f"Swann{house}", "Stormlands", "major")) for house in range(HOUSES)))


def train(match, numbers):
    turns = (divmod(number, HOUSES) for number in numbers)
    _approve(match, ((house, Train(f"U{5 * house + turn % 4 + 2}", SKILLS[turn % 7])) for turn, house in turns))


def drop_unsent(sitting):
    sitting.session.execute(update(Letter).values(send_at=None))


def receive(club, name, body):
    """One mail, from its bytes to the commit of its effect, its receipt and its notices."""
    club.post(name, body)
    (arrival,) = (each for each in club.loop.inbox.unread(club.now - timedelta(days=1)))
    began = time.perf_counter()
    mailroom.receive(club.home, arrival)
    return time.perf_counter() - began


def measure(folder, past):
    """The median seconds to file, and to approve."""
    club = realm(folder)
    with club.home.match("north") as match:
        found_houses(match)
        train(match, range(past))
        filed = match.game.queue.filed
    gc.collect()
    filing, approving = [], []
    for sample in range(SAMPLES):
        filing.append(receive(club, f"Player{sample}", "TRAIN Honor Guard fighting\nSTORY " + "A story. " * 50))
        approving.append(receive(club, "Gwen", f"APPROVE R{filed + sample + 1}"))
    with club.home.match("north") as match:
        assert match.game.queue.decided == filed + SAMPLES
    return statistics.median(filing), statistics.median(approving)
