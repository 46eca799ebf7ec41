"""Whatever is exported imports, and neither an import nor a join holds other players up."""

import asyncio
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from types import SimpleNamespace

import pytest
from sqlalchemy.exc import OperationalError
from starlette.requests import ClientDisconnect

from harness.histories import repeated
from kabal.app import export_file, records
from kabal.app.merging import Merge
from kabal.server import merging
from kabal.server.store.saves import SqlSaves
from kabal.server.workers import turns
from tests.store.test_data_routes import join, link_code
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


def test_causes_are_given_in_bokmal(winner):
    winner.http.headers["Accept-Language"] = "nb"
    error = winner.import_(changed(winner, cursor="x")).json()["error"]
    assert error == 'Filen er skadet: games.0.cursor kan ikke være "x".'


@pytest.mark.usefixtures("small_writes")
def test_two_imports_at_once_count_no_game_twice(winner, tab):
    content = repeated(winner.export(), 20)
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda each: each.import_(content).json(), [tab, tab.twin()]))
    assert (sum(each["added"] for each in answers), tab.figures("won")) == (20, "20")


@pytest.mark.usefixtures("small_writes")
def test_a_join_replays_nothing_and_writes_a_few_games_at_a_time(app, winner, monkeypatch):
    owner, phone = with_wins(app, winner, 10), with_wins(app, winner, 10, first=5)
    code, written, take_out = link_code(owner), [], SqlSaves.take_out

    def counted(*arguments):
        games = take_out(*arguments)
        written.append(len(games))
        return games

    with monkeypatch.context() as patch:
        patch.setattr(records, "with_steps", None)
        patch.setattr(SqlSaves, "take_out", counted)
        join(phone, code).raise_for_status()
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
        patch.setattr(Merge, "add_last", fail)
        response = merge()
    assert response.status_code == 503
    assert response.json()["error"] == f"Only some of the games were {how}."
    assert tab.figures("won") == "5"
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
    monkeypatch.setattr(turns, "QUICK_BYTES", 0)
    monkeypatch.setattr(turns, "TURN_BYTES", 1)
    game, taken = SimpleNamespace(cards="AS", steps=""), []

    def job(name, size):
        async def is_disconnected():
            taken.append(name)
            return taken.count(name) == 20

        request = SimpleNamespace(app=app, client=None, is_disconnected=is_disconnected)
        return turns.replay(request, copy, [game] * size)

    async def both():
        return await asyncio.gather(job("large", 500), job("small", 2), return_exceptions=True)

    large, small = asyncio.run(both())
    assert (type(large), small) == (ClientDisconnect, [game] * 2)
    assert (len(taken), taken[-1]) == (22, "large")
