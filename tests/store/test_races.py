"""Several servers on one database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from sqlalchemy import func, select

from harness.tables import easy_deal
from kabal.server.http.visitor import COOKIE
from kabal.server.store.database import connect
from kabal.server.store.players import find_player
from kabal.server.store.tables import games
from tests.support.api import Tab, running_app
from tests.support.processes import at_once_in_processes

pytestmark = pytest.mark.slow


def at_once(*calls):
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


@pytest.fixture(scope="module")
def other_app(shared_database):
    with running_app(shared_database) as app:
        yield app


@pytest.fixture
def tabs(tab, other_app):
    return tab, tab.twin(other_app)


def test_servers_that_start_at_the_same_moment_all_come_up(empty_database):
    assert at_once_in_processes(3, empty_database) == [0, 0, 0]
    engine = connect(empty_database)
    with engine.connect() as db:
        assert db.exec_driver_sql("SELECT count(*) FROM alembic_version").scalar() == 1
    engine.dispose()


def test_of_two_moves_on_one_position_exactly_one_counts(tabs):
    for count in range(1, 16):
        replies = at_once(*(partial(tab.play, "draw") for tab in tabs))
        assert sorted(reply["stale"] for reply in replies) == [False, True]
        assert tabs[0].state == tabs[1].state
        assert tabs[0].move_count == count


def test_a_win_sent_to_both_servers_counts_once(tabs):
    cards, moves = easy_deal()
    tabs[0].open(f"cards={cards}")
    batch = tabs[0].batch(*moves)
    replies = at_once(*(partial(tab.ask, "commands", **batch) for tab in tabs))
    assert [(r["stale"], r["state"]["view"]["status"]) for r in replies] == [(False, "won")] * 2
    assert tabs[1].figures("played won") == "1 1"


def test_new_game_on_both_servers_deals_once(app, tabs):
    for _ in range(8):
        at_once(*(partial(tab.ask, "new", replaces=tab.state["id"]) for tab in tabs))
        assert tabs[0].state == tabs[1].state
    with app.state.database.connect() as db:
        player = find_player(db, tabs[0].http.cookies[COOKIE])
        assert db.scalar(select(func.count()).where(games.c.player_id == player.id)) == 1


def test_moves_on_a_damaged_game_on_both_servers_deal_once(app, tabs):
    for _ in range(8):
        with app.state.database.begin() as db:
            db.execute(games.update().where(games.c.id == tabs[0].state["id"]), {"steps": "?"})
        at_once(*(partial(tab.play, "draw") for tab in tabs))
        assert tabs[0].state["id"] == tabs[1].state["id"]


def test_options_changed_on_both_servers_both_hold(tabs):
    for wanted in (True, False) * 3:
        at_once(
            partial(tabs[0].set_options, left_handed=wanted),
            partial(tabs[1].set_options, large_faces=wanted),
        )
        options = tabs[0].open()["state"]["options"]
        assert options["left_handed"] == options["large_faces"] == wanted


def test_a_link_admits_only_one_of_two_devices(app, other_app, tab):
    code = tab.http.post("/api/data/link").json()["address"].partition("#")[2]
    joins = [
        partial(Tab(each).http.post, "/api/data/join", json={"code": code})
        for each in (app, other_app)
    ]
    assert sorted(response.status_code for response in at_once(*joins)) == [200, 410]
