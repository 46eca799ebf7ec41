"""What players stored with an earlier version opens whole. The fixtures are never changed."""

import json
import shutil

import pytest

from kabal.server.http.visitor import COOKIE
from tests.support.api import Tab, running_app
from tests.support.sample_player import RELEASED, seen_by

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


@each_release
def test_the_database_opens(release, tmp_path):
    shutil.copy(release / "database.db", tmp_path / "kabal.sqlite3")
    expected = expected_of(release)
    with running_app(tmp_path) as app:
        assert_whole(Tab(app, {COOKIE: expected["cookie"]}), expected)


@each_release
def test_the_export_imports(release, app):
    tab = Tab(app)
    tab.import_((release / "export.json").read_bytes()).raise_for_status()
    assert_whole(tab, expected_of(release))
