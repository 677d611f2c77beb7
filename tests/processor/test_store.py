import stat
import threading
from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select, text
from sqlalchemy.exc import IntegrityError

from engine.game import Game
from engine.protocol import Act, Close
from processor.errors import UserError
from processor.home import Home
from processor.store import database
from processor.store.tables import Checkpoint, LoggedStep, Row
from processor.turns import phases


def test_the_migrations_give_the_tables_that_the_code_declares(club):
    assert ScriptDirectory(str(database.MIGRATIONS)).get_current_head() == database.REVISION
    with club.home.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_database_from_a_newer_release_is_refused(club):
    with club.home.sitting() as sitting:
        sitting.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="newer"):
        Home(club.path)


def test_only_the_owner_can_read_the_homes_secrets(north):
    for name in ("ravenpost.db", "ravenpost.db-wal", "ravenpost.toml", "password", "mail"):
        assert stat.S_IMODE((north.path / name).stat().st_mode) & 0o077 == 0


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


def test_the_log_replays_from_the_first_checkpoint_to_the_stored_state(north):
    _, defender = north.to_battle()
    north.mail(defender, "FACTION Lannister\nRESULT B1 lost\nRECRUIT ncu")
    with north.home.match("north") as match:
        game = Game.restore(
            match.rules, match.book, "tests", match.session.get(Checkpoint, (match.campaign.id, 1)).state
        )

        def restore(sheets):
            return {seat: [match.language.restore(order) for order in orders] for seat, orders in sheets.items()}

        for step in match.session.scalars(select(LoggedStep).where(LoggedStep.input.is_not(None))):
            if step.input["type"] == "Close":
                input = Close(restore(step.input["orders"]))
            else:
                input = Act(match.viewer(match.person_named(step.person)), match.language.restore(step.input["order"]))
                assert step.message.endswith("@players.example>")
            told = game.step(input, step.at, restore(step.on_file)).told
            assert msgspec.json.encode(told) == msgspec.json.encode(step.told)
        assert game.stored() == match.campaign.state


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
