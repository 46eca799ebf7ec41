"""Two copies of a game become one, the one played furthest, and no other game is lost."""

import json

import pytest

from kabal.app.saves import Place

SHELF = "klondike/draw1 easy"


def bring(source, target):
    return target.player.import_data(source.player.export_data().content)


def stored(tab):
    return tab.player.data().games


@pytest.fixture
def phone(tab, new_tab):
    """Another player, with a copy of the tab's game after one move."""
    tab.play("draw", elapsed_ms=1000)
    phone = new_tab()
    bring(tab, phone)
    phone.open()
    return phone


def test_the_copy_played_further_wins_and_an_open_tab_catches_up(tab, phone):
    older = tab.player.export_data().content
    phone.play("draw", "draw", elapsed_ms=5000)
    assert (bring(phone, tab), tab.player.import_data(older)) == ((0, 1, 0), (0, 0, 1))
    assert tab.play("draw")["stale"]
    assert (tab.move_count, len(stored(tab))) == (3, 1)


def test_a_shorter_copy_never_replaces_a_longer_one(tab, phone):
    for command in ("draw", "undo", "redo"):
        phone.play(command, elapsed_ms=9000)
    longer = tab.play(*["draw"] * 20)["state"]
    assert bring(phone, tab).updated == 0
    assert tab.twin().state == longer


def test_a_copy_that_lags_still_tells_of_help_and_of_leaving(tab, phone):
    phone.change(peeked_at=1.7e9, left_at=1.8e9)
    tab.play("draw", elapsed_ms=2000)
    assert bring(phone, tab) == (0, 0, 1)
    assert [(g.cursor, g.peeked_at, g.left_at) for g in stored(tab)] == [(2, 1.7e9, 1.8e9)]


@pytest.mark.parametrize("damage", [{"steps": "?"}, {"cards": "AS"}, {"variant": "?"}])
def test_a_sound_copy_mends_a_damaged_game(tab, phone, damage):
    tab.change(**damage)
    assert bring(phone, tab) == (0, 1, 0)
    assert tab.twin().state == phone.state


def test_a_copy_under_another_id_is_known_by_its_cards_and_moment(tab, phone):
    file = json.loads(phone.player.export_data().content)
    file["games"][0] |= {"id": "another", "steps": "draw;draw"}
    assert tab.player.import_data(json.dumps(file).encode()) == (0, 1, 0)
    assert [(game.id, game.steps) for game in stored(tab)] == [(tab.state["id"], "draw;draw")]


def test_another_game_under_the_same_id_is_added_once(tab, new_tab):
    other, mine = new_tab(), tab.play("draw")["state"]
    other.open("deal=2")
    other.play("draw", "draw")
    content = other.player.export_data().content
    content = content.replace(other.state["id"].encode(), mine["id"].encode())
    assert [tab.player.import_data(content) for _ in range(2)] == [(1, 0, 0), (0, 0, 1)]
    assert (tab.twin().state, [game.number for game in stored(tab)]) == (mine, [1, 2])


def test_of_two_copies_in_one_file_the_further_one_is_stored(phone, new_tab):
    file, other = json.loads(phone.player.export_data().content), new_tab()
    file["games"].append(file["games"][0] | {"steps": "draw;draw", "cursor": 2})
    assert other.player.import_data(json.dumps(file).encode()) == (1, 1, 0)
    other.open()
    assert (other.move_count, len(stored(other))) == (2, 1)


def test_a_game_under_way_stays_on_the_table_and_the_brought_one_is_offered_once(tab, new_tab):
    other, playing = new_tab(), tab.play("draw")["state"]["id"]
    other.open("deal=2")
    brought = other.play("draw")["state"]["id"]
    for offered in (brought, None):
        bring(other, tab)
        assert (tab.open()["set_aside"], tab.state["id"]) == (offered, playing)


def test_an_unplayed_game_makes_way_for_the_brought_one(phone, new_tab):
    other = new_tab()
    other.open("deal=2")
    bring(phone, other)
    assert (other.open()["state"], len(stored(other))) == (phone.state, 1)


@pytest.mark.parametrize(("taken", "expected"), [(4, Place(1, 5)), (6, Place(2, 6))])
def test_the_further_place_on_a_shelf_holds(tab, phone, taken, expected):
    tab.player.saves.save_shelf(SHELF, Place(1, 5))
    phone.player.saves.save_shelf(SHELF, Place(2, taken))
    bring(phone, tab)
    assert tab.player.saves.shelves() == {SHELF: expected}
