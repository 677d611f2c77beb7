"""How many requests an idle poll of each forum makes, and how long an order takes, as its thread grows."""

import statistics
import time

from tests.processor.forums.board import THREAD
from tests.processor.forums.conftest import Group, forum_toml
from tests.processor.forums.stand_ins import Discord, Discourse, NodeBB
from tests.processor.forums.test_faults import requests_of_a_poll

LENGTHS = (50, 5000)


def _order_seconds(group):
    """One round of the loop: the poll that finds a private message, and the posting of its receipt."""

    def once():
        began = time.perf_counter()
        group.message("Ana", "PICK Towers")
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(9))


def measure(folder):
    """For each connector, the requests and the seconds at each length of thread, with two players and one of staff."""
    found = {}
    for kind in (NodeBB, Discourse, Discord):
        group = Group(folder / kind.__name__, kind)
        group.begin(forum_toml())
        for length in LENGTHS:
            group.wait(seconds=1)
            while len(group.board.places[THREAD].entries) < length:
                group.board.post("Cy", "Chat")
            group.wait(seconds=1)
            found.setdefault(kind.__name__, {})[length] = requests_of_a_poll(group), _order_seconds(group)
        group.board.close()
    return found
