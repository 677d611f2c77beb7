"""What an order costs among many campaigns and late in a long one, and what the idle daemon costs."""

import os
import statistics
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from processor import campaigns
from processor.turns import phases
from processor.turns.publish import publish
from tests.benchmarks.requests import drop_unsent, receive
from tests.club import Club, campaign_toml

SAMPLES = 30
IDLE_SECONDS = 20


def _order_seconds(club, order):
    return statistics.median(receive(club, ("Ana", "Bo")[sample % 2], order) for sample in range(SAMPLES))


def among(folder, count):
    club = Club(folder)
    club.now = datetime.now(UTC)
    club.found()
    with club.home.sitting() as sitting:
        for number in range(count - 1):
            campaigns.create(sitting, club.load(campaign_toml(f"c{number}", (f"A{number}", f"B{number}"), ())))
        drop_unsent(sitting)
    return _order_seconds(club, "PICK Towers, Umbers")


def at_turn(folder, turn):
    """A realm is the one rule set that never ends."""
    club = Club(folder)
    club.found(rules="houses")
    with club.home.match("north") as match:
        for _ in range(turn - 1):
            phases.close(match)
            publish(match)
        drop_unsent(match.sitting)
    return _order_seconds(club, "SAY Hello")


def idle(folder):
    """The megabytes that a daemon on this home holds, and the share of a core that it uses."""

    def seconds_used():
        fields = Path(f"/proc/{daemon.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    command = [sys.executable, "-m", "processor", "--home", folder, "run"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as daemon:
        time.sleep(6)
        before = seconds_used()
        time.sleep(IDLE_SECONDS)
        share = (seconds_used() - before) / IDLE_SECONDS
        pages = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[1])
        daemon.terminate()
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6, share
