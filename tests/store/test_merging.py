"""Whatever is exported imports, and neither an import nor a join holds other players up."""

import asyncio
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from starlette.requests import ClientDisconnect

from harness.histories import repeated
from kabal.app import export_file, merging, records, vetting
from kabal.app.dealing import shelf_names
from kabal.server.store import tables
from kabal.server.workers import chores
from tests.store.test_belongings import join, link_code
from tests.support.api import Tab


@pytest.fixture
def winner(app):
    tab = Tab.opened(app)
    tab.win(seconds=75)
    return tab


@pytest.fixture
def small_writes(monkeypatch):
    monkeypatch.setattr(merging, "GAMES_PER_WRITE", 3)


def with_wins(app, winner, count, first=0):
    tab = Tab(app)
    tab.import_(repeated(winner.export(), count, first)).raise_for_status()
    return tab


def changed(tab, **change):
    file = json.loads(tab.export())
    file["games"][-1] |= change
    return json.dumps(file)


def test_a_long_history_passes_the_checks_of_size(winner):
    brought = export_file.read(repeated(winner.export(), 25_002))
    assert len(brought.games) == 25_002


@pytest.mark.parametrize(("limit", "value"), [("LARGEST_FILE_MB", 0.003), ("_MOST_VALUES", 100)])
def test_an_export_too_large_for_one_file_comes_in_files_that_import(
    app, winner, monkeypatch, limit, value
):
    player, other = with_wins(app, winner, 9), Tab(app)
    whole = player.export()
    with monkeypatch.context() as patch:
        patch.setattr(export_file, limit, value)
        response = player.http.get("/api/data/export")
        assert response.headers["content-disposition"].endswith('.zip"')
        with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
            added = [other.import_(archive.read(n)).json()["added"] for n in archive.namelist()]
    assert (len(added) > 1, sum(added), other.export()) == (True, 9, whole)
    assert "Unpack it" in other.import_(response.content).json()["error"]


def test_a_fault_that_needs_no_replay_is_named_before_any(winner, monkeypatch):
    file = json.loads(repeated(winner.export(), 5))
    file["games"][4]["steps"] = "draw;" * 10_000 + "draw"
    monkeypatch.setattr(vetting, "with_steps", None)
    assert "Game 5" in winner.import_(json.dumps(file)).json()["error"]


@pytest.mark.parametrize("options", [{}, None], ids=["left out", "as exported"])
def test_an_option_at_its_default_is_imported_too(winner, tab, options):
    file = json.loads(winner.export())
    file["options"] = file["options"] if options is None else options
    tab.set_options(theme="dark")
    tab.import_(json.dumps(file)).raise_for_status()
    assert tab.open()["state"]["options"]["theme"] == "auto"


@pytest.mark.parametrize(
    ("game", "win"),
    [
        ({"steps": "", "cursor": 0}, {}),
        ({}, {"moves": 0}),
        ({}, {"moves": 52}),
        ({}, {"points": 99_999}),
        ({}, {"elapsed_ms": 75_001}),
    ],
)
def test_a_win_that_cannot_have_been_is_refused(app, winner, game, win):
    real = json.loads(winner.export())["games"][-1]["win"]
    response = Tab(app).import_(changed(winner, **game, win=real | win))
    assert "cannot have been won" in response.json()["error"]


def test_a_win_that_was_undone_and_played_over_imports(app, winner):
    winner.play({"action": "jump", "step": 0}, "draw", elapsed_ms=80_000)
    other = Tab(app)
    other.import_(winner.export()).raise_for_status()
    assert other.figures("won time") == "1 1:15"


def test_causes_are_given_in_bokmal(winner):
    winner.http.headers["Accept-Language"] = "nb"
    error = winner.import_(changed(winner, cursor="x")).json()["error"]
    assert error == 'Filen er skadet: games.0.cursor kan ikke være "x".'


def test_the_highest_counts_that_import_can_be_played_on_and_exported(app, tab):
    tab.play("draw")
    file, other = json.loads(changed(tab, revision=2**53 - 1)), Tab(app)
    file["shelves"] = {name: {"seed": 2**53 - 1, "taken": 2**53 - 1} for name in shelf_names()}
    other.import_(json.dumps(file)).raise_for_status()
    other.open()
    other.play("draw")
    other.ask("new", replaces=other.state["id"])
    assert Tab(app).import_(other.export()).json()["added"] == 1


