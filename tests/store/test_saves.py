"""Games last, and belong to their player alone."""

import pytest

from kabal.server.store.tables import games, players
from tests.support.api import Tab, running_app


def test_a_restart_resumes_the_game_with_its_history_clock_and_options(tab, shared_database):
    tab.set_options(left_handed=True, theme="dark")
    tab.play("draw", "draw", "draw", "undo", elapsed_ms=12_345)
    with running_app(shared_database) as restarted:
        later = tab.twin(restarted)
        assert later.state == tab.state
        assert (later.state["elapsed_ms"], later.state["options"]["theme"]) == (12_345, "dark")
        assert later.play("redo")["state"]["view"]["move_count"] == 3
        assert later.play("undo", "undo", "undo")["state"]["view"]["move_count"] == 0
    assert tab.twin().state == later.state


def test_opening_other_pages_does_not_end_the_game(tab):
    tab.play("draw")
    for path in ("/", "/klondike?deal=2", "/klondike?deal=oops", "/nowhere"):
        tab.http.get(path)
    assert tab.twin().state == tab.state


def test_the_link_of_the_deal_in_progress_resumes_it(tab):
    playing = tab.play("draw")["state"]
    assert tab.open("deal=1")["state"] == tab.open("draw=1&deal=1")["state"] == playing


@pytest.mark.parametrize("query", ["deal=2", "draw=3"])
def test_a_game_that_a_link_pushes_aside_can_be_taken_back(tab, query):
    playing = tab.play("draw")["state"]
    reply = tab.open(query)
    assert (reply["set_aside"], tab.move_count) == (playing["id"], 0)
    assert tab.ask("resume", game_id=playing["id"])["state"] == playing | {"revision": 2}


def test_replay_gives_the_same_cards_and_a_fresh_clock(tab):
    start = tab.state
    tab.play("draw", elapsed_ms=9000)
    tab.ask("new", replaces=start["id"], replay=True)
    assert (tab.state["view"], tab.state["elapsed_ms"]) == (start["view"], 0)


def test_a_new_game_keeps_the_draw_and_a_retry_deals_only_once(tab):
    old = tab.open("draw=3&deal=9007199254740991")["state"]
    new = tab.ask("new", replaces=old["id"])["state"]
    assert (new["settings"], new["number"] == old["number"]) == ({"draw": 3}, False)
    assert tab.ask("new", replaces=old["id"])["state"] == new


def test_a_repeated_or_late_change_of_game_changes_nothing(tab):
    first = tab.play("draw")["state"]["id"]
    second = tab.ask("new", replaces=first)["state"]["id"]
    assert tab.ask("new", replaces=first)["set_aside"] == first
    going_back = {"game_id": first, "replaces": second}
    assert not any(tab.ask("resume", **going_back)["stale"] for _ in range(2))
    third = tab.ask("new", replaces=first)["state"]
    assert tab.ask("resume", **going_back)["state"] == third


def test_an_address_with_a_nul_is_no_game(tab):
    assert tab.http.get("/klondike/review/a%00b").status_code == 404


def test_a_player_reaches_only_their_own_games(app, tab):
    mine = tab.play("draw")["state"]
    other = Tab(app)
    theirs = other.open("deal=2")["state"]
    assert other.post("resume", game_id=mine["id"]).status_code == 404
    assert other.ask("commands", **tab.batch("draw"))["state"] == theirs
    assert other.ask("new", replaces=mine["id"], replay=True)["state"] == theirs
    other.set_options(theme="dark")
    assert tab.twin().state == mine


@pytest.mark.parametrize("cookies", [None, {"kabal_player": "unknown"}])
def test_without_a_known_cookie_a_command_is_refused(app, tab, cookies):
    response = Tab(app, cookies).post("commands", **tab.batch("draw"))
    assert response.status_code == 401
    assert ("no longer stored" if cookies else "cookie") in response.json()["error"]
    assert tab.twin().move_count == 0


def test_the_cookie_lasts_and_is_out_of_reach_of_scripts_and_other_sites(app):
    cookie = Tab(app).post("open").headers["Set-Cookie"].lower()
    assert all(part in cookie for part in ("httponly", "samesite=lax", "max-age="))


def test_an_option_that_changes_leaves_the_others_and_a_bad_one_changes_none(tab):
    tab.set_options(left_handed=True)
    tab.set_options(show_clock=False)
    assert "theme" in tab.set_options(left_handed=False, theme="pink").json()["error"]
    assert tab.twin().state["options"] == tab.state["options"] | {
        "left_handed": True,
        "show_clock": False,
    }


@pytest.mark.parametrize(
    "damage", [{"steps": "draw;t1-t1"}, {"steps": "?"}, {"cards": "AS"}, {"cursor": 9}]
)
def test_a_damaged_game_harms_only_itself(app, tab, damage):
    earlier = tab.play("draw")["state"]
    tab.open("deal=2")
    with app.state.database.begin() as db:
        db.execute(games.update().where(games.c.id == tab.state["id"]).values(damage))
    assert "damaged" in tab.open()["messages"][0]
    assert tab.ask("resume", game_id=earlier["id"])["state"] == earlier


@pytest.mark.parametrize("options", ["{", '{"option_of_a_later_version": true}'])
def test_damaged_options_do_not_lock_the_player_out(app, tab, options):
    tab.play("draw")
    with app.state.database.begin() as db:
        db.execute(players.update().values(options=options))
    assert tab.twin().state == tab.state


def test_a_visit_to_another_kabal_on_the_same_host_loses_no_game(tab, tmp_path):
    tab.play("draw")
    with running_app(tmp_path / "other") as other:
        visitor = tab.twin(other)
    assert visitor.move_count == 0
    assert dict(visitor.http.cookies) == dict(tab.http.cookies)


def test_an_ordinary_move_needs_no_transaction_and_gets_the_same_answer(app, tab, monkeypatch):
    async def out_of_the_ordinary(*_):
        return None

    other, commands = Tab.opened(app, "deal=1"), ("draw", "t1-t1", "draw")
    with monkeypatch.context() as patch:
        patch.setattr(app.state.moves, "apply", out_of_the_ordinary)
        slow = other.post("commands", **other.batch(*commands))
    monkeypatch.delattr("kabal.app.playing.apply_batch")
    quick = tab.post("commands", **tab.batch(*commands)).raise_for_status()
    assert quick.text == slow.text.replace(other.state["id"], tab.state["id"])
