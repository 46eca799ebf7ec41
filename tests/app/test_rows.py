"""Saves as rows: what is written can be loaded, and damage stays in its row."""

import json

import pytest

from kabal.app.player import Player
from kabal.browser.rows import RowSaves
from kabal.engine.errors import KabalError
from tests.support.direct import DirectTab


def loaded(rows):
    saves = RowSaves()
    saves.load(rows.items())
    return DirectTab(Player(saves))


@pytest.fixture
def tab():
    tab = loaded({})
    tab.win()
    tab.set_options(theme="dark")
    tab.ask("new", replaces=tab.state["id"])
    tab.play("draw")
    return tab


@pytest.fixture
def rows(tab):
    return tab.player.saves.commit()


def test_the_rows_load_as_they_were_saved_and_others_are_passed_over(tab, rows):
    other = loaded(rows | {"counter": "7"})
    assert other.player.data() == tab.player.data()
    assert other.player.saves.commit() == {}
    other.player.saves.clear()
    assert other.player.saves.commit() == dict.fromkeys(rows)


def test_a_move_writes_one_small_row(tab, rows):
    tab.play("draw")
    ((key, text),) = tab.player.saves.commit().items()
    assert key == f"game/{tab.state['id']}"
    assert len(rows[key]) < len(text) < 500


def test_another_tab_follows_by_the_changes_alone(tab, rows):
    other = loaded(rows)
    for query in ("deal=3", "deal=4"):
        tab.open(query)
        other.player.saves.load(tab.player.saves.commit().items())
        assert other.player.data() == tab.player.data()


def test_a_rollback_undoes_all_since_the_commit(tab, rows):
    before = tab.player.data()
    tab.open("deal=3")
    tab.player.saves.clear()
    tab.open("deal=4&lang=nb")
    tab.player.saves.rollback()
    assert (tab.player.data(), tab.player.saves.commit()) == (before, {})
    assert tab.player.saves.unsent == rows.keys() - {"format"}


def test_a_newer_format_is_refused(rows):
    with pytest.raises(KabalError, match="newer Kabal"):
        loaded(rows | {"format": "version 2"})


@pytest.mark.parametrize("damage", ["", "[[1,2", "7", "[[],1,2]", "[null,0,0]", "[" * 50, 5])
def test_a_damaged_row_harms_only_itself(tab, rows, damage):
    in_play = f"game/{tab.state['id']}"
    for key in rows:
        other = loaded(rows | {key: damage})
        is_told = "damaged" in "".join(other.open()["messages"])
        assert is_told == (key in {in_play, "table/klondike"})
        file = json.loads(other.player.export_data().content)
        assert [game["id"] for game in file["damaged"]] == [key[5:]] * key.startswith("game/")
        assert other.statistics().summary.played == 2 - len(file["damaged"])
