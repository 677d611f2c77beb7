"""Commands that check a home, and keep it safe."""

from pathlib import Path

import click

from processor.errors import UserError

_FILE = click.Path(path_type=Path)


@click.command()
@click.option(
    "--wait", type=click.FloatRange(0), default=20, show_default=True, help="Seconds to wait for a test mail."
)
@click.pass_obj
def doctor(path: Path, wait: float) -> None:
    """Try every login, and send the mailbox a test."""
    from processor import doctor
    from processor.home import Home

    faults = 0
    for finding in doctor.examine(Home(path), wait):
        click.echo(finding)
        faults += bool(finding.fault)
    if faults:
        raise UserError("Not everything works; the lines above say why.")


@click.command()
@click.argument("what", nargs=-1, type=click.Choice(["set-aside", "sends", "bounces"], case_sensitive=False))
@click.pass_obj
def retry(path: Path, what: tuple[str, ...]) -> None:
    """Try again what `status` lists as trouble: all, or one kind."""
    from processor import repairs
    from processor.home import Home

    home = Home(path)
    kinds = {"set-aside": repairs.retry_set_aside, "sends": repairs.retry_sends, "bounces": repairs.retry_bounces}
    for kind in what or kinds:
        click.echo(kinds[kind](home))


@click.command()
@click.argument("file", type=_FILE)
@click.pass_obj
def backup(path: Path, file: Path) -> None:
    """Copy the database to a new file. The daemon may be running."""
    from processor import repairs
    from processor.home import Home

    repairs.back_up(Home(path), file)
    click.echo(f"Wrote {file}. It holds every secret.")


@click.command()
@click.argument("file", type=_FILE)
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@click.pass_obj
def restore(path: Path, file: Path, yes: bool) -> None:
    """Replace all campaigns with those in a backup, paused."""
    from processor import repairs, status
    from processor.home import Home

    if kept := repairs.move_damage_aside(path, file):
        click.echo(f"The database was damaged, and is now {kept}. If the daemon is running, restart it.")
    home = Home(path)
    with home.sitting() as sitting:
        names = status.campaign_names(sitting)
    if names and not yes:
        click.confirm(f"Replace {', '.join(names[:10])} with the backup? A copy goes to backups/ first.", abort=True)
    paused = repairs.restore(home, file)
    click.echo(f"Restored {file}." + f" Paused until staff send RESUME: {', '.join(paused)}." * bool(paused))


@click.command()
@click.argument("what", metavar="NAME|FILE")
@click.pass_obj
def verify(path: Path, what: str) -> None:
    """Check every roll and replay every step, of a campaign or a record."""
    from processor import record
    from processor.home import Home

    if Path(what).is_file():
        click.echo(record.verify(record.read(Path(what))))
        return
    if Path(what).suffix or Path(what).name != what:  # No campaign's name has a dot or a slash.
        raise UserError(f"{what}: there is no such file")
    with Home(path).match(what) as match:
        logged, state = record.of(match), match.game.state
    click.echo(record.verify(logged, state))


COMMANDS = (doctor, retry, backup, restore, verify)
