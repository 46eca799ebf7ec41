"""Progress follows the player: between devices, through a join, and out with Delete."""

import json
import time

import pytest
from sqlalchemy import event

from kabal.app import progress
from kabal.app.clock import Clock
from kabal.app.saves import LONGEST_PROGRESS, Progress
from kabal.server import limits, merging
from kabal.server.routes import sync
from kabal.server.store.sweep import VISIT_SECONDS, sweep
from kabal.server.store.tables import notes, players
from tests.store.test_data_routes import join, link_code, rows
from tests.store.test_sync import Device, settle
from tests.support.api import Tab


def note(host, **texts):
    with host.host.transaction() if isinstance(host, Device) else host.player() as player:
        for key, text in texts.items():
            progress.note_progress(player.saves, Clock(), key, text)


def held(host):
    content = host.player.export_data().content if isinstance(host, Device) else host.export()
    return {key: each["text"] for key, each in json.loads(content)["progress"].items()}


def many(count, text=""):
    return {f"n{number}": Progress(1.0, text) for number in range(count)}


def test_the_later_note_stands_whichever_reaches_the_server_first(tab):
    phone, laptop = Device(tab), Device(tab)
    note(phone, both="first", phone="x")
    note(tab, both="second", server="x")
    note(laptop, both="last")
    settle(laptop, phone)
    expected = {"both": "last", "phone": "x", "server": "x"}
    assert held(tab) == held(phone) == held(laptop) == expected


def test_a_note_that_changes_on_its_way_is_sent_again(tab):
    phone = Device(tab)
    note(phone, a="missed")
    request = phone.host.request()
    note(phone, a="solved")
    phone.host.take_in(request, phone.post(request))
    phone.sync()
    assert held(tab) == held(phone) == {"a": "solved"}


def test_much_progress_goes_in_pages_and_then_costs_nothing(tab):
    phone = Device(tab)
    with phone.host.transaction() as player:
        player.saves.save_all_progress(many(150) | many(30, '"' * LONGEST_PROGRESS))
    with tab.player() as player:
        player.saves.save_all_progress({f"s{key}": each for key, each in many(250).items()})
    phone.sync()
    laptop = Device(tab)
    assert len(held(tab)) == 400
    assert held(tab) == held(phone) == held(laptop)
    note(phone, n40="again")
    phone.sync()
    laptop.sync()
    exchanges = phone.exchanges + laptop.exchanges
    assert [[*request["progress"], *reply["progress"]] for request, reply in exchanges] == [
        ["n40"],
        ["n40"],
    ]


def test_a_move_does_not_look_at_progress(app, tab):
    statements = []

    def record(_db, _cursor, statement, *_):
        statements.append(statement)

    event.listen(type(app.state.database), "before_cursor_execute", record)
    tab.play("draw")
    event.remove(type(app.state.database), "before_cursor_execute", record)
    assert statements
    assert not [each for each in statements if notes.name in each]


@pytest.mark.parametrize("damage", ["[[torn", '[[1,"\\u0000"],true,null]', '[["x",""],true,null]'])
def test_a_damaged_row_gets_the_servers_note_or_is_dropped(tab, damage):
    phone = Device(tab)
    note(phone, a="sound", b="sound")
    phone.sync()
    phone.host.rows |= {"progress/a": damage, "progress/unknown": damage}
    with phone.host.transaction():
        assert held(phone) == {"b": "sound"}
    phone.sync()
    assert held(phone) == held(tab) == {"a": "sound", "b": "sound"}
    assert "progress/unknown" not in phone.host.rows


def test_a_damaged_note_on_the_server_or_in_an_offer_stops_no_other(tab):
    with tab.player() as player:
        player.saves.save_all_progress({"a": Progress(1, "\n"), "b": Progress(1, "sound")})
    phone = Device(tab)
    assert held(phone) == held(tab) == {"b": "sound"}
    bad = {"\0": {"at": 1, "text": ""}, "c": {"at": 1, "text": "\0"}, "d": {"at": [], "text": 1}}
    phone.post(phone.host.request() | {"progress": bad | {"a": {"at": 0, "text": "mended"}}})
    assert held(tab) == {"a": "mended", "b": "sound"}


def test_a_server_restored_from_a_backup_gets_its_progress_back(tab):
    phone = Device(tab)
    note(phone, a="solved")
    phone.sync()
    with tab.player() as player:
        db, player_id = player.saves.db, player.saves.player_id
        db.execute(notes.delete().where(notes.c.player_id == player_id))
        db.execute(players.update().where(players.c.id == player_id), {"stamp": 1})
    phone.sync()
    assert held(tab) == {"a": "solved"}


@pytest.mark.parametrize("how", ["import", "join"])
def test_a_merge_takes_all_notes_or_refuses_before_it_writes(app, tab, monkeypatch, how):
    monkeypatch.setattr(merging, "NOTES_PER_WRITE", 2)
    other = Tab.opened(app)
    other.win()
    note(other, both="first", **dict.fromkeys("abcde", "theirs"))
    note(tab, both="last", own="x")
    content, code, before = other.export(), link_code(tab), tab.export()

    def merge():
        return tab.import_(content) if how == "import" else join(other, code)

    monkeypatch.setattr(progress, "MOST_PROGRESS", 6)
    assert "at most 6 notes" in merge().json()["error"]
    assert (tab.export(), other.export()) == (before, content)
    monkeypatch.setattr(progress, "MOST_PROGRESS", 7)
    merge().raise_for_status()
    assert held(tab) == {"both": "last", "own": "x", **dict.fromkeys("abcde", "theirs")}


def test_what_the_server_has_no_room_for_stays_on_the_device(tab, monkeypatch):
    phone = Device(tab)
    note(phone, a="x", b="x")
    note(tab, c="x")
    monkeypatch.setattr(progress, "MOST_PROGRESS", 2)
    phone.sync()
    assert (list(held(tab)), list(held(phone))) == (["a", "c"], ["a", "b", "c"])


def test_notes_count_towards_the_hourly_limit(tab, monkeypatch):
    phone = Device(tab)
    note(phone, a="x" * LONGEST_PROGRESS)
    monkeypatch.setattr(sync, "IMPORTED_MB", limits.IMPORTED_MB._replace(most=0))
    assert phone.http.post("/api/sync", json=phone.host.request()).status_code == 429
    assert held(tab) == {}


def test_one_who_only_solves_puzzles_is_kept_until_they_delete(app):
    before, tab = rows(app)["progress"], Tab.opened(app)
    phone = Device(tab)
    note(tab, a="solved")
    with app.state.database.begin() as db:
        sweep(db, time.time() + 2 * VISIT_SECONDS)
    phone.sync()
    assert held(tab) == held(phone) == {"a": "solved"}
    tab.http.post("/api/data/delete").raise_for_status()
    phone.sync()
    assert (rows(app)["progress"], held(phone)) == (before, {})
