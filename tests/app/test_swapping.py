"""What a link gives its game, and what the page is told of a game that had to make way."""

import pytest
from fastapi.testclient import TestClient

from kabal.server.store.tables import games
from tests.support.api import Tab, running_app


def share(tab):
    return tab.http.get("/api/klondike/share").json()


def test_a_links_scoring_holds_for_its_game_and_its_replay_only(tab):
    state = tab.open("deal=2&scoring=standard")["state"]
    assert (state["scoring"], state["options"]["scoring"]) == ("standard", "timed")
    assert tab.play("draw", elapsed_ms=60_000)["state"]["score"]["time_penalty"] == 0
    assert tab.ask("new", replaces=state["id"], replay=True)["state"]["scoring"] == "standard"
    assert tab.ask("new", replaces=tab.state["id"])["state"]["scoring"] == "timed"


def test_choosing_a_scoring_applies_to_the_game_on_the_table(tab):
    tab.open("scoring=standard")
    tab.set_options(sounds=True)
    assert tab.open()["state"]["scoring"] == "standard"
    tab.set_options(scoring="timed")
    assert tab.open()["state"]["scoring"] == "timed"


def test_a_shared_link_keeps_the_day_and_the_scoring(app, tab):
    tab.set_options(scoring="standard")
    sent = tab.open("day=2026-05-17&draw=3")["state"]
    got = Tab.opened(app, share(tab)["path"].partition("?")[2]).state
    assert all(got[key] == sent[key] for key in ("day", "number", "settings", "scoring"))


@pytest.mark.parametrize(
    ("asked_at", "lan", "host", "only_here"),
    [
        ("127.0.0.1", None, "127.0.0.1", True),
        ("localhost", "192.0.2.7", "192.0.2.7", False),
        ("kabal.local", "192.0.2.7", "kabal.local", False),
    ],
)
def test_a_shared_link_says_who_can_open_it(tmp_path, asked_at, lan, host, only_here):
    with running_app(tmp_path, lan_address=lan) as app:
        tab = Tab(app)
        tab.http = TestClient(app, base_url=f"http://{asked_at}:8752")
        tab.open("deal=7")
        link = share(tab)
    assert link["address"] == f"http://{host}:8752/klondike?draw=1&deal=7&scoring=timed"
    assert link["only_here"] == only_here


@pytest.mark.parametrize("way", ["replay", "resume", "play-on", "link"])
def test_the_next_opening_offers_the_way_back_once(tab, way):
    earlier = tab.play("draw")["state"]["id"]
    tab.open("deal=2")
    left = tab.play("draw")["state"]["id"]
    if way == "play-on":
        tab.ask("play-on", game_id=earlier, step=0)
    elif way != "link":
        tab.http.post(f"/klondike/statistics/{earlier}/{way}")
    assert tab.open("draw=3" if way == "link" else "")["set_aside"] == left
    assert tab.open()["set_aside"] is None


@pytest.mark.parametrize("finder", ["open", "share", "clock", "history"])
@pytest.mark.parametrize("query", ["", "deal=9"])
def test_damage_is_told_once_whichever_request_found_it(app, tab, finder, query):
    earlier = tab.play("draw")["state"]["id"]
    tab.open("deal=2")
    damaged = tab.play("draw")["state"]["id"]
    with app.state.database.begin() as db:
        db.execute(games.update().where(games.c.id == damaged), {"steps": "oops"})
    if finder == "share":
        share(tab)
    elif finder == "clock":
        assert "damaged" in tab.play(elapsed_ms=5000)["messages"][0]
    elif finder == "history":
        tab.http.post(f"/klondike/statistics/{earlier}/resume")
    assert "damaged" in tab.open(query)["messages"][0]
    assert tab.open()["messages"] == []
