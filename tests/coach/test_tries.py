import pytest

from harness.deals import MISTAKE
from harness.tables import DRAW_ONE, game_at, table
from kabal.coach.causes import Cause
from kabal.coach.moments import Moment
from kabal.coach.review import find_moments
from kabal.coach.sight import as_seen
from kabal.coach.tries import is_whole_try, judge_try
from kabal.engine.errors import IllegalMoveError
from kabal.engine.notation import Move

# The red fives and the black nine must make way for what they hide, and only one ten has room.
FRAME = game_at(
    table(
        DRAW_ONE,
        t1="KS QH JS TH",
        t2="KH QS JH TS 9H | 9C",
        t3="KC QD JC TD 9D | TC",
        t4="KD QC",
        w="JD",
        s="9S",
        f1="8C",
        f2="8D",
        f3="8H",
        f4="8S",
    )
).frame


def judged(frame, moment, spelling):
    moves = list(map(Move.parse, spelling.split()))
    tried = judge_try(frame, moment, moves, bool)
    assert is_whole_try(frame, moment, moves) == (tried.outcome != "unfinished")
    assert tried.in_words(frame, str.format)
    return tried


@pytest.fixture(scope="module")
def lesson():
    game = MISTAKE.game
    for move in MISTAKE.moves:
        game = game.play(move)
    moment = find_moments(game, bool)[-1]
    assert (moment.step, moment.is_lesson, moment.kind) == (13, True, "drew")
    assert moment.worse_chance < moment.better_chance
    return game.frames[moment.step], moment


def test_the_answer_is_right_and_the_old_move_is_told_its_cause(lesson):
    assert judged(*lesson, "w-t3").outcome == "best"
    again = judged(*lesson, "draw")
    assert (again.outcome, again.is_right) == ("same mistake", False)
    assert "9♠" in again.in_words(lesson[0], str.format)


def test_an_illegal_try_is_refused(lesson):
    with pytest.raises(IllegalMoveError):
        judged(*lesson, "t1-f4")


def test_draws_and_moves_that_can_be_taken_back_decide_nothing():
    moment = Moment(0, "mistake", "t3-t1", "t2-f1", 0.2, 0.9)
    for spelling in ("", "draw", "draw draw draw", "f1-t2"):
        assert judged(FRAME, moment, spelling).outcome == "unfinished"


def test_another_move_is_judged_by_the_chance_it_leaves_whatever_lies_hidden():
    moment = Moment(0, "mistake", "draw", "t2-f1", 0.2, 0.9, Cause())
    tries = [judged(as_seen(FRAME, seed), moment, "w-t4") for seed in range(2)]
    assert tries[0].outcome == "as good"
    assert tries[0] == tries[1]
