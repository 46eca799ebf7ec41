"""Tries at the two mistakes of one game."""

import pytest

from harness.deals import TWO_MISTAKES
from harness.tables import game_at, table
from kabal.coach.causes import Cause
from kabal.coach.moments import Moment
from kabal.coach.review import review
from kabal.coach.sight import as_seen
from kabal.coach.tries import is_whole_try, judge_try
from kabal.engine.errors import IllegalMoveError
from kabal.engine.notation import Move


@pytest.fixture(scope="module")
def lessons():
    game = TWO_MISTAKES.game
    for move in TWO_MISTAKES.moves:
        game = game.play(move)
    *_, found = review(game, bool)
    return [(game.frames[each.step], each) for each in found.moments if each.is_lesson]


def judged(frame, moment, spelling):
    moves = list(map(Move.parse, spelling.split()))
    tried = judge_try(frame, moment, moves, bool)
    assert is_whole_try(frame, moment, moves) == (tried.outcome != "unfinished")
    assert tried.in_words(frame, str.format)
    return tried


def test_a_costly_move_is_a_lesson_as_well_as_the_fatal_one(lessons):
    found = [(each.step, each.fatal, each.kind, each.cause.needed) for _, each in lessons]
    assert found == [(43, False, "astray", "3♣"), (48, True, "stock", "8♠")]
    assert all(each.worse_chance + 0.1 <= each.better_chance for _, each in lessons)


@pytest.mark.parametrize(
    ("spelling", "outcome"),
    [
        ("", "unfinished"),
        ("draw draw", "unfinished"),
        ("t7-t4", "unfinished"),
        ("draw w-t7", "best"),
        ("draw " * 7 + "w-t7", "best"),
        ("draw draw draw w-t3", "as good"),
        ("w-t4", "same mistake"),
        ("draw " * 6 + "w-t4", "same mistake"),
        ("t7-t4 w-t7", "worse"),
    ],
)
def test_a_try_is_judged_at_its_first_binding_move(lessons, spelling, outcome):
    tried = judged(*lessons[1], spelling)
    assert (tried.outcome, tried.is_right) == (outcome, outcome in {"best", "as good"})


def test_a_worse_try_is_told_why_whatever_lies_hidden(lessons):
    frame, moment = lessons[0]
    tries = [judged(each, moment, "draw draw draw w-t4") for each in (frame, as_seen(frame, 1))]
    assert len({(each.outcome, each.chance, each.best_chance) for each in tries}) == 1
    assert "shifts the stock, so 8♠" in tries[0].in_words(frame, str.format)


def test_the_same_move_is_right_if_the_answer_is_to_look_through_the_stock_first():
    frame = game_at(table(t1="2C | TS", w="9H", s="4D 5D"), stock_seen=False).frame
    # No review gives this cause, but a file may.
    moment = Moment(0, "mistake", "w-t1", "draw draw draw w-t1", 0.2, 0.5, Cause("missed", "9♥"))
    assert judged(frame, moment, moment.worse).outcome == "same mistake"
    assert judged(frame, moment, moment.better).outcome == "best"


def test_an_illegal_try_is_refused(lessons):
    with pytest.raises(IllegalMoveError):
        judged(*lessons[0], "t1-f4")
