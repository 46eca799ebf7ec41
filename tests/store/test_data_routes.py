"""Export and import over HTTP, deletion, the one-time link, and the sweep."""

import json
import time

import pytest
from sqlalchemy import func, select

from kabal.server.invitations import LINK_MINUTES
from kabal.server.store import tables
from kabal.server.store.sweep import VISIT_SECONDS, sweep
from kabal.server.workers import turns
from tests.support.api import Tab, running_app


@pytest.fixture
def veteran(app):
    """A player with a win, options, a place on a shelf and a game under way."""
    tab = Tab.opened(app)
    tab.set_options(theme="dark", deals="hard")
    tab.win(seconds=75)
    tab.open("deal=1&draw=3")
    tab.play("draw", "draw", "undo", elapsed_ms=4000)
    return tab


def rows(app):
    with app.state.database.connect() as db:
        counted = select(func.count()).select_from
        return {
            name: db.scalar(counted(table))
            for name, table in tables.metadata.tables.items()
            if name != "allowances"
        }


def link_code(tab):
    return tab.http.post("/api/data/link").json()["address"].partition("#")[2]


def join(tab, code):
    return tab.http.post("/api/data/join", json={"code": code})


@pytest.mark.parametrize("in_a_worker", [False, True])
def test_an_export_brings_everything_to_a_stranger(app, veteran, monkeypatch, in_a_worker):
    if in_a_worker:
        monkeypatch.setattr(turns, "QUICK_BYTES", 0)
        monkeypatch.setattr(turns, "TURN_BYTES", 1)
    content, other = veteran.export(), Tab(app)
    assert "not from Kabal" in other.import_(content[:-9]).json()["error"]
    assert other.import_(content).json() == {"added": 2, "updated": 0, "known": 0}
    assert other.export() == content
    assert other.open()["state"] == veteran.state
    assert other.figures("played won time", "draw=1") == "1 1 1:15"
    other.play("redo")
    assert (other.move_count, veteran.twin().move_count) == (2, 1)


def test_importing_again_counts_nothing_twice_and_keeps_the_copy_played_most(app, veteran):
    older, other = veteran.export(), Tab(app)
    other.import_(older)
    other.open()
    other.play("draw", "draw", elapsed_ms=5000)
    assert veteran.import_(other.export()).json() == {"added": 0, "updated": 1, "known": 1}
    assert veteran.import_(older).json() == {"added": 0, "updated": 0, "known": 2}
    assert veteran.play("draw")["stale"]
    assert veteran.move_count == 3
    assert veteran.figures("played won", "draw=1") == "1 1"


def test_an_export_mends_a_game_that_was_damaged_later(app, veteran):
    content, before = veteran.export(), veteran.state
    with app.state.database.begin() as db:
        db.execute(tables.games.update().where(tables.games.c.id == before["id"]), {"steps": "?"})
    assert veteran.import_(content).json()["updated"] == 1
    assert veteran.twin().state == before


def test_joining_counts_a_game_that_both_devices_have_once(app, veteran):
    phone = Tab(app)
    phone.import_(veteran.export())
    phone.open()
    phone.play("draw", "draw", elapsed_ms=5000)
    join(phone, link_code(veteran)).raise_for_status()
    assert (veteran.twin().move_count, veteran.figures("played won", "draw=1")) == (3, "1 1")


@pytest.mark.parametrize(
    "change", [{"steps": "draw;t1-t1"}, {"cursor": "x"}, {"variant": "poker\0"}]
)
def test_a_refused_file_writes_nothing_and_makes_no_player(app, veteran, change):
    file, before = json.loads(veteran.export()), rows(app)
    file["games"][1] |= change
    response = Tab(app).import_(json.dumps(file))
    assert (response.status_code, rows(app)) == (400, before)
    assert "is damaged" in response.json()["error"]


def test_joining_gives_a_way_back_to_a_game_that_both_devices_have(app, veteran):
    phone = Tab(app)
    phone.import_(veteran.export())
    on_the_phone = phone.open()["state"]["id"]
    veteran.open("deal=2")
    veteran.play("draw")
    join(phone, link_code(veteran)).raise_for_status()
    assert (phone.open()["set_aside"], phone.state) == (on_the_phone, veteran.state)


def test_a_link_works_once_and_both_devices_keep_their_games(app, veteran, tab):
    tab.play("draw")
    code = link_code(veteran)
    assert tab.http.get("/join").status_code == join(tab, code).status_code == 200
    assert tab.open()["state"] == veteran.state
    assert tab.play("draw")["state"] == veteran.twin().state
    assert veteran.figures("played won", "draw=1") == "2 1"
    assert "used" in join(Tab(app), code).json()["error"]


def test_a_link_ends_with_time_or_with_the_next_one(app, veteran, monkeypatch):
    first, second = link_code(veteran), link_code(veteran)
    assert join(Tab(app), first).status_code == 410
    later = time.time() + 60 * LINK_MINUTES + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert join(Tab(app), second).status_code == 410


def test_following_ones_own_link_loses_nothing(veteran):
    content = veteran.export()
    assert join(veteran, link_code(veteran)).status_code == 200
    assert veteran.export() == content


def test_deleting_leaves_only_an_id_and_harms_no_other_player(app, tab):
    before, mine, phone = rows(app), Tab.opened(app), Tab(app)
    mine.win()
    join(phone, link_code(mine))
    link_code(mine)
    mine.http.post("/api/data/delete").raise_for_status()
    assert rows(app) == before | {"former_players": before["former_players"] + 1}
    assert phone.http.get("/api/data/export").status_code == 401
    assert tab.twin().state == tab.state


def test_a_visit_without_a_move_is_gone_in_a_day(empty_database):
    with running_app(empty_database) as app:
        visitor = Tab.opened(app)
        visitor.set_options(theme="dark")
        link_code(visitor)
        with app.state.database.begin() as db:
            assert sweep(db, time.time() + VISIT_SECONDS - 60) == 0
            assert sweep(db, time.time() + VISIT_SECONDS + 60) == 1
            assert db.execute(tables.allowances.select()).all() == []
        assert set(rows(app).values()) == {0}

        player = Tab.opened(app)
        player.play("draw")
        player.ask("new", replaces=player.state["id"])
        content = player.export()
        with app.state.database.begin() as db:
            assert sweep(db, time.time() + 1000 * VISIT_SECONDS) == 0
        assert player.export() == content
