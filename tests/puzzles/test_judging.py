"""The judge, on tables made to order."""

from functools import partial

import pytest

from harness.tables import DRAW_ONE, DRAW_THREE, SPIDER, THIEVES, table
from kabal.engine.errors import IllegalMoveError
from kabal.engine.notation import Move
from kabal.games import variant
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
UP = puzzle("up", table(variant("freecell"), t1="AS 9D", t2="2S", t3="TC"), "t1-t3 t1-f1 t2-f1")
MOST = puzzle(
    "most",
    table(variant("klondike/draw1/passes1"), s="2H 9S", w="AH", t1="9C | QH", t2="3H"),
    "w-f1 draw w-f1 t2-f1",
)
_PYRAMID = table(variant("pyramid"), s="8C 6H", t1="7S", t2="5D", t3="KC")._replace(turnovers=2)
REMOVE = puzzle("remove", _PYRAMID, "s-t2 t3-f1 t1-s")
WIN = puzzle("win", _PYRAMID, "s-t2 t3-f1 t1-s")
_PEAKS = table(variant("tripeaks"), s="4C", w="6H", t1="9S", t4="8D", t5="7C", t2="5C")
ROW = puzzle("row", _PEAKS, "t5-w t4-w t1-w")
PEAK = puzzle("peak", _PEAKS.with_pile("t6", _PEAKS.stock)._replace(stock=()), "t5-w t4-w t1-w")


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
        (UP, "t1-c3 t1-f2", "going", 1),
        (UP, "t1-c3 t1-f2 t2-f2", "solved", 0),
        (UP, "t1-c3 t1-f2 t2-c1", "failed", 0),
        (MOST, "w-f2 draw w-f2 draw", "going", None),
        (MOST, "w-f2 draw w-f2 draw t2-f2", "solved", None),
        (MOST, "draw draw", "failed", None),
        (REMOVE, "t3-f1 t2-s s-t1", "solved", None),
        (REMOVE, "draw draw", "going", None),
        (REMOVE, "draw draw t3-f1", "failed", None),
        (WIN, "t3-f1 draw w-t2 draw t1-w", "solved", None),
        (WIN, "t3-f1 draw draw", "failed", None),
        (ROW, "t5-w t4-w", "going", None),
        (ROW, "t5-w t4-w t1-w", "solved", None),
        (ROW, "t2-w", "failed", None),
        (PEAK, "t5-w t4-w t1-w", "solved", None),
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
        (UP, "en", "Get 2♠ to a foundation in 3 moves."),
        (MOST, "en", "Get 3 more cards to the foundations."),
        (REMOVE, "nb", "Fjern 7♠."),
        (ROW, "nb", "Spill 3 kort på rad."),
    ],
)
def test_the_goal_is_put_in_words(case, language, words):
    assert case.in_words(partial(translate, language), partial(translate_count, language)) == words
