"""What counts in the statistics, and what sets a record."""

import time
from dataclasses import replace
from datetime import date

from harness.tables import easy_deal
from kabal.app import coaching
from kabal.app.clock import Clock
from kabal.engine.cards import parse_cards
from kabal.engine.deals import Deal
from kabal.games import rules_for
from tests.support.past import past_game

CARDS, _ = easy_deal()
KLONDIKE = rules_for("klondike")


def results(tab):
    return [entry.result for entry in tab.statistics().history]


def store(tab, *args, **fields):
    record = past_game(*args, **fields)
    tab.player.saves.add_games([record])
    return record.id


def test_a_game_counts_from_its_first_move_and_in_its_own_variant(tab):
    assert tab.figures("played") == "0"
    tab.play("draw", "undo")
    assert tab.figures("played won") == "1 0"
    tab.open("draw=3")
    assert (tab.figures("played"), tab.figures("played", "draw=1")) == ("0", "1")


def test_a_win_sets_the_records_that_the_table_showed(tab):
    tab.win(seconds=75)
    score = tab.state["score"]
    total = score["points"] + score["time_penalty"] + score["time_bonus"]
    assert tab.figures("best_ms best_score fewest_moves") == f"75000 {total} {tab.move_count}"
    tab.set_options(scoring="standard")
    assert tab.figures("best_score") == str(score["points"])


def test_a_win_counts_once(tab):
    tab.win()
    tab.play("undo")
    assert tab.figures("won") == "1"
    tab.play("redo", elapsed_ms=99_000)
    assert tab.figures("played won streak best_ms") == "1 1 1 60000"
    tab.win(seconds=40)
    tab.open(f"cards={CARDS}")
    tab.play("draw")
    tab.open("deal=2")
    assert tab.figures("played won streak best_streak best_ms") == "1 1 1 1 40000"
    assert results(tab) == ["unfinished", "won", "won"]


def test_only_a_game_that_has_left_the_table_breaks_a_streak(tab):
    for number, won in enumerate([True, True, True, False, True, True], 2):
        store(tab, number, days_ago=10 - number, won=won)
    tab.play("draw")
    assert tab.figures("played won streak best_streak") == "7 5 2 3"
    tab.open("deal=99")
    assert tab.figures("played won streak best_streak") == "7 5 0 3"


def test_going_back_to_a_lost_game_does_not_mend_the_streak(tab):
    cards, moves = easy_deal()
    store(tab, 2, days_ago=5, won=True)
    lost = store(tab, Deal.of_cards(KLONDIKE, parse_cards(cards)), days_ago=4)
    store(tab, 3, days_ago=3, won=True)
    tab.show(coaching.play_on(tab.player.table("klondike"), lost, 0))
    assert tab.figures("streak best_streak") == "1 1"
    tab.play(*moves)
    assert tab.figures("won streak best_streak") == "3 1 1"


def test_a_peek_in_an_earlier_try_marks_the_win(tab):
    store(tab, 2, days_ago=2, won=True)
    store(tab, Deal.of_cards(KLONDIKE, parse_cards(CARDS)), days_ago=1, revision=0, peeked=True)
    tab.win(seconds=10)
    assert results(tab) == ["helped", "won"]
    assert tab.figures("played won streak best_streak best_ms fewest_moves") == "2 2 1 1 90000 120"


def test_a_peek_after_the_win_or_under_other_rules_marks_nothing(tab):
    store(tab, Deal.numbered(rules_for("klondike", draw=3), 2), days_ago=3, peeked=True)
    store(tab, 2, days_ago=2, won=True, peeked_at=time.time())
    assert results(tab) == ["won"]


def test_the_history_comes_in_pages_with_the_newest_first(tab):
    ids = [store(tab, number, days_ago=number) for number in range(2, 22)]
    pages = [tab.statistics(f"page={page}") for page in (0, 99)]
    assert [(each.page, each.page_count) for each in pages] == [(1, 2), (2, 2)]
    assert [entry.game.id for each in pages for entry in each.history] == ids


def test_the_chart_ends_on_the_players_own_day(player):
    player = replace(player, clock=Clock(day=date(2024, 2, 29)))
    assert player.statistics("klondike").chart.bars[-1].start == date(2024, 2, 29)
