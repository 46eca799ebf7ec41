"""Each row of the score table, and the clock's part."""

import pytest

from harness.tables import game_at, table
from kabal.engine.scoring import score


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
