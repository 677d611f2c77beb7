"""A backup is an SQLite file, whichever database it is of. So restoring one is also how a home moves to PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, MetaData, func, select
from sqlalchemy.exc import ArgumentError, DatabaseError

from processor.errors import UserError
from processor.store.database import REVISION, migrate, open_engine, revision_of, url_of

_ROWS_AT_ONCE = 500


def _tables(connection: Connection) -> MetaData:
    """As they are there, which before a migration is not as the code declares them."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found


def _copy_rows(source: Connection, target: Connection) -> None:
    theirs, ours = _tables(source).tables, _tables(target).sorted_tables
    for table in reversed(ours):
        target.execute(table.delete())
    for table in ours:
        for rows in source.execute(theirs[table.name].select()).mappings().partitions(_ROWS_AT_ONCE):
            target.execute(table.insert(), [dict(row) for row in rows])
        if target.dialect.name == "postgresql" and (id := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, id.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(id), 0) + 1, False)))


def copy_to_file(source: Connection, file: Path) -> None:
    """`source` is in a transaction, so the copy is of one moment. The file appears only once it is whole."""
    if file.exists():
        raise UserError(f"{file} exists already, and a backup never overwrites.")
    if not file.parent.is_dir():
        raise UserError(f"{file.parent}: there is no such folder")
    with TemporaryDirectory(dir=file.parent) as folder:
        engine = open_engine(URL.create("sqlite", database=str(draft := Path(folder) / "backup.db")))
        with engine.begin() as target:
            migrate(target, revision_of(source))
            _copy_rows(source, target)
        engine.dispose()
        draft.rename(file)


def sqlite_file(url: str | None, home: Path) -> Path | None:
    """The file that a `database` setting names, if it names one."""
    try:
        parsed = url_of(url, home)
    except (ArgumentError, ValueError):
        return None
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def is_damaged(file: Path) -> bool:
    """Only what SQLite itself calls damage. A file that is missing, locked or forbidden is not."""
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as database:
            return bool(database.execute("PRAGMA quick_check").fetchone()[0] != "ok")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check(file: Path) -> None:
    """Raises `UserError` unless the file is a backup that this release can restore."""
    if not file.is_file():
        raise UserError(f"{file}: there is no such file")
    if is_damaged(file):
        raise UserError(f"{file} cannot be restored: it is damaged, or is not a database.")
    engine = open_engine(URL.create("sqlite", database=str(file)))
    try:
        with engine.connect().execution_options(snapshot=True) as source:
            revision = revision_of(source)
    except (UserError, DatabaseError) as error:
        raise UserError(f"{file} cannot be restored. {getattr(error, 'orig', error)}") from None
    finally:
        engine.dispose()
    if not revision:
        raise UserError(f"{file} is not a backup of Ravenpost's.")


def copy_from_file(file: Path, target: Connection) -> None:
    """The backup is read through a transaction that is rolled back, so an old one is migrated and left as it was."""
    check(file)
    engine = open_engine(URL.create("sqlite", database=str(file)))
    try:
        with engine.connect() as source:
            if revision_of(source) != REVISION:
                migrate(source, REVISION)
            _copy_rows(source, target)
    except DatabaseError as error:
        raise UserError(f"{file} cannot be restored: {error.orig}") from None
    finally:
        engine.dispose()
