"""A backup is an SQLite file, whichever database it is of. So restoring one is also how a home moves to PostgreSQL."""

from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, MetaData, func, select
from sqlalchemy.exc import DatabaseError

from processor.errors import UserError
from processor.store.database import REVISION, migrate, open_engine, revision_of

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
    with TemporaryDirectory(dir=file.parent) as folder:
        engine = open_engine(URL.create("sqlite", database=str(draft := Path(folder) / "backup.db")))
        with engine.begin() as target:
            migrate(target, revision_of(source))
            _copy_rows(source, target)
        engine.dispose()
        draft.rename(file)


def copy_from_file(file: Path, target: Connection) -> None:
    """The backup is read through a transaction that is rolled back, so an old one is migrated and left as it was."""
    if not file.is_file():
        raise UserError(f"{file}: there is no such file")
    engine = open_engine(URL.create("sqlite", database=str(file)))
    try:
        with engine.connect() as source:
            if not (revision := revision_of(source)):
                raise UserError(f"{file} is not a backup of Ravenpost's.")
            if revision != REVISION:
                migrate(source, REVISION)
            _copy_rows(source, target)
    except DatabaseError as error:
        raise UserError(f"{file} cannot be restored: {error.orig}") from None
    finally:
        engine.dispose()
