"""History, undo and redo."""

import pytest

import kabal
from harness.tables import (
    DRAW_THREE,
    easy_deal,
    easy_game,
    every_variant,
    game_at,
    serial_of,
    table,
)
from kabal import IllegalMoveError, KabalError, NotationError
from kabal.play.game import spell_steps, with_steps
from kabal.play.view import view_table


def test_a_whole_game_is_won_and_scored():
    cards, moves = easy_deal()
    game = kabal.deal("klondike", cards)
    for move in moves:
        assert not game.is_won
        game = game.play(move)
    assert game.is_won
    assert list(map(str, game.moves)) == moves
    assert game.score() == 52 * 10 + 21 * 5
    assert game.score(seconds=125) == 625 - 24 + 80


@every_variant
def test_every_variant_can_be_won(rules):
    game, moves = easy_game(rules)
    won = game.play(*moves)
    assert won.is_won
    points = {"klondike": 520 + 21 * 5, "double-klondike": 1040 + 36 * 5, "forty-thieves": 1040}
    points |= {"spider": 500 - len(moves) + 800, "freecell": 520, "pyramid": 17 * 5 + 1150}
    assert won.score() == (points | {"tripeaks": -5 + sum(range(29)) + 60})[rules.game]


def test_malformed_and_illegal_moves_are_different_errors():
    game = kabal.deal("klondike", 1)
    with pytest.raises(NotationError):
        game.play("sideways")
    with pytest.raises(IllegalMoveError):
        game.play("w-t1")


def test_undo_takes_back_the_points_and_turns_the_card_down_again():
    game = game_at(table(t1="2C | AH")).play("t1-f1").undo()
    assert (game.score(), game.position.hidden[0], game.moves) == (0, 1, [])


def test_turning_the_waste_over_and_drawing_is_one_undo_step():
    game = game_at(table(DRAW_THREE, w="2C 3C 4C 5C"))
    assert game.play("draw").undo().position == game.position


def test_a_new_move_ends_what_could_be_redone():
    game = game_at(table(s="2C 3C", t1="AH")).play("draw").play("draw").undo().undo().play("t1-f1")
    with pytest.raises(IllegalMoveError, match="nothing to redo"):
        game.redo()
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        game.undo().undo()


def test_a_saved_game_is_read_over_a_game_that_went_another_way():
    start = game_at(table(s="2C 3C", t1="AH"))
    saved = start.play("draw").play("t1-f1", "draw")
    other = start.play("draw").play("draw").play("t1-f1")
    assert with_steps(other, spell_steps(saved), 2) == saved


@pytest.mark.parametrize(
    ("steps", "cursor"), [("draw;oops", 1), ("w-t1", 1), ("draw;;draw", 1), ("draw", 2), ("", -1)]
)
def test_a_damaged_save_is_refused(steps, cursor):
    with pytest.raises(KabalError):
        with_steps(kabal.deal("klondike", 1), steps, cursor)


def test_the_view_has_faces_only_for_cards_that_are_face_up():
    view = view_table(table(s="2C 3C", t1="4D 5D | 9H 8S"))
    piles = {pile.name: (len(pile.cards), pile.faces, pile.liftable) for pile in view.piles}
    assert piles["s"] == (2, [], 0)
    assert piles["t1"] == (4, ["9H", "8S"], 2)


def test_the_top_of_the_waste_shows_and_plays_when_the_fan_is_used_up():
    game = game_at(table(DRAW_THREE, w="9D 4C", s="3C 2C AC")).play("draw", *["w-f1"] * 3)
    view = view_table(game.position)
    assert next(pile for pile in view.piles if pile.name == "w").faces[-1] == "4C"
    assert view.moves[serial_of(game.position, "4C")].tap == "f1"
