"""What players stored with an earlier version opens whole. The fixtures are never changed."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import make_url

from harness.devices import DeviceTab
from kabal.server.http.visitor import COOKIE
from tests.support.api import Tab, running_app
from tests.support.sample_player import RELEASED, seen_by
from tests.support.schemas import at_schema

each_release = pytest.mark.parametrize(
    "release",
    [path.parent for path in sorted(RELEASED.glob("*/expected.json"))],
    ids=lambda p: p.name,
)


def expected_of(release):
    return json.loads((release / "expected.json").read_bytes())


def assert_whole(tab, expected):
    seen = seen_by(tab)
    assert {name: seen[name] for name in expected["seen"]} == expected["seen"]
    tab.open()
    assert tab.play("redo", "redo")["messages"] == []


def restore(release, address, folder):
    """Put a release's file in place or, for PostgreSQL, its rows in the schema of its day."""
    is_sqlite = address.startswith("sqlite")
    file = shutil.copy(release / "database.db", make_url(address).database if is_sqlite else folder)
    if is_sqlite:
        return
    with closing(sqlite3.connect(file)) as source:
        source.row_factory = sqlite3.Row
        (revision,) = source.execute("SELECT * FROM alembic_version").fetchone()
        with at_schema(address, revision) as (db, schema):
            for table in schema.sorted_tables:
                rows = source.execute(str(table.select())).fetchall()
                if rows and table.name != "alembic_version":
                    db.execute(table.insert(), list(map(dict, rows)))


@each_release
def test_the_database_opens_and_knows_the_games_of_its_export(release, empty_database, tmp_path):
    restore(release, empty_database, tmp_path)
    expected, content = expected_of(release), (release / "export.json").read_bytes()
    with running_app(empty_database) as app:
        tab, stranger = Tab(app, {COOKIE: expected["cookie"]}), Tab(app)
        added = stranger.import_(content).json()["added"]
        stored, imported = (json.loads(each.export()) for each in (tab, stranger))
        assert (stored["damaged"], stored["shelves"]) == ([], imported["shelves"])
        assert stored["progress"] == imported["progress"] == json.loads(content).get("progress", {})
        assert len(stored["shelves"]) == len(json.loads(content)["shelves"]) > 0
        for game, copy in zip(stored["games"], imported["games"], strict=True):
            assert game | {"id": "", "played_at": 0} == copy | {"id": "", "played_at": 0}
        assert tab.import_(content).json() == {"added": 0, "updated": 0, "known": added}
        assert_whole(tab, expected)


@each_release
def test_the_export_imports(release, app):
    tab = Tab(app)
    tab.import_((release / "export.json").read_bytes()).raise_for_status()
    assert_whole(tab, expected_of(release))


def test_large_faces_in_an_export_are_large_indices_and_four_colours(app):
    tab, other = Tab(app), Tab(app)
    file = json.loads((RELEASED / "1" / "export.json").read_bytes())
    file["options"]["large_faces"] = True
    tab.import_(json.dumps(file).encode()).raise_for_status()
    options = tab.open()["state"]["options"]
    assert options["large_indices"] is options["four_colours"] is True
    chosen = tab.set_options(four_colours=False, back="dragons", surface="slate").json()
    other.import_(tab.export()).raise_for_status()
    assert other.open()["state"]["options"] == chosen
    assert (chosen["large_indices"], chosen["four_colours"]) == (True, False)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/rows.json")), ids=lambda p: p.parent.name)
def test_the_rows_of_a_device_open_and_reach_a_server(path, app):
    tab, importer = Tab(app), Tab(app)
    device = DeviceTab(
        json.loads(path.read_bytes()), lambda offer: tab.http.post("/api/sync", json=offer).json()
    )
    with device.transaction() as player:
        assert not device.replica.has_news
        importer.import_(player.export_data().content).raise_for_status()
    device.sync()
    for each in (importer, tab):
        assert_whole(each, expected_of(path.parent))
