"""Sending up all safe cards at once, as a right-click does."""

import pytest

import kabal
from harness.tables import DRAW_THREE, game_at, table
from kabal import IllegalMoveError
from kabal.play.commands import Press, execute

SEND = Press("send-safe")


def test_they_go_up_as_one_step_and_a_card_that_is_needed_stays():
    start = game_at(table(s="9D", w="AS", t1="3H 2H AH", t2="2S"))
    game = execute(start, SEND)
    assert sorted(str(pile[-1]) for pile in game.position.foundations if pile) == ["2H", "2S"]
    assert (len(game.moves), game.undo().position) == (4, start.position)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (game_at(table(s="9D", t1="5H")), "No card can go up"),
        (game_at(table(s="9D", t1="5H", f1="4H")), "may still be needed"),
        (game_at(table(s="9D", t1="3S", f1="2H")).play("f1-t1"), "you took down"),
        (game_at(table(DRAW_THREE, s="9D", w="AH")), "the waste is left to you"),
        (kabal.deal("spider", 1), "No card can go up"),
        (kabal.deal("tripeaks", 1), "No card can go up"),
        *((kabal.deal("pyramid", number), "No card can go up") for number in range(1, 4)),
    ],
)
def test_when_none_goes_the_reason_is_true(game, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        execute(game, SEND)


def test_it_can_win_the_game_and_then_does_nothing():
    won = execute(game_at(table(t1="KC", f1="QC", f2="KD", f3="KH", f4="KS")), SEND)
    assert won.is_won
    assert execute(won, SEND) is won
