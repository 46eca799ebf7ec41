"""Free cells, overlapping places, pairs and a limit on passes need nothing but data."""

from collections import Counter
from contextlib import suppress

import pytest

from harness.other_shapes import OTHER_SHAPES, THREE_PASSES, WITH_CELLS, WITH_PAIRS, WITH_PEAKS
from harness.tables import after, spell, table, wander
from kabal import Game, IllegalMoveError, Move
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.games import rules_for
from kabal.play.view import view_game


def refusal(position, move):
    with pytest.raises(IllegalMoveError) as refused:
        apply(position, Move.parse(move))
    return str(refused.value)


@pytest.mark.parametrize("rules", OTHER_SHAPES, ids=lambda rules: rules.key)
def test_the_listed_moves_are_the_accepted_ones_and_no_card_is_lost(rules):
    for game in list(wander(Game.start(Deal.numbered(rules, 3)), 1, 60))[::6]:
        accepted = set()
        transfers = (Move(a, b, size) for a in rules.pile for b in rules.pile for size in (1, 2, 3))
        for move in (DRAW, *transfers):
            with suppress(IllegalMoveError):
                game.play(move)
                accepted.add(move)
        assert accepted == {move for move in game.legal_moves() if move.size <= 3}
        cards = Counter(card for _, pile in game.position.piles() for card in pile)
        assert cards == Counter(rules.pack())
        assert [pile.name for pile in view_game(game).table.piles] == list(rules.pile)


def test_only_our_own_shapes_are_summed_up_for_the_searches():
    assert rules_for("klondike").is_summed_up
    assert not any(rules.is_summed_up for rules in OTHER_SHAPES)


def test_cells_hold_one_card_each_and_make_room_for_runs():
    others = {f"t{number}": "KC" for number in range(3, 9)}
    position = table(WITH_CELLS, t1="9H 8S 7H 6S", t2="TC", **others)
    assert Move.parse("t1-t2:4") in legal_moves(position)
    position = after(position, "t3-c1 t4-c2 t5-t3 t6-t4 t7-t5 t8-t6")
    assert refusal(position, "t2-c1") == "It is taken."
    assert spell(after(position, "t1-t2:4 c1-t1"), "t1") == "KC"


def test_a_pair_leaves_together_once_both_cards_are_free():
    position = table(WITH_PAIRS, t21="4C", t27="9H", t28="KD", w="9S", s="4D")
    assert "comes free" in refusal(position, "w-t21")
    position = after(position, "s-t27 t28-f1")
    assert not position.is_won
    won = after(position, "w-t21")
    assert (won.is_won, spell(won, "f1")) == (True, "9H 4D KD 4C 9S")


def test_turning_the_waste_over_need_not_draw():
    position = after(table(WITH_PAIRS, t28="2C", w="9S 5H"), "draw")
    assert (spell(position, "s"), position.waste, position.face_down("s")) == ("5H 9S", (), 1)


def test_a_covered_card_turns_when_it_comes_free():
    assert len(Deal.numbered(WITH_PEAKS, 1).start().waste) == 1
    position = table(WITH_PEAKS, t10="5C |", t19="KH", t20="AS", w="QD", s="9C")
    assert after(position, "t19-w").face_down("t10") == 1
    position = after(position, "t19-w t20-w")
    assert position.face_down("t10") == 0


def test_passes_run_out():
    position = after(Deal.numbered(THREE_PASSES, 1).start(), "draw " * 24)
    assert "last pass" in refusal(position, "draw")
