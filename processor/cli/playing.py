"""Commands that act in one campaign, on the host's authority."""

from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from processor.errors import UserError

if TYPE_CHECKING:
    from processor.store.tables import Person
    from processor.turns.match import Match

_ONLY_A_CHECK = "\nThis was only a check: nothing has changed.\n"


def _person(match: "Match", name: str) -> "Person":
    if person := match.person_named(name):
        return person
    people = ", ".join(person.name for person in match.campaign.people)
    raise UserError(f"{match.campaign.name} has nobody called {name}. Its people: {people}.")


def _print(text: str) -> None:
    click.echo(text.encode(), nl=False)  # As UTF-8, whatever the terminal claims.


@click.command()
@click.argument("name")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--as", "who", required=True, metavar="PERSON")
@click.option("--check", is_flag=True, help="Print the receipt, but change nothing.")
@click.option("--format", "form", type=click.Choice(["md", "bbcode"], case_sensitive=False), default="md")
@click.pass_obj
def submit(path: Path, name: str, file: BinaryIO, who: str, check: bool, form: str) -> None:
    """Enter someone's orders, and print the receipt.

    Reads FILE, or standard input, which may be a private message pasted from a forum.
    Exits with 1 if any order was refused or held, or none was found.
    """
    from processor import files
    from processor.home import Home
    from processor.intake import direct, pasted, quotes
    from processor.reports import formats

    home = Home(path)
    data = file.read(4 * files.LARGEST_FILE + 1)
    try:
        if len(data) > 4 * files.LARGEST_FILE:
            raise quotes.TooMuch("256 KB of text and 4 MB in all")
        written = pasted.written(files.decode(data))
    except quotes.TooMuch as limit:
        raise UserError(f"The orders are over the limit of {limit}.") from None
    with home.match(name, commit=not check) as match:
        letter, all_entered = direct.submit(match, _person(match, who), written)
    _print(formats.as_text(letter.markdown, form) + _ONLY_A_CHECK * check)
    if not all_entered:
        raise UserError("Not every order was entered; the receipt says why.")


@click.command()
@click.argument("name")
@click.option("--as", "who", required=True, metavar="PERSON")
@click.pass_obj
def orders(path: Path, name: str, who: str) -> None:
    """Print someone's sealed orders on file."""
    from processor.home import Home

    with Home(path).match(name) as match:
        on_file = match.on_file(_person(match, who))
    _print("".join(f"{order}\n" for order in on_file))


@click.command()
@click.argument("name")
@click.pass_obj
def resolve(path: Path, name: str) -> None:
    """Resolve the open phase now.

    The inbox and the forum are read first, so that no order that has arrived is passed over.
    """
    from processor.home import Home
    from processor.intake import direct
    from processor.loop import Loop

    home = Home(path)
    with home.match(name) as match:
        phase, forum = match.campaign.phase, match.campaign.forum
    loop = Loop(home)
    if forum in loop.pollers:
        loop.poll(forum)
    loop.drain()
    loop.inbox.close()
    with home.match(name) as match:
        outcome = direct.resolve(match, phase)
    click.echo(outcome)


@click.command()
@click.argument("name")
@click.option("--as", "who", metavar="PERSON", help="Their own report, in place of the public one.")
@click.option(
    "--format", "form", type=click.Choice(["md", "html", "bbcode", "json", "png"], case_sensitive=False), default="md"
)
@click.pass_obj
def report(path: Path, name: str, who: str | None, form: str) -> None:
    """Print the latest report, its map, or the view as JSON."""
    from processor.home import Home
    from processor.reports.formats import latest

    with Home(path).match(name) as match:
        content = latest(match, _person(match, who) if who else None, form)
    click.echo(content, nl=False)


@click.command("import")
@click.argument("name")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--as",
    "who",
    metavar="PERSON",
    help="The staff member to log it under. If it touches their House, it waits for other staff.",
)
@click.option("--check", is_flag=True, help="Say what would change, but change nothing.")
@click.pass_obj
def import_(path: Path, name: str, file: Path, who: str | None, check: bool) -> None:
    """Read House sheets from a CSV or xlsx file.

    If any row is at fault, each is named and nothing is imported.
    """
    from processor import rosters
    from processor.home import Home

    with Home(path).match(name, commit=not check) as match:
        account = rosters.import_from(match, file, _person(match, who) if who else None, check=check)
    _print(account + _ONLY_A_CHECK * check)


@click.command()
@click.argument("name")
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "md", "bbcode", "site", "record"], case_sensitive=False),
    help="Default: csv for a realm, else md.",
)
@click.option(
    "--out", type=click.Path(path_type=Path), default="site", show_default=True, help="The folder for a site."
)
@click.pass_obj
def export(path: Path, name: str, form: str | None, out: Path) -> None:
    """Print a realm's House sheets, or another campaign's public reports.

    Only csv, which is for a realm, has private rosters in it. A site is the public pages, written to a folder.
    A record is a finished campaign's, for `verify`.
    """
    from processor import record, rosters
    from processor.home import Home
    from processor.reports import formats

    with Home(path).match(name, only_reading=True) as match:
        form = form or ("csv" if match.rules.roster else "md")
        if form == "site":
            from processor.web import site

            site.write(match, out)
            content = f"Open {(out / 'index.html').resolve()}\n".encode()
        elif form == "csv":
            content = rosters.export(match)
        else:
            content = record.export(match) if form == "record" else formats.public_record(match, form)
    click.echo(content, nl=False)


COMMANDS = (submit, orders, resolve, report, import_, export)
