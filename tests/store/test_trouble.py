"""A database that is locked, full, away or damaged."""

from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, create_engine, event

from harness.devices import DeviceTab
from kabal.app.saves import GameRecord
from kabal.server.store import database
from kabal.server.store.database import sqlite_url
from kabal.server.workers import syncs
from tests.support.api import Tab, running_app

pytestmark = pytest.mark.slow


@contextmanager
def outside(address):
    """Connect as another program would."""
    with create_engine(address, poolclass=NullPool).connect() as db:
        yield db


def test_a_locked_database_is_named_and_the_move_counts_once_it_is_free(
    empty_database, monkeypatch
):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.2)
    with running_app(empty_database) as app:
        tab = Tab.opened(app)
        batch = tab.batch("draw")
        with outside(empty_database) as db:
            db.exec_driver_sql("UPDATE games SET cursor = cursor")
            response = tab.post("commands", **batch)
        assert response.status_code == 503
        assert "locked" in response.json()["error"]
        assert tab.ask("commands", **batch)["state"]["view"]["move_count"] == 1


def test_an_exchange_gives_up_on_a_locked_database_and_goes_through_later(
    empty_database, monkeypatch
):
    for module in (database, syncs):
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 0.2)
    with running_app(empty_database) as app:
        tab, request = Tab.opened(app), DeviceTab({}, None).request()
        with outside(empty_database) as db:
            db.exec_driver_sql("UPDATE players SET options = options")
            response = tab.http.post("/api/sync", json=request)
        assert response.status_code == 503
        assert "locked" in response.json()["error"]
        assert list(tab.http.post("/api/sync", json=request).json()["games"]) == [tab.state["id"]]


def test_a_full_disk_is_named_and_loses_no_confirmed_move(tmp_path):
    def allow_no_growth(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    with running_app(tmp_path) as app:
        tab = Tab.opened(app)
        event.listen(app.state.database, "checkout", allow_no_growth)
        for _ in range(50):
            response = tab.post("commands", **(batch := tab.batch(*["draw"] * 100)))
            if response.status_code != 200:
                break
            tab.state = response.json()["state"]
        assert response.status_code == 503
        assert "disk is full" in response.json()["error"]
    with running_app(tmp_path) as app:
        later = tab.twin(app)
        assert later.state == tab.state
        later.ask("commands", **batch)
        assert later.move_count == tab.move_count + 100


def test_health_and_pages_say_when_the_database_cannot_be_used(empty_database):
    with running_app(empty_database) as app:
        tab = Tab.opened(app)
        assert tab.http.get("/health").json() == {"status": "ok"}
        with outside(empty_database) as db:
            db.exec_driver_sql("ALTER TABLE devices RENAME TO elsewhere")
            db.commit()
        for path in ("/health", "/klondike"):
            response = tab.http.get(path)
            assert response.status_code == 503
            assert "cannot use its database" in response.text


@pytest.mark.parametrize(
    "damage",
    [
        *(f"games SET {name} = 'junk'" for name in GameRecord._fields if "id" not in name),
        "games SET steps = x'ff00'",
        "games SET cards = CAST(x'ff' AS TEXT)",
        "shelves SET shelf = '?'",
        "shelves SET taken = 'junk', seed = x'ff'",
    ],
)
def test_junk_in_any_column_harms_only_its_row(tmp_path, damage):
    with running_app(tmp_path) as app:
        tab = Tab.opened(app)
        tab.play("draw")
        with outside(sqlite_url(tmp_path)) as db:
            db.exec_driver_sql(f"UPDATE {damage}")
            db.commit()
        assert tab.http.get("/").status_code == 200
        tab.ask("new", replaces=tab.open()["state"]["id"])
        tab.win()
        assert tab.figures("won") == "1"
        assert Tab(app).import_(tab.export()).json()["added"] >= 1
        owner = Tab.opened(app)
        code = owner.http.post("/api/data/link").json()["address"].partition("#")[2]
        tab.http.post("/api/data/join", json={"code": code}).raise_for_status()
        assert owner.figures("won") == "1"
