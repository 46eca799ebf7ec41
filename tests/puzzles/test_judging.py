"""The judge, on tables made to order."""

from functools import partial

import pytest

from harness.tables import DRAW_ONE, DRAW_THREE, SPIDER, THIEVES, table
from kabal.engine.errors import IllegalMoveError
from kabal.engine.notation import Move
from kabal.locale.translations import translate, translate_count
from kabal.puzzles.judging import judge
from kabal.puzzles.puzzle import Puzzle


def moves(text):
    return tuple(map(Move.parse, text.split()))


def puzzle(theme, start, line):
    return Puzzle("made-1", theme, 1, 1, start, moves(line))


TURN = puzzle(
    "turn",
    table(
        DRAW_ONE, s="2C", w="KS", t1="9C | QH", t2="5D", t3="6S", t4="6C", t5="KD", t6="KH", t7="3C"
    ),
    "t2-t3 w-t2 t1-t2",
)
GAP = puzzle("gap", table(THIEVES, t1="5S 9D", t2="KC TD", t3="KH 6S"), "t1-t2 t1-t3")
RUN = puzzle(
    "run",
    table(SPIDER, t1="KS QS JS TS 9S 8S 7S 6S 5S 4S", t2="3S 2S AS 9H", t3="TD"),
    "t2-t3 t2-t1:3",
)
ONLY = puzzle(
    "only",
    table(DRAW_THREE, w="2H 4H KS 4D KD", t1="9C | QH", t2="8S 7H", t3="8C"),
    "draw w-t4 t1-t4",
)


@pytest.mark.parametrize(
    ("case", "played", "state", "left"),
    [
        (TURN, "", "going", 3),
        (TURN, "t2-t3 w-t2", "going", 1),
        (TURN, "t2-t3 w-t2 t1-t2", "solved", 0),
        (TURN, "t2-t4 w-t2 t1-t2", "solved", 0),
        (TURN, "t2-t3 t3-t4 w-t2", "failed", 0),
        (GAP, "t1-t2 t1-t3", "solved", 0),
        # A column is emptied, but only by filling another.
        (GAP, "t1-t2 t1-t4", "failed", 0),
        (RUN, "t2-t3 t2-t1:3", "solved", 0),
        (RUN, "t2-t9 t2-t1:3", "solved", 0),
        (RUN, "t2-t3 t2-t9:3", "failed", 0),
        (ONLY, "draw w-t4", "solved", None),
        (ONLY, "draw draw draw w-t7", "solved", None),
        (ONLY, "t2-t3 draw", "going", None),
        (ONLY, "t2-t3 draw t3-t2 w-t5", "solved", None),
        (ONLY, "w-t4", "failed", None),
    ],
)
def test_moves_are_judged_by_the_goal_and_not_by_the_stored_line(case, played, state, left):
    standing = judge(case, moves(played))
    assert (standing.state, standing.moves_left) == (state, left)
    assert standing.reason or state == "going"


def test_a_try_ends_when_no_card_can_move():
    start = table(DRAW_ONE, t1="9C | QH", t2="3D | AS")
    standing = judge(puzzle("gap", start, "t2-f1 t2-f1 t2-f1"), moves("t2-f1"))
    assert (standing.state, standing.reason) == ("failed", "No card can move now.")


@pytest.mark.parametrize(
    ("played", "refusal"),
    [
        ("draw", "without drawing"),
        ("t1-t2", "one higher"),
        ("t9-t1", "no pile"),
        ("t2-t3 w-t2 t1-t2 t3-t4", "is over"),
    ],
)
def test_what_cannot_be_played_is_refused_with_a_reason(played, refusal):
    with pytest.raises(IllegalMoveError, match=refusal):
        judge(TURN, moves(played))


def test_an_only_move_is_told_apart_from_its_sequel():
    assert (ONLY.solution, ONLY.sequel) == (moves("draw w-t4"), moves("t1-t4"))
    assert (TURN.solution, TURN.sequel) == (TURN.line, ())


@pytest.mark.parametrize(
    ("case", "language", "words"),
    [
        (TURN, "en", "Turn a hidden card in 3 moves."),
        (TURN, "nb", "Snu et skjult kort på 3 trekk."),
        (GAP, "en", "Have one more empty column after 2 moves."),
        (puzzle("gap", TURN.start, "t2-t3"), "en", "Empty a column in 1 move."),
        (RUN, "nb", "Fullfør en rekke fra konge til ess på 2 trekk."),
        (ONLY, "nb", "Bare ett trekk kan fortsatt vinne. Finn det."),
    ],
)
def test_the_goal_is_put_in_words(case, language, words):
    assert case.goal(partial(translate, language), partial(translate_count, language)) == words
