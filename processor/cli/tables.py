"""What commands show in a terminal."""

from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from rich.console import Console
from rich.table import Table

from orders.wording import count

if TYPE_CHECKING:
    from processor.simulation import Tally
    from processor.status import CampaignStatus


def _console() -> Console:
    """Names are users' text, so nothing in them is markup."""
    console = Console(markup=False, highlight=False, emoji=False)
    return console if console.is_terminal else Console(markup=False, highlight=False, emoji=False, width=200)


def show_status(campaigns: "list[tuple[CampaignStatus, ZoneInfo]]", set_aside: int, outages: list[str]) -> None:
    from processor.reports.press import local_time

    console = _console()
    table = Table("Campaign", "State", "Phase", "Deadline", "Awaited", "Held", "Queued", box=None, pad_edge=False)
    for each, zone in campaigns:
        deadline = local_time(each.deadline, zone) if each.deadline and each.status == "running" else "-"
        state = f"won by {', '.join(each.winners)}" if each.winners else each.status
        awaited = ", ".join(each.awaited or [f"ADMIT {name}" for name in each.applicants]) or "-"
        grace = " (grace)" if each.in_grace else ""
        table.add_row(each.name, state, each.phase_title, deadline + grace, awaited, str(each.held), str(each.queued))
    console.print(table if campaigns else "No campaigns yet. Create one with `ravenpost new FILE`.")
    for each, _ in campaigns:
        for trouble in each.trouble:
            console.print(f"{each.name}: {trouble}", style="yellow")
    for outage in outages:
        console.print(outage, style="red")
    if set_aside:
        advice = "because of a fault in Ravenpost; after an upgrade, `retry set-aside` reads it again"
        console.print(f"{count(set_aside, 'mail')} set aside, {advice}", style="yellow")


def show_tally(tally: "Tally") -> None:
    console = _console()
    console.print(
        f"{tally.finished:,} of {count(tally.games, 'game')} finished, "
        f"in {tally.phases / tally.games:.1f} phases on average."
    )
    for heading, counts in (("Ending", tally.endings), ("Winner", tally.wins)):
        table = Table(heading, "Games", "Share", box=None, pad_edge=False)
        for name, games in counts.most_common():
            table.add_row(name, f"{games:,}", f"{games / tally.games:.0%}")
        console.print("", table)
    if tally.starts:
        table = Table("Capital", "Starts", "Wins", "Share", box=None, pad_edge=False)
        shares = {capital: tally.wins_by_capital[capital] / starts for capital, starts in tally.starts.items()}
        for capital in sorted(shares, key=lambda capital: (-shares[capital], capital)):
            wins = tally.wins_by_capital[capital]
            table.add_row(capital, f"{tally.starts[capital]:,}", f"{wins:,}", f"{shares[capital]:.0%}")
        console.print("", table)
    console.print(f"\n{count(tally.orders, 'order')} at {tally.orders / tally.engine_seconds:,.0f} a second.")
