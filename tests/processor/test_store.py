import shutil
import stat
import threading
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from click.testing import CliRunner
from sqlalchemy import func, select, text
from sqlalchemy.exc import IntegrityError

from processor import repairs
from processor.cli import main
from processor.errors import UserError
from processor.home import Home
from processor.store import database
from processor.store.tables import Row
from processor.turns import phases
from tests.club import Club, to
from tests.club import text as text_of


@pytest.fixture
def club(club_on_each_database):
    return club_on_each_database


def test_the_migrations_give_the_tables_that_the_code_declares(club):
    assert ScriptDirectory(str(database.MIGRATIONS)).get_current_head() == database.REVISION
    with club.home.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_database_from_a_newer_release_is_refused(club):
    with club.home.sitting() as sitting:
        sitting.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    club.home.database.close()
    before = (club.path / "ravenpost.db").read_bytes()
    with pytest.raises(UserError, match="newer"):
        Home(club.path)
    assert (club.path / "ravenpost.db").read_bytes() == before


def test_only_the_owner_can_read_the_homes_secrets(north):
    repairs.back_up(north.home, north.path / "copy.db")
    for file in (*north.path.glob("*.db*"), *(north.path / name for name in ("ravenpost.toml", "password", "mail"))):
        assert stat.S_IMODE(file.stat().st_mode) & 0o077 == 0


def test_a_time_keeps_its_instant(north):
    noon = datetime(2027, 7, 1, 12, tzinfo=ZoneInfo("Asia/Tokyo"))
    with north.home.match("north") as match:
        match.campaign.deadline = noon
    assert north.look(lambda match: match.campaign.deadline) == noon


def test_separate_connections_lose_no_update(north):
    def count():
        home = Home(north.path)
        for _ in range(25):
            with home.match("north") as match:
                match.players[0].silences += 1

    threads = [threading.Thread(target=count) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert north.look(lambda match: match.players[0].silences) == 100


def test_the_database_itself_refuses_to_resolve_a_phase_twice(north):
    before = north.look(lambda match: match.campaign.state)
    north.mail("Gwen", "RESOLVE")
    with pytest.raises(IntegrityError), north.home.match("north") as match:
        match.campaign.state, match.campaign.phase = before, 1
        phases.close(match)


def test_removing_a_campaign_leaves_nothing_of_it(north):
    north.mail("Ana", "PICK Towers", None)
    with north.home.match("north") as match:
        match.session.delete(match.campaign)
    with north.home.sitting() as sitting:
        rows = {
            table.name: sitting.session.scalar(select(func.count()).select_from(table))
            for table in Row.metadata.sorted_tables
        }
    assert {name for name, count in rows.items() if count} == {"received"}


def test_text_that_a_database_cannot_hold_costs_no_order(north):
    north.mail("Ana", "PICK Towers\nHello \x00 there", Subject="A \x00")
    assert north.orders("Ana") == ["PICK Towers"]


@pytest.mark.parametrize("into", ["the same home", "a new home", "a copy by hand"])
def test_a_backup_is_restored_and_play_goes_on(north, tmp_path_factory, into):
    north.mail("Ana", "PICK Towers")
    north.mail("Bo", "PICK Umbers", None)
    repairs.back_up(north.home, file := tmp_path_factory.mktemp("backups") / "copy.db")
    with pytest.raises(UserError, match="never overwrites"):
        repairs.back_up(north.home, file)
    club, asked = north if into == "the same home" else Club(tmp_path_factory.mktemp("home")), north.latest("Bo")
    north.mail("Gwen", "RESOLVE")
    club.sent, club.now = north.sent, north.now
    if into == "a copy by hand":
        club.home.database.close()
        shutil.copy(file, club.path / "ravenpost.db")
    else:
        assert repairs.restore(club.home, file) == ["north"]
        club.run()
        club.mail("Gwen", "RESUME")
    club.mail("Bo", "yes", asked)
    club.mail("Bo", "PICK Starks", None)
    club.wait(minutes=10)
    assert (club.phase, club.view.zones["Towers"], club.view.zones["Umbers"]) == (2, "Ana", "Bo")


@pytest.mark.parametrize("status", ["paused", "running"])
def test_mail_that_is_read_again_after_a_restore_resolves_nothing_unasked(north, status):
    repairs.back_up(north.home, file := north.path / "copy.db")
    north.mail("Gwen", "RESOLVE")
    north.now += timedelta(hours=1)
    repairs.restore(north.home, file)
    if status == "running":
        north.look(lambda match: phases.resume(match, "Gwen"))  # By `submit`, before any mail is read.
    for read in (north.path / "mail" / "in" / "cur").iterdir():  # As IMAP offers it, once the cursor has gone back.
        read.rename(read.parent.parent / "new" / "again")
    assert "before the host went back to a backup" in text_of(to("Gwen", north.run())[-1])
    assert (north.phase, north.status) == (1, status)
    north.mail("Gwen", "yes")
    assert north.phase == 2


def test_a_restore_brings_no_dead_key_back(north):
    seen = north.latest("Bo")
    repairs.back_up(north.home, file := north.path / "copy.db")
    north.mail("Bo", "NEWKEY")
    repairs.restore(north.home, file)
    north.mail("Bo", "PICK Towers", seen)
    assert north.orders("Bo") == []


@pytest.mark.parametrize("kept", [0, 8192])
def test_a_backup_is_restored_over_a_damaged_database_and_nothing_else_is(north, kept):
    if not north.home.database.is_sqlite:
        pytest.skip("only a file can be damaged so")
    repairs.back_up(north.home, file := north.path / "copy.db")
    north.home.database.close()
    live = north.path / "ravenpost.db"
    live.write_bytes(damage := live.read_bytes()[:kept].ljust(live.stat().st_size, b"x"))

    def restore(backup):
        return CliRunner().invoke(main, ["--home", str(north.path), "restore", str(backup), "--yes"]).output

    assert "not a database" in restore(north.path / "campaign.toml")
    assert "own database" in restore(live)
    assert not (north.path / "backups").exists()
    assert "Paused until staff send RESUME: north" in restore(file)
    assert [each.read_bytes() for each in (north.path / "backups").glob("*.db")] == [damage]


def test_a_file_that_is_no_backup_changes_nothing(north):
    (north.path / "notes.txt").write_text("Not a database at all. " * 20)
    with pytest.raises(UserError, match="cannot be restored"):
        repairs.restore(north.home, north.path / "notes.txt")
    assert north.status == "running"


def test_a_migration_is_preceded_by_a_backup(north, monkeypatch, tmp_path_factory):
    migrations = shutil.copytree(database.MIGRATIONS, tmp_path_factory.mktemp("next") / "migrations")
    (migrations / "versions" / "next.py").write_text(
        f'from alembic import op\nrevision, down_revision = "9000", "{database.REVISION}"\n'
        'def upgrade(): op.execute("ALTER TABLE campaigns ADD COLUMN motto TEXT")'
    )
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", migrations)
        patch.setattr(database, "REVISION", "9000")
        Home(north.path).database.close()
    (backup,) = (north.path / "backups").iterdir()
    assert repairs.restore(Club(tmp_path_factory.mktemp("home")).home, backup) == ["north"]
