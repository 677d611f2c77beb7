"""Whole commands, from the start of the process to its end, on a realm that is brought in from a sheet."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.club import Club, campaign_toml

UNITS = ("Honor Guard", "Bows", "Pikes", "Levy")


def seconds(*arguments, runs=1, folder=None):
    def once():
        command, began = [Path(sys.executable).with_name("ravenpost"), *arguments], time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, cwd=folder)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(runs))


def measure(folder, houses):
    """The seconds that each takes, with a member and four units to a House."""
    Club(folder).home.database.close()
    rows = (f"H{house}x,Stormlands,major,{unit},Infantry,2\n" for house in range(houses) for unit in UNITS)
    (folder / "sheet.csv").write_text("house,region,rank,unit,type,fighting\n" + "".join(rows))
    (folder / "realm.toml").write_text(campaign_toml(rules="houses", players=[f"P{each}" for each in range(houses)]))
    (folder / "orders.txt").write_text("ENTER H1x\nSTORY A story.")
    lines = ["new realm.toml", "import north sheet.csv", "submit north --as P1 orders.txt", "status", "resolve north"]
    lines += ["export north --format csv", "export north --format site", "verify north", "backup copy.db"]
    return {line: seconds(*line.split(), folder=folder) for line in lines}
