"""Prints the figures in docs/speed.md: `uv run python -m tests.benchmarks`. It needs Dovecot."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine.rulesets import RULE_SETS
from processor import simulation
from tests.benchmarks import backlog, latency, polling, requests
from tests.servers import provider


def command_seconds(*arguments, runs):
    def once():
        began = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("ravenpost"), *arguments], check=True, capture_output=True)
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(runs))


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with provider("dovecot") as servers:
            floor, ours = latency.measure(folder / "latency", servers)
        print(f"Order to receipt, p95: {ours:.3f} s; Dovecot's IDLE, p95: {floor:.3f} s; ratio {ours / floor:.2f}")
        with provider("dovecot") as servers:
            floor, ours = backlog.measure(folder / "backlog", servers)
        print(f"Backlog of {backlog.ORDERS}: {ours:.1f} s; bare loop: {floor:.1f} s; ratio {ours / floor:.1f}")
        for past in (100, 10_000):
            filing, approving = requests.measure(folder / f"requests-{past}", past)
            print(f"After {past:,} requests: to file {1000 * filing:.0f} ms; to approve {1000 * approving:.0f} ms")
        for kind, counts in polling.measure(folder / "polling").items():
            print(f"An idle poll of {kind}, with {polling.LENGTHS} posts in the thread: {counts} requests")
        for rules in RULE_SETS.values():
            print(f"demo {rules.name}: {command_seconds('demo', rules.name, '--out', folder / 'demo', runs=3):.1f} s")
            tally = simulation.simulate(rules, simulation.book_for(rules, None, {}), map(str, range(500)))
            print(f"Engine, {rules.name}: {tally.orders / tally.engine_seconds:,.0f} orders/s")
    print(f"--help: {1000 * command_seconds('--help', runs=11):.0f} ms")


main()
