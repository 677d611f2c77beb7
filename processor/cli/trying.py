"""Commands for trying the rules out, which need no home."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from processor.errors import UserError

if TYPE_CHECKING:
    from engine.game import Rules
    from engine.protocol import Standing


def _rules(name: str) -> "Rules":
    from engine.rulesets import RULE_SETS

    if name.lower() not in RULE_SETS:
        raise UserError(f"There is no rule set called {name}. Choose from: {', '.join(RULE_SETS)}.")
    return RULE_SETS[name.lower()]


@click.command()
@click.argument("rules", required=False)
@click.option("--out", type=click.Path(path_type=Path), default="demo", show_default=True, help="Where the reports go.")
@click.option("--seed", type=int, default=1, show_default=True)
def demo(rules: str | None, out: Path, seed: int) -> None:
    """Have bots play a campaign by mail, and keep the reports."""
    from rich.console import Console
    from rich.progress import Progress

    from engine.rulesets import RULE_SETS
    from processor import demo

    chosen = _rules(rules or next(iter(RULE_SETS)))
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(chosen.title)

        def show(standing: "Standing") -> None:
            total = max(chosen.usual_phases, standing.phase) + 1
            bar.update(task, description=f"{chosen.title}: {standing.title}", completed=standing.phase, total=total)

        summary = demo.play(chosen.name, out, seed, show)
    click.echo(f"{summary}\nOpen {(out / 'index.html').resolve()}")


@click.command()
@click.argument("rules")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--players", type=click.IntRange(1))
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="As under [options] in a campaign file.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--json", "as_json", is_flag=True)
def simulate(rules: str, games: int, players: int | None, options: tuple[str, ...], seed: int, as_json: bool) -> None:
    """Play bot games in memory, and count how they end."""
    import msgspec
    from rich.console import Console
    from rich.progress import track

    from processor import simulation
    from processor.cli import tables

    chosen, console = _rules(rules), Console(stderr=True)
    pairs = (option.partition("=") for option in options)
    book = simulation.book_for(
        chosen, players, {key: {"true": True, "false": False}.get(value, value) for key, _, value in pairs}
    )
    numbers = track(range(games), "Playing", console=console, transient=True, disable=not console.is_terminal)
    tally = simulation.simulate(chosen, book, (f"{seed}-{game}" for game in numbers))
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(tally)))
    else:
        tables.show_tally(tally)


@click.command()
@click.argument("attackers")
@click.argument("defenders")
def odds(attackers: str, defenders: str) -> None:
    """Give the attacker's chance in a battle: odds "10 footmen" "4 knights"."""
    from engine.rulesets import RULE_SETS
    from orders.misread import Misread

    count = next((rules.odds for rules in RULE_SETS.values() if rules.odds), None)
    if not count:
        raise UserError("No rule set has battles whose odds can be counted.")
    try:
        click.echo(f"{count(attackers, defenders):.2%}")
    except Misread as misread:
        raise UserError(misread.reason) from None


COMMANDS = (demo, simulate, odds)
