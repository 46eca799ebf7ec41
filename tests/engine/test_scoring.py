"""Each row of the score table, and the clock's part."""

import pytest

from harness.tables import game_at, table
from kabal.engine.scoring import score
from kabal.games import rules_for


@pytest.mark.parametrize(
    ("piles", "move", "points"),
    [
        ({"w": "9H", "t1": "TS"}, "w-t1", 5),
        ({"w": "AH"}, "w-f1", 10),
        ({"t1": "AH"}, "t1-f1", 10),
        ({"t1": "2C | 9H", "t2": "TS"}, "t1-t2", 5),
        ({"t1": "2C | AH"}, "t1-f1", 15),
        ({"f1": "AH", "t1": "2S"}, "f1-t1", -15),
        ({"s": "2C"}, "draw", 0),
        ({"w": "2C 3C"}, "draw", 0),
        ({"t1": "TC 9H", "t2": "TS"}, "t1-t2", 0),
    ],
)
def test_points_for_a_move(piles, move, points):
    assert game_at(table(**piles)).play(move).score() == points


@pytest.mark.parametrize(("seconds", "total"), [(0, 5), (9, 5), (10, 3), (19, 3), (60, -7)])
def test_timed_scoring_takes_two_points_for_every_full_ten_seconds(seconds, total):
    assert score(5, "timed", seconds, won=False).total == total


@pytest.mark.parametrize(
    ("seconds", "bonus"), [(0, 200), (50, 200), (51, 196), (300, 33), (1000, 10), (1001, 0)]
)
def test_a_win_within_a_thousand_seconds_earns_a_bonus(seconds, bonus):
    parts = score(600, "timed", seconds, won=True)
    assert parts.time_bonus == bonus
    assert parts.total == 600 - 2 * (seconds // 10) + bonus


@pytest.mark.parametrize("won", [False, True])
def test_standard_scoring_ignores_the_clock(won):
    assert score(35, "standard", 120, won=won) == (35, 0, 0)


def test_moving_a_card_up_and_down_does_not_pay():
    game = game_at(table(t1="2S AH"))
    assert game.play("t1-f1").play("f1-t1").play("t1-f1").score() < game.play("t1-f1").score()


def test_freecell_scores_only_the_cards_sent_up():
    game = game_at(table(rules_for("freecell"), t1="AH 9C", t2="5D"))
    assert [game.play("t1-c1").score(), game.play("t1-c1", "t1-f1").score()] == [0, 10]


def test_pyramid_scores_each_removal_and_each_row_from_the_bottom():
    game = game_at(table(rules_for("pyramid"), t1="KH", t2="6C", t3="7D", t4="KS", t5="KD"))
    scores = [(game := game.play(move)).score() for move in ("t4-f1", "t5-f1", "t2-t3", "t1-f1")]
    assert scores == [5, 10 + 150, 15 + 400, 20 + 900]


def test_tripeaks_scores_a_row_of_cards_until_a_draw_and_each_peak_in_its_turn():
    game = game_at(table(rules_for("tripeaks"), s="5S", w="QC", t1="6H", t2="AD", t3="KH"))
    scores = [(game := game.play(move)).score() for move in ("t3-w", "t2-w", "draw", "t1-w")]
    assert scores == [1 + 15, 3 + 30, 3 + 30 - 5, 4 + 60 - 5]
    assert game.undo().undo().undo().play("t2-w").score() == 3 + 30
