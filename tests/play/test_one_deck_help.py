"""Taps, safe cards, Finish and the view in FreeCell, Pyramid, TriPeaks and with limited passes."""

import pytest

from harness.tables import (
    DRAW_ONE,
    FREECELL,
    ONE_PASS,
    PYRAMID,
    THIEVES,
    THREE_PASSES,
    TRIPEAKS,
    game_at,
    serial_of,
    table,
)
from kabal import IllegalMoveError
from kabal.play.commands import Play, Press, Tap, execute
from kabal.play.view import view_game

KINGS = {f"t{number}": "KC" for number in range(1, 9)}
FULL_CELLS = {f"c{number}": "KD" for number in range(1, 5)}


def tap(rules, piles, code):
    game = game_at(table(rules, **piles))
    return execute(game, Tap("tap", serial_of(game.position, code)))


@pytest.mark.parametrize(
    ("rules", "piles", "card", "move"),
    [
        (FREECELL, KINGS | {"t1": "5D 2H", "t2": "3S", "f2": "AH"}, "2H", "t1-f2"),
        (FREECELL, KINGS | {"t1": "5D 2H", "t2": "", "t3": "3S"}, "2H", "t1-t3"),
        (FREECELL, KINGS | {"t1": "5D 2H", "t2": ""}, "2H", "t1-t2"),
        (FREECELL, KINGS | {"t1": "5D 2H", "c1": "9D"}, "2H", "t1-c2"),
        (FREECELL, KINGS | {"t1": "5D 9H 8S 7H", "t4": "TS"}, "9H", "t1-t4:3"),
        (FREECELL, KINGS | {"c2": "QH"}, "QH", "c2-t1"),
        (PYRAMID, {"t1": "5H", "s": "KD"}, "KD", "s-f1"),
        (TRIPEAKS, {"t1": "5H", "t2": "KD", "w": "AS"}, "KD", "t2-w"),
    ],
)
def test_a_tap_goes_up_or_else_to_a_column_or_else_to_a_cell(rules, piles, card, move):
    assert tap(rules, piles, card).frame.step == move


@pytest.mark.parametrize(
    ("rules", "piles", "card", "cause"),
    [
        (FREECELL, KINGS | {"c1": "5H"}, "5H", "nowhere to go"),
        (FREECELL, KINGS | FULL_CELLS | {"t1": "9H 8S", "t2": "TS"}, "9H", "only 1 there"),
        (PYRAMID, {"t2": "6S", "t3": "7H"}, "6S", "the one to pair it with"),
        (TRIPEAKS, {"t1": "5H", "w": "9S"}, "5H", "one higher or one lower"),
    ],
    ids=["cell to cell", "no room", "a pair is never guessed", "no neighbour"],
)
def test_a_tap_that_moves_nothing_says_why(rules, piles, card, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        tap(rules, piles, card)


@pytest.mark.parametrize(
    ("rules", "piles", "step"),
    [
        (FREECELL, {"t1": "9C 3H AH 9D", "c2": "2H", "f2": "AS"}, "t1-c1 t1-f1 c2-f1"),
        (
            FREECELL,
            {"t1": "9C 4H 9D", "f1": "3H", "f2": "3S", "f3": "3C"},
            "t1-c1 t1-f1",
        ),
        (PYRAMID, {"t1": "KH", "t2": "6S", "t3": "7H"}, "t2-t3"),
    ],
    ids=["a three that a two may need", "nothing comes back to need a four", "a king stays"],
)
def test_only_safe_cards_go_up_by_themselves(rules, piles, step):
    game = game_at(table(rules, **piles))
    assert execute(game, Play("move", step.split()[0]), send_safe_cards=True).frame.step == step


@pytest.mark.parametrize(
    ("rules", "piles", "seen", "is_certain"),
    [
        (FREECELL, {"t1": "KH JH", "c1": "QH", "f1": "TH"}, True, True),
        (FREECELL, {"t1": "JH KH", "c1": "QH", "f1": "TH"}, True, False),
        (ONE_PASS, {"t1": "KH", "w": "QH JH", "f1": "TH"}, True, True),
        (ONE_PASS, {"t1": "KH", "w": "JH QH", "f1": "TH"}, True, False),
        (THREE_PASSES, {"t1": "KH", "s": "QH JH", "f1": "TH"}, True, True),
        (THREE_PASSES, {"t1": "KH", "s": "QH JH", "f1": "TH"}, False, False),
    ],
)
def test_finish_is_offered_only_for_a_win_that_is_seen_to_be_certain(
    rules, piles, seen, is_certain
):
    game = game_at(table(rules, **piles), stock_seen=seen)
    assert (view_game(game).status == "finishable") == is_certain
    assert not is_certain or execute(game, Press("finish")).is_won


def test_passes_are_counted_only_where_the_player_has_to_count_them():
    counted = {ONE_PASS: 1, THREE_PASSES: 3, PYRAMID: 3} | dict.fromkeys(
        (DRAW_ONE, THIEVES, TRIPEAKS)
    )
    for rules, left in counted.items():
        assert view_game(game_at(table(rules, t1="9C", s="2D"))).table.stock.passes_left == left


def test_cards_in_a_row_are_counted_until_a_draw_and_again_after_undo():
    game = game_at(table(TRIPEAKS, t1="2H", t2="3H", t3="9C", w="AS", s="5D")).play("t1-w", "t2-w")
    drawn = game.play("draw")
    assert [view_game(each).table.in_a_row for each in (game, drawn, drawn.undo())] == [2, 0, 2]