def test_a_shelf_that_was_stored_past_the_highest_count_exports(app):
    tab = Tab.opened(app)
    with app.state.database.begin() as db:
        db.execute(tables.shelves.update().values(taken=2**53))
    assert Tab(app).import_(tab.export()).status_code == 200


@pytest.mark.usefixtures("small_writes")
def test_two_imports_at_once_count_no_game_twice(winner, tab):
    content = repeated(winner.export(), 20)
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda each: each.import_(content).json(), [tab, tab.twin()]))
    assert (sum(each["added"] for each in answers), tab.figures("won")) == (20, "20")


@pytest.mark.usefixtures("small_writes")
def test_a_join_replays_nothing_and_writes_a_few_games_at_a_time(app, winner, monkeypatch):
    owner, phone = with_wins(app, winner, 10), with_wins(app, winner, 10, first=5)
    code, written = link_code(owner), [0]

    def count(_db, cursor, statement, *_):
        if statement.startswith(("UPDATE games SET player_id", "DELETE FROM games")):
            written.append(cursor.rowcount)

    with monkeypatch.context() as patch:
        patch.setattr(records, "with_steps", None)
        event.listen(app.state.database, "after_cursor_execute", count)
        join(phone, code).raise_for_status()
        event.remove(app.state.database, "after_cursor_execute", count)
    assert (max(written), owner.figures("won"), phone.figures("won")) == (3, "15", "15")


@pytest.mark.usefixtures("small_writes")
@pytest.mark.parametrize("how", ["imported", "moved"])
def test_a_merge_that_is_cut_short_says_so_and_can_be_finished(app, winner, tab, monkeypatch, how):
    phone = with_wins(app, winner, 8)
    content, code = phone.export(), link_code(tab)

    def merge():
        return tab.import_(content) if how == "imported" else join(phone, code)

    def fail(*_):
        raise OperationalError("", None, OSError())

    with monkeypatch.context() as patch:
        patch.setattr(merging.Merger, "_advance", fail)
        response = merge()
    assert response.status_code == 503
    assert response.json()["error"] == f"Only some of the games were {how}."
    assert tab.figures("won") == "6"
    merge().raise_for_status()
    assert tab.figures("won") == phone.figures("won") == "8"


def test_a_link_can_be_checked_and_repeated_by_the_device_that_used_it(app, winner):
    code, phone, stranger = link_code(winner), Tab(app), Tab(app)

    def check(tab):
        return tab.http.post("/api/data/link/check", json={"code": code})

    assert check(stranger).json() == check(phone).json() == {"joined": False}
    assert join(phone, code).status_code == join(phone, code).status_code == 200
    assert (check(phone).json(), phone.figures("won")) == ({"joined": True}, "1")
    assert check(stranger).status_code == join(stranger, code).status_code == 410


def test_jobs_take_turns_and_an_abandoned_one_ends(app, monkeypatch):
    monkeypatch.setattr(chores, "QUICK_BYTES", 0)
    monkeypatch.setattr(chores, "TURN_BYTES", 1)
    game, turns = SimpleNamespace(cards="AS", steps=""), []

    def job(name, size):
        async def is_disconnected():
            turns.append(name)
            return turns.count(name) == 20

        request = SimpleNamespace(app=app, client=None, is_disconnected=is_disconnected)
        return chores.replay(request, list, [game] * size)

    async def both():
        return await asyncio.gather(job("large", 500), job("small", 2), return_exceptions=True)

    large, small = asyncio.run(both())
    assert (type(large), small) == (ClientDisconnect, [game] * 2)
    assert (len(turns), turns[-1]) == (22, "large")


def test_a_games_scoring_and_the_moment_it_was_left_travel_with_it(app):
    tab, other = Tab.opened(app, "deal=1&scoring=standard"), Tab(app)
    left = tab.play("draw")["state"]["id"]
    tab.win()
    tab.ask("resume", game_id=left)
    other.import_(tab.export())
    game = json.loads(other.export())["games"][0]
    assert (game["scoring"], game["left_at"] is None) == ("standard", False)
    assert other.figures("played won streak") == tab.figures("played won streak")


def test_a_game_from_when_the_clock_said_1970_is_exported_and_imported(app, winner):
    with app.state.database.begin() as db:
        moments = {"created_at": 5.0, "played_at": 80.0, "won_at": 80.0}
        db.execute(tables.games.update().where(tables.games.c.id == winner.state["id"]), moments)
    other = Tab(app)
    assert other.import_(winner.export()).json()["added"] == 1
    assert other.figures("won") == "1"
