"""How many requests an idle poll of each forum makes, as its thread grows."""

from tests.processor.forums.board import THREAD
from tests.processor.forums.conftest import Group, forum_toml
from tests.processor.forums.stand_ins import Discord, Discourse, NodeBB
from tests.processor.forums.test_faults import requests_of_a_poll

LENGTHS = (50, 5000)


def measure(folder):
    """For each connector, the requests at each length of thread. The campaign has two players and one of staff."""
    found = {}
    for kind in (NodeBB, Discourse, Discord):
        group = Group(folder / kind.__name__, kind)
        group.begin(forum_toml())
        for length in LENGTHS:
            group.wait(seconds=1)
            while len(group.board.places[THREAD].entries) < length:
                group.board.post("Cy", "Chat")
            group.wait(seconds=1)
            found.setdefault(kind.__name__, []).append(requests_of_a_poll(group))
        group.board.close()
    return found
