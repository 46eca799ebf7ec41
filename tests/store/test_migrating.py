"""What any migration may count on, tried with made-up ones after the real ones."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.config import Config
from alembic.script import ScriptDirectory

from kabal.server.store import database, migrations

RELEASED = Path(__file__).parents[1] / "released" / "1" / "database.db"
REBUILD = "with op.batch_alter_table('players', recreate='always'): pass"


@pytest.fixture
def file(tmp_path):
    file = shutil.copy(RELEASED, tmp_path / "kabal.sqlite3")
    database.connect(f"sqlite:///{file}").dispose()
    return file


@pytest.fixture
def migrate(file, tmp_path, monkeypatch):
    scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
    head = ScriptDirectory(scripts).get_current_head()
    set_option = Config.set_main_option
    monkeypatch.setattr(
        Config, "set_main_option", lambda self, name, _: set_option(self, name, str(scripts))
    )

    def migrate(statement):
        (scripts / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'next', {head!r}\n"
            f"def upgrade():\n    {statement}\n"
        )
        return database.connect(f"sqlite:///{file}")

    return migrate


def run(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(statement).fetchall()


def test_altering_the_players_keeps_their_games_and_deleting_still_cascades(file, migrate):
    games = run(file, "SELECT * FROM games")
    engine = migrate(REBUILD)
    assert run(file, "SELECT * FROM alembic_version") == [("next",)]
    assert run(file, "SELECT * FROM games") == games != []
    with engine.begin() as db:
        db.exec_driver_sql("DELETE FROM players")
    engine.dispose()
    assert run(file, "SELECT * FROM games") == []


def test_a_migration_that_orphans_games_changes_nothing(file, migrate):
    players = run(file, "SELECT * FROM players")
    with pytest.raises(ValueError, match="nothing was changed"):
        migrate("op.execute('DELETE FROM players')")
    assert run(file, "SELECT * FROM players") == players
    assert run(file, "SELECT * FROM alembic_version") != [("next",)]


def test_a_player_deleted_by_hand_does_not_stop_an_upgrade(file, migrate):
    run(file, "DELETE FROM players")
    migrate(REBUILD).dispose()
    assert run(file, "SELECT * FROM alembic_version") == [("next",)]
