"""Commands that set up a home and keep it running."""

import gc
import logging
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from processor.errors import UserError

if TYPE_CHECKING:
    from processor.campaign_file import CampaignFile
    from processor.home import Home

_FILE = click.Path(path_type=Path)


def _load(home: "Home", path: Path) -> "CampaignFile":
    from processor import campaign_file

    file = campaign_file.load(path, home.settings)
    if not file.polled:
        return file
    from processor.channels.forums import sites

    return sites.look_up(home, file)


def _leave_on_sigterm() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def _settle_in() -> None:
    """What is loaded by now stays for good. Each full collection would spend some 60 ms on it."""
    gc.freeze()


def _start_log() -> None:
    stamp = "" if "JOURNAL_STREAM" in os.environ else "%(asctime)s "
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter(f"{stamp}%(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.getLogger("ravenpost").addHandler(handler)
    logging.getLogger("ravenpost").setLevel(logging.INFO)


@click.command()
@click.pass_obj
def init(home: Path) -> None:
    """Make a home: settings, examples, database and units.

    Nothing that is already there is overwritten.
    """
    from processor.home import furnish

    made = furnish(home)
    for file in made:
        click.echo(f"Wrote {file}")
    click.echo(
        "Next: put the game's mailbox in ravenpost.toml, edit a file in campaigns/, and run `ravenpost new` on it."
    )


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--check", is_flag=True, help="Only say whether the files are right.")
@click.pass_obj
def new(path: Path, files: tuple[Path, ...], check: bool) -> None:
    """Create campaigns from their files, and start them.

    With `signup = true` in its file, a campaign opens for sign-up instead. If any file is wrong, none is created.
    """
    from processor import campaigns
    from processor.home import Home

    home = Home(path)
    loaded = [_load(home, file) for file in files]
    with home.sitting(commit=not check) as sitting:
        for file in loaded:
            campaigns.create(sitting, file)
    for file in loaded:
        done = "is open for sign-up" if file.heading.signup else "has started"
        click.echo(
            f"{file.path} is right." if check else f"{file.heading.name} {done}. `ravenpost run` sends its mail."
        )


@click.command()
@click.argument("file", type=_FILE)
@click.pass_obj
def update(path: Path, file: Path) -> None:
    """Apply a campaign file's new people, addresses or timing."""
    from processor import campaigns
    from processor.home import Home

    home = Home(path)
    loaded = _load(home, file)
    with home.match(loaded.heading.name) as match:
        changes = campaigns.update_from(match, loaded)
    for change in changes or ["nothing has changed"]:
        click.echo(f"{loaded.heading.name}: {change}")


@click.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@click.pass_obj
def remove(path: Path, name: str, yes: bool) -> None:
    """Delete a campaign and its history, after asking."""
    from processor.home import Home

    home = Home(path)
    with home.match(name) as match:
        title = match.campaign.title
    if not yes:
        click.confirm(f"Delete {name} ({title}) and all its history?", abort=True)
    with home.match(name) as match:
        match.session.delete(match.campaign)
    click.echo(f"{name} is removed.")


@click.command()
@click.option("--once", is_flag=True, help="Fetch, answer, resolve what is due, send, and exit.")
@click.pass_obj
def run(path: Path, once: bool) -> None:
    """Run the daemon."""
    if not once:
        _leave_on_sigterm()  # Until the daemon is loaded, and has its own way to stop.

    from processor.home import Home

    _start_log()
    if once:
        from processor.loop import Loop

        Loop(Home(path)).once()
    else:
        from processor.daemon import Daemon

        daemon = Daemon(Home(path))
        _settle_in()
        daemon.run_until_signalled()


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8035, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs `web_url` in the settings.")
@click.pass_obj
def serve(path: Path, port: int, host: str) -> None:
    """Serve the web pages. The daemon sends their sign-in links."""
    import socket

    from processor.home import Home
    from processor.web.app import server

    _leave_on_sigterm()
    _start_log()
    home = Home(path)
    if host not in ("127.0.0.1", "localhost") and not home.settings.web_url:
        raise UserError("To listen beyond this machine, set `web_url` to the https address of the proxy in front.")
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise UserError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    ready, address = server(home, listener)
    click.echo(f"Serving {address}")
    _settle_in()
    ready.run()


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True)
@click.pass_obj
def status(path: Path, name: str | None, as_json: bool) -> None:
    """Show phases, deadlines, who is awaited, and any trouble."""
    import msgspec

    from processor import status
    from processor.cli import tables
    from processor.home import Home

    home = Home(path)
    with home.sitting() as sitting:
        names = [name] if name else status.campaign_names(sitting)
        set_aside, outages = status.mail_set_aside(sitting), status.outages(sitting)
    found = []
    for each in names:
        with home.match(each) as match:
            found.append((status.of_campaign(match), match.zone()))
    if not as_json:
        tables.show_status(found, set_aside, outages)
        return
    plain = [msgspec.to_builtins(campaign) for campaign, _ in found]
    click.echo(
        msgspec.json.format(
            msgspec.json.encode(
                (plain[0] if name else {"campaigns": plain}) | {"set_aside": set_aside, "outages": outages}
            )
        )
    )


COMMANDS = (init, new, update, remove, run, serve, status)
