"""Prints the figures in docs/speed.md: `uv run --group bench python -m tests.benchmarks [PART...]`."""

import sys
import tempfile
from pathlib import Path

from engine.rulesets import RULE_SETS
from processor import simulation
from tests.benchmarks import backlog, commands, latency, pages, polling, requests, scale, turn
from tests.servers import provider

ENGINE_SECONDS = 2


def ms(seconds):
    return f"{1000 * seconds:,.{int(seconds < 0.02)}f} ms"


def compared(work, ours, other, theirs):
    print(f"{work}: {ms(ours)}; {other}: {ms(theirs)}; ratio {ours / theirs:.2f}")


def mail(folder):
    with provider("dovecot") as servers:
        floor, ours = latency.measure(folder / "latency", servers)
    compared("Order to receipt, p95", ours, "Dovecot's IDLE", floor)
    with provider("dovecot") as servers:
        floor, ours = backlog.measure(folder / "backlog", servers)
    compared(f"A backlog of {backlog.ORDERS}", ours, "a bare loop", floor)


def engine(folder):
    from tests.benchmarks import peer

    theirs = peer.orders_a_second()
    for rules in RULE_SETS.values():
        book = simulation.book_for(rules, None, {})
        trial = simulation.simulate(rules, book, map(str, range(5)))
        tally = simulation.simulate(rules, book, map(str, range(int(5 * ENGINE_SECONDS / trial.engine_seconds))))
        ours = tally.orders / tally.engine_seconds
        print(f"Engine, {rules.name}: {ours:,.0f} orders/s; diplomacy: {theirs:,.0f}; ratio {ours / theirs:.2f}")
    compared("--help", commands.seconds("--help", runs=11), "importing diplomacy", peer.import_seconds())


def turns(folder):
    written, sent = turn.measure(folder)
    print(f"A 15-player turn: {ms(written)}; with HTML, map and MIME: {ms(sent)}")


def growth(folder):
    compared(
        "An order among 1,000 campaigns", scale.among(folder / "many", 1000), "10", scale.among(folder / "few", 10)
    )
    print("The idle daemon, with 1,000 campaigns: {:.0f} MB and {:.1%} of a core".format(*scale.idle(folder / "many")))
    compared("An order at turn 500", scale.at_turn(folder / "late", 500), "turn 5", scale.at_turn(folder / "early", 5))
    long, short = (requests.measure(folder / str(past), past) for past in (10_000, 100))
    for work, ours, theirs in zip(("To file", "To approve"), long, short, strict=True):
        compared(f"{work} after 10,000 requests", ours, "100", theirs)


def forums(folder):
    for kind, lengths in polling.measure(folder).items():
        for length, (asked, seconds) in lengths.items():
            print(f"{kind}, {length:,} posts: an idle poll is {asked} requests; order to receipt {ms(seconds)}")


def web(folder):
    for campaign, times in pages.measure(folder).items():
        each = ", ".join(f"{page} {ms(p95)} ({ms(slowest)})" for page, (p95, slowest) in times.items())
        print(f"Pages of {campaign}, p95 (slowest): {each}")


def command_line(folder):
    usual, large = (commands.measure(folder / str(houses), houses) for houses in (200, 2000))
    for line in usual:
        print(f"{line}: {usual[line]:.1f} s with 200 Houses; {large[line]:.1f} s with 2,000")


def demos(folder):
    for name in RULE_SETS:
        print(f"demo {name}: {commands.seconds('demo', name, '--out', folder / name):.1f} s")


PARTS = {part.__name__: part for part in (mail, engine, turns, growth, forums, web, command_line, demos)}

for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as temporary:
        PARTS[name](Path(temporary))
