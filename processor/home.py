"""A home: the folder with one mailbox's settings, database and campaigns."""

import getpass
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import select

from processor import settings
from processor.errors import UserError
from processor.files import SHIPPED
from processor.reports.press import Press
from processor.store.database import Database
from processor.store.tables import Campaign
from processor.turns.match import Match, Sitting

SETTINGS = "ravenpost.toml"


class Home:
    def __init__(self, path: Path, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self.path = path
        self.now = clock
        if not (path / SETTINGS).exists():
            raise UserError(f"{path} has no {SETTINGS}. Run `ravenpost init` there, or name the home with --home.")
        self.settings = settings.load(path / SETTINGS)
        self.database = Database(self.settings.database, path)
        self.press = Press(path / "templates")

    @contextmanager
    def sitting(self, *, commit: bool = True, only_reading: bool = False) -> Iterator[Sitting]:
        """One transaction. All that it does, the mail that it queues included, happens whole or not at all."""
        with self.database.snapshot() if only_reading else self.database.transaction(commit=commit) as session:
            sitting = Sitting(session, self.press, self.now(), self.settings.address)
            yield sitting
        if commit:
            sitting.write_log()

    @contextmanager
    def match(self, name: str, *, commit: bool = True, only_reading: bool = False) -> Iterator[Match]:
        with self.sitting(commit=commit, only_reading=only_reading) as sitting:
            campaign = sitting.campaign_named(name)
            if campaign is None:
                names = ", ".join(sitting.session.scalars(select(Campaign.name).limit(20))) or "none"
                raise UserError(f"There is no campaign called {name}. The campaigns here: {names}.")
            yield Match(sitting, campaign)


def furnish(path: Path) -> list[Path]:
    """Writes whichever of a home's files are missing, and returns those."""
    path = path.resolve()
    if (path / SETTINGS).exists():
        settings.load(path / SETTINGS)
    wanted = {path / SETTINGS: (SHIPPED / "config" / SETTINGS).read_text(encoding="utf-8")}
    for example in sorted((SHIPPED / "config" / "campaigns").glob("*.toml")):
        wanted[path / "campaigns" / example.name] = example.read_text(encoding="utf-8")
    for unit in sorted((SHIPPED / "systemd").glob("ravenpost*")):
        wanted[path / "units" / unit.name] = _filled_in(unit.read_text(encoding="utf-8"), path)
    wanted[path / "password"] = ""
    path.mkdir(0o700, parents=True, exist_ok=True)
    made = [file for file in wanted if not file.exists()]
    for file in made:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600 if file.parent == path else 0o644)
        file.write_text(wanted[file], encoding="utf-8")
    Home(path).database.close()
    return made


def _filled_in(unit: str, home: Path) -> str:
    """The shipped units are for a user `ravenpost` in /var/lib/ravenpost. This fits them to this user and home."""
    folder, python = (str(path).replace("%", "%%") for path in (home, sys.executable))
    return (
        unit.replace("/var/lib/ravenpost/password", f"{folder}/password")
        .replace("/usr/bin/env ravenpost", f"{shlex.quote(python)} -I -m processor")
        .replace("--home /var/lib/ravenpost", f"--home {shlex.quote(folder)}")
        .replace("Paths=/var/lib/ravenpost\n", f"Paths={shlex.quote(folder)}\n")
        .replace("User=ravenpost", f"User={getpass.getuser()}")
    )
