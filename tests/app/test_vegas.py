"""Vegas scoring, and what each thing that a player can do does to the running total."""

import json
from dataclasses import dataclass

import pytest

import kabal
from harness.tables import easy_deal, wander
from kabal.app import vegas
from kabal.app.clock import Clock
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.app.records import new_record, with_game
from tests.support.direct import DirectTab

CARDS, WINNING_MOVES = easy_deal()
VEGAS = f"cards={CARDS}&scoring=vegas"


@pytest.fixture
def tab():
    tab = DirectTab(Player(MemorySaves()))
    tab.open(VEGAS)
    return tab


def results(tab):
    return sorted(tab.statistics("passes=1").vegas)


def new(tab, query="", **request):
    return tab.ask("new", query=query, replaces=tab.state["id"], **request)["state"]


def choose(tab, scoring):
    return tab.ask("scoring", scoring=scoring, replaces=tab.state["id"])


def test_the_score_is_five_for_each_card_that_is_up_less_the_stake():
    taken_back = 0
    for seed in range(6):
        for game in wander(kabal.deal("klondike", CARDS).play(*WINNING_MOVES[:16]), seed, 30):
            for each in (game, game.undo()):
                record = with_game(new_record(game.deal, 0), each)
                assert vegas.points_in(record) == 5 * sum(map(len, each.position.foundations)) - 52
        taken_back += any(move.source[0] == "f" for move in game.moves)
    assert taken_back


def test_the_clock_plays_no_part(tab):
    assert (tab.state["settings"], tab.state["score"]["points"]) == ({"draw": 1, "passes": 1}, -52)
    score = tab.play(*WINNING_MOVES, elapsed_ms=90_000)["state"]["score"]
    assert (score["points"], score["time_penalty"], score["time_bonus"]) == (208, 0, 0)


def test_it_stays_at_its_table_while_the_passes_are_limited_and_reaches_no_other(tab):
    spider = DirectTab(tab.player, "spider")
    assert spider.open()["state"]["scoring"] == "timed"
    spider.set_options(scoring="standard")
    assert tab.open()["state"]["scoring"] == new(tab, "draw=3")["scoring"] == "vegas"
    assert tab.player.share("klondike").endswith("&scoring=vegas")
    assert new(tab, "passes=off")["scoring"] == "standard"
    with pytest.raises(kabal.DealError, match="cannot be played with Vegas"):
        spider.open("scoring=vegas")
    with pytest.raises(kabal.KabalError, match="cannot be"):
        tab.set_options(scoring="vegas")


def test_choosing_it_without_a_limit_deals_anew_and_offers_the_way_back(tab):
    left = tab.open("deal=3&draw=3")["state"]["id"]
    tab.play("draw")
    reply = choose(tab, "vegas")
    assert (reply["state"]["settings"], reply["set_aside"]) == ({"draw": 3, "passes": 3}, left)
    assert tab.ask("scoring", scoring="timed", replaces=left)["stale"]
    assert tab.state["scoring"] == "vegas"


def test_a_deal_counts_from_its_first_move_with_the_moves_that_stand(new_tab):
    tab = new_tab()
    tab.open(VEGAS)
    assert results(tab) == []
    first = tab.play(*WINNING_MOVES[:4], "undo")["state"]["id"]
    new(tab)
    new(tab)
    assert results(tab) == [-37]
    tab.play("draw", "undo")
    tab.ask("resume", game_id=first)
    tab.play("redo")
    assert results(tab) == [-52, -32]
    assert tab.player.total("klondike") == vegas.RunningTotal(first, True, None, -52)
    assert sorted(tab.statistics().vegas_points.values()) == [-52, -32]
    assert not tab.player.reset_total("klondike").counts
    assert results(tab) == []


def test_a_deal_counts_once_with_its_best_try(tab):
    tab.play(*WINNING_MOVES[:4])
    again = new(tab, replay=True)["id"]
    assert tab.player.total("klondike") == vegas.RunningTotal(again, True, -32, 0)
    tab.play("draw")
    assert results(tab) == [-32]
    for _ in range(2):
        new(tab, replay=True)
        tab.play(*WINNING_MOVES)
        assert results(tab) == [208]


def test_a_change_of_scoring_applies_at_once_but_neither_hides_a_loss_nor_adds_a_win(tab):
    tab.open("deal=1&passes=1")
    tab.play("draw")
    assert choose(tab, "standard")["state"]["score"]["points"] == 0
    assert tab.open(f"cards={CARDS}&passes=1")["state"]["scoring"] == "standard"
    tab.play(*WINNING_MOVES[:20])
    assert choose(tab, "vegas")["state"]["score"]["points"] == 48
    tab.play(*WINNING_MOVES[20:])
    new(tab, replay=True)
    assert not tab.player.total("klondike").counts
    tab.play(*WINNING_MOVES)
    assert results(tab) == [-52]


@pytest.mark.parametrize("moments", [(2e9, 2e9, 2e9), (2e9, 1e9, 5e8), (1e9, 3e9, 2e9), (0, 0, 0)])
def test_a_reset_parts_the_games_before_from_those_after_on_any_clock(moments):
    @dataclass(frozen=True)
    class Stopped(Clock):
        def now(self):
            return float(moments[turn])

    turn, tab = 0, DirectTab(Player(MemorySaves(), Stopped()))
    tab.open(VEGAS)
    tab.play(*WINNING_MOVES)
    new(tab)
    turn = 1
    assert tab.player.reset_total("klondike").counts
    turn = 2
    tab.play("draw")
    tab.open(VEGAS)
    tab.play(*WINNING_MOVES)
    assert results(tab) == [-52]


def test_a_damaged_game_harms_only_its_own_part(tab):
    tab.play("draw")
    new(tab)
    tab.play("draw")
    tab.change(cursor="x")
    assert results(tab) == [-52]


def test_the_total_and_its_reset_survive_a_file_that_is_imported_twice(tab):
    tab.play(*WINNING_MOVES)
    tab.player.reset_total("klondike")
    new(tab)
    tab.play("draw")
    content, other = tab.player.export_data().content, DirectTab(Player(MemorySaves()))
    for _ in range(2):
        other.player.import_data(content)
        assert (results(other), other.open()["state"]["scoring"]) == ([-52], "vegas")
    forged = json.loads(content)
    forged["games"][0]["variant"] = "klondike/draw1"
    with pytest.raises(kabal.KabalError, match="cannot be played with Vegas"):
        other.player.import_data(json.dumps(forged).encode())
