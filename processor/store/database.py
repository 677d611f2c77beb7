"""Opening the database, and running one transaction at a time against it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, inspect, text
from sqlalchemy.exc import ArgumentError, DatabaseError
from sqlalchemy.orm import Session

from processor.errors import UserError

REVISION = "0001"  # The newest migration. Knowing it here spares every command the import of Alembic.
MIGRATIONS = Path(__file__).parent / "migrations"


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("busy_timeout = 30000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_with_the_lock(connection: Connection) -> None:
    """Left to itself SQLite locks at the first write, by when another process may have changed what was read."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


class Database:
    def __init__(self, url: str | None, home: Path) -> None:
        file = home / "ravenpost.db"
        if url is None and not file.exists():
            file.touch(0o600)
        try:
            self.engine = create_engine(url or URL.create("sqlite", database=str(file)), hide_parameters=True)
        except (ArgumentError, ImportError, ValueError) as error:
            raise UserError(f"{home / 'ravenpost.toml'}: `database`: {error}") from None
        if self.engine.dialect.name != "sqlite":
            raise UserError(f"{home / 'ravenpost.toml'}: `database`: only SQLite is supported")
        event.listen(self.engine, "connect", _prepare_sqlite)
        event.listen(self.engine, "begin", _begin_with_the_lock)
        self._turn = threading.Lock()  # Threads queue here, which is quicker than SQLite's sleeping and retrying.
        try:
            self._migrate()
        except DatabaseError as error:
            raise UserError(
                f"{home / 'ravenpost.toml'}: `database`: {self.engine.url.database}: {error.orig}"
            ) from None

    @contextmanager
    def transaction(self, *, commit: bool = True) -> Iterator[Session]:
        with self._turn, Session(self.engine, expire_on_commit=False) as session:
            yield session
            if commit:
                session.commit()

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.engine.begin() as connection:
            known = inspect(connection).has_table("alembic_version")
            revision = connection.scalar(text("SELECT version_num FROM alembic_version")) if known else ""
            if revision > REVISION:
                raise UserError("The database was written by a newer Ravenpost. Upgrade this one to open it.")
            if revision != REVISION:
                from alembic import command, config

                options = config.Config(attributes={"connection": connection})
                options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
                command.upgrade(options, "head")
