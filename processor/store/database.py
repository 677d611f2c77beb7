"""Opening the database, and running one transaction at a time against it."""

import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DatabaseError
from sqlalchemy.orm import Session

from processor.errors import UserError

REVISION = "0001"  # The newest migration. Knowing it here spares every command the import of Alembic.
MIGRATIONS = Path(__file__).parent / "migrations"
_WRITING = zlib.crc32(b"ravenpost")


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("busy_timeout = 30000", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def url_of(setting: str | None, home: Path) -> URL:
    """An SQLite file's path is from the home."""
    url = make_url(setting.replace("postgres://", "postgresql://", 1) if setting else "sqlite:///ravenpost.db")
    return url.set(database=str(home / (url.database or ""))) if url.get_backend_name() == "sqlite" else url


def open_engine(url: URL) -> Engine:
    """Each transaction takes the one write lock at its start, so no other process can change what it has read."""
    if url.get_backend_name() == "sqlite":
        if not (file := Path(url.database or "")).exists():
            file.touch(0o600)
        engine, lock, look = create_engine(url, hide_parameters=True), "BEGIN IMMEDIATE", "BEGIN"
        event.listen(engine, "connect", _prepare_sqlite)
    elif url.get_backend_name() == "postgresql":
        engine = create_engine(url.set(drivername="postgresql+psycopg"), hide_parameters=True, pool_pre_ping=True)
        lock = f"SELECT pg_advisory_xact_lock({_WRITING})"
        look = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    else:
        raise ValueError("only SQLite and PostgreSQL are supported")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(look if connection.get_execution_options().get("snapshot") else lock)

    return engine


def revision_of(connection: Connection) -> str:
    known = inspect(connection).has_table("alembic_version")
    revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")) or "") if known else ""
    if revision > REVISION:
        raise UserError("The database was written by a newer Ravenpost. Upgrade this one to open it.")
    return revision


def migrate(connection: Connection, revision: str) -> None:
    from alembic import command, config  # Slow to import, and seldom needed.

    options = config.Config(attributes={"connection": connection})
    options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(options, revision)


class Database:
    def __init__(self, url: str | None, home: Path) -> None:
        self._home = home
        self._turn = threading.Lock()  # Threads queue here, which is quicker than SQLite's sleeping and retrying.
        setting = f"{home / 'ravenpost.toml'}: `database`"
        try:
            self.engine = open_engine(url_of(url, home))
            self.is_sqlite = self.engine.name == "sqlite"
            self._bring_up_to_date()
        except ImportError:
            raise UserError(f"{setting}: for PostgreSQL, install Ravenpost as `ravenpost[postgresql]`") from None
        except (ArgumentError, ValueError) as error:
            raise UserError(f"{setting}: {error}") from None
        except DatabaseError as error:
            raise UserError(f"{setting}: {self.engine.url.database}: {error.orig}") from None

    @contextmanager
    def transaction(self, *, commit: bool = True) -> Iterator[Session]:
        with self._turn, Session(self.engine, expire_on_commit=False) as session:
            yield session
            if commit:
                session.commit()

    def snapshot(self) -> Session:
        """For reading alone. It takes no lock, so no number of readers can hold up an order."""
        return Session(self.engine.execution_options(snapshot=True), autoflush=False)

    @contextmanager
    def alone_in(self, job: str) -> Iterator[None]:
        """Keeps every other process out of a job that spans transactions. The lock dies with its holder."""
        if self.is_sqlite:
            with FileLock(self._home / f"{job}.lock"):
                yield
            return
        connection, lock = self.engine.raw_connection(), zlib.crc32(job.encode())
        try:
            connection.cursor().execute(f"SELECT pg_advisory_lock({lock})")
            connection.commit()
            yield
            connection.cursor().execute(f"SELECT pg_advisory_unlock({lock})")
        except BaseException:
            connection.invalidate()
            raise
        finally:
            connection.close()

    def close(self) -> None:
        self.engine.dispose()

    def _bring_up_to_date(self) -> None:
        with self.engine.begin() as connection:
            revision = revision_of(connection)
            if revision not in ("", REVISION):
                from processor.store import backups

                (folder := self._home / "backups").mkdir(0o700, exist_ok=True)
                backups.copy_to_file(connection, folder / f"before-{REVISION}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
            if revision != REVISION:
                migrate(connection, REVISION)
        if self.is_sqlite:  # Only now, so that a database which is refused is left untouched.
            with closing(self.engine.raw_connection()) as raw:
                raw.cursor().execute("PRAGMA journal_mode = WAL")
