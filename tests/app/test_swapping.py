"""What a link gives its game, and what the page is told of a game that had to make way."""

import pytest

from kabal.app import coaching
from kabal.app.requests import OpenGame
from kabal.app.table import NoSuchGameError
from kabal.engine.errors import KabalError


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


def test_a_shared_link_keeps_the_day_and_the_scoring(new_tab, tab):
    tab.set_options(scoring="standard")
    sent = tab.open("day=2026-05-17&draw=3")["state"]
    got = new_tab().open(tab.player.share("klondike").partition("?")[2])["state"]
    assert all(got[key] == sent[key] for key in ("day", "number", "settings", "scoring"))


@pytest.mark.parametrize("way", ["replay", "resume", "play-on", "link"])
def test_the_next_opening_offers_the_way_back_once(tab, way):
    earlier = tab.play("draw")["state"]["id"]
    tab.open("deal=2")
    left = tab.play("draw")["state"]["id"]
    if way == "play-on":
        coaching.play_on(tab.player.table("klondike"), earlier, 0)
    elif way != "link":
        tab.player.take_up("klondike", earlier, replay=way == "replay")
    assert tab.open("draw=3" if way == "link" else "")["set_aside"] == left
    assert tab.open()["set_aside"] is None


@pytest.mark.parametrize("finder", ["open", "share", "clock", "history"])
@pytest.mark.parametrize("query", ["", "deal=9"])
def test_damage_is_told_once_whichever_request_found_it(tab, finder, query):
    earlier = tab.play("draw")["state"]["id"]
    tab.open("deal=2")
    tab.play("draw")
    tab.change(steps="oops")
    if finder == "share":
        tab.player.share("klondike")
    elif finder == "clock":
        assert "damaged" in tab.play(elapsed_ms=5000)["messages"][0]
    elif finder == "history":
        tab.player.take_up("klondike", earlier, replay=False)
    assert "damaged" in tab.open(query)["messages"][0]
    assert tab.open()["messages"] == []


def test_a_game_is_resumed_only_by_its_player_and_at_its_table(new_tab, tab):
    playing = tab.play("draw")["state"]
    for player, game in ((new_tab().player, "klondike"), (tab.player, "spider")):
        with pytest.raises(NoSuchGameError):
            player.take_up(game, playing["id"], replay=False)
    assert tab.twin().state == playing


def test_a_repeated_new_game_deals_once_and_still_offers_the_way_back(tab):
    left = tab.play("draw")["state"]["id"]
    first, again = tab.ask("new", replaces=left), tab.ask("new", replaces=left)
    assert (again["state"], again["stale"]) == (first["state"], True)
    assert first["set_aside"] == again["set_aside"] == left


def test_a_stale_tab_cannot_put_a_game_back(tab):
    left = tab.play("draw")["state"]["id"]
    seen, now = (tab.open(f"deal={number}")["state"] for number in (2, 3))
    reply = tab.ask("resume", game_id=left, replaces=seen["id"])
    assert (reply["state"], reply["stale"]) == (now, True)


def test_a_game_without_a_move_is_not_kept(tab):
    left = tab.play("draw")["state"]["id"]
    tab.open("deal=2")
    tab.open("deal=3")
    assert {game.id for game in tab.player.saves.games()} == {left, tab.state["id"]}


def test_each_game_has_its_table_and_the_last_one_played_is_known(player):
    assert player.last_game() == "klondike"
    ids = {}
    for game in ("klondike", "spider", "klondike", "spider"):
        state = player.open(game, OpenGame()).state
        assert (player.last_game(), state.id) == (game, ids.setdefault(game, state.id))


def test_a_link_sets_the_language_unless_it_is_refused(tab):
    with pytest.raises(KabalError):
        tab.open("lang=nb&draw=2")
    assert tab.player.options.language == "auto"
    assert tab.open("lang=nb")["state"]["options"]["language"] == "nb"
