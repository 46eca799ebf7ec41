"""Databases as hosts really have them: old, oddly made, restarted, or badly restored."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import NullPool, create_engine, make_url

from kabal.server.routes import upkeep
from kabal.server.store.database import connect, sqlite_url
from tests.support.api import Tab, running_app

on_postgresql = pytest.mark.parametrize("empty_database", ["postgresql"], indirect=True)


def administer(address, *statements):
    url = make_url(address).set(database="postgres")
    with create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as db:
        for statement in statements:
            db.exec_driver_sql(statement.format(make_url(address).database))


def test_an_old_sqlite_is_named_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ValueError, match=r"needs SQLite 3\.35"):
        connect(sqlite_url(tmp_path))


@on_postgresql
def test_a_database_without_an_encoding_works(empty_database):
    create = "CREATE DATABASE {} ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0"
    administer(empty_database, "DROP DATABASE {}", create)
    with running_app(empty_database) as app:
        tab = Tab.opened(app)
        tab.play("draw")
        assert tab.twin(app).move_count == 1


@on_postgresql
def test_the_first_page_and_move_after_a_restart_are_served(empty_database):
    hang_up = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{}'"
    with running_app(empty_database) as app:
        tab = Tab.opened(app)
        tab.play("draw")
        administer(empty_database, hang_up)
        assert tab.http.get("/klondike").status_code == 200
        administer(empty_database, hang_up)
        tab.play("draw")
        assert tab.move_count == 2


def test_a_backup_copied_in_beside_an_old_log_is_found_at_the_start(tmp_path):
    file, restored = tmp_path / "kabal.sqlite3", sqlite_url(tmp_path / "restored")
    connect(sqlite_url(tmp_path)).dispose()
    shutil.copy(file, restored.database)
    add = "INSERT INTO allowances VALUES (?, 0, 0)"
    with closing(sqlite3.connect(file)) as db:
        with db:
            db.executemany(add, [(f"{number:064}",) for number in range(500)])
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with db:
            db.executemany(add, [(f"later {number:058}",) for number in range(100)])
        shutil.copy(f"{file}-wal", f"{restored.database}-wal")
    with pytest.raises(ValueError, match=r"is damaged .* Restore a backup"):
        connect(restored)


def test_health_tells_of_damage_in_a_table_that_it_does_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep, "_WATCH_SECONDS", 0.01)
    monkeypatch.setattr(upkeep, "_REST_PER_CHECK", 1)
    with running_app(tmp_path) as app:
        monkeypatch.setattr(app.state.pool, "start", lambda: None)
        with app.state.database.connect() as db:
            db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
            size = db.exec_driver_sql("PRAGMA page_size").scalar()
            root = "SELECT rootpage FROM sqlite_master WHERE name = 'shelves'"
            page = db.exec_driver_sql(root).scalar()
        with TestClient(app) as http:
            assert http.get("/health").status_code == 200
            with (tmp_path / "kabal.sqlite3").open("r+b") as file:
                file.seek((page - 1) * size)
                file.write(bytes(size))
            deadline = time.monotonic() + 30
            while (answer := http.get("/health")).is_success and time.monotonic() < deadline:
                time.sleep(0.01)
    assert (answer.status_code, "damaged" in answer.text) == (503, True)
