"""The rules of FreeCell, Pyramid and TriPeaks, a limit on passes, and their refusals."""

import pytest

from harness.tables import FREECELL, ONE_PASS, PYRAMID, THREE_PASSES, TRIPEAKS, after, spell, table
from kabal import IllegalMoveError, Move
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.games import all_rules

KINGS = {f"t{number}": "KC" for number in range(1, 9)}
RUN = "QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S"


def refusal(position, move):
    with pytest.raises(IllegalMoveError) as refused:
        apply(position, Move.parse(move))
    return str(refused.value)


def test_other_shapes_are_not_summed_up_for_the_searches():
    others = {rules for rules in all_rules() if not rules.is_summed_up}
    assert others == {FREECELL, PYRAMID, TRIPEAKS}
    assert {rules for rules in all_rules() if not rules.builds_down} == {PYRAMID, TRIPEAKS}


@pytest.mark.parametrize(
    ("cells", "gaps", "most"), [(0, 1, 1), (4, 1, 5), (0, 2, 2), (2, 2, 6), (1, 3, 8)]
)
def test_a_run_too_long_is_refused_with_the_number_that_can_move(cells, gaps, most):
    full = {f"c{number}": "KD" for number in range(cells + 1, 5)}
    empty = {f"t{number + 2}": "" for number in range(gaps)}
    position = table(FREECELL, **KINGS | empty | full | {"t1": RUN})
    assert Move("t1", "t2", most) in legal_moves(position)
    assert f"you can move only {most} there" in refusal(position, f"t1-t2:{most + 1}")


@pytest.mark.parametrize(
    ("rules", "piles", "move", "cause"),
    [
        (FREECELL, {"t1": "9H", "c1": "TS"}, "t1-c1", "holds one card"),
        (FREECELL, {"t1": "9H 8S"}, "t1-c1:2", "holds one card"),
        (FREECELL, {"t1": "9H 8H"}, "t1-t2:2", "red and black in turn"),
        (FREECELL, {"f1": "3H", "t1": "4S"}, "f1-t1", "Nothing comes back"),
        (FREECELL, {"t1": "4S"}, "draw", "no stock"),
        (PYRAMID, {"t21": "4C", "t27": "2H", "w": "9S"}, "w-t21", "comes free"),
        (PYRAMID, {"t21": "4C", "t27": "2H", "w": "8S"}, "w-t21", "comes free"),
        (PYRAMID, {"t21": "4C", "t27": "9H"}, "t27-t21", "comes free"),
        (PYRAMID, {"t21": "KC", "t27": "9H"}, "t21-f1", "comes free"),
        (PYRAMID, {"t27": "9H", "s": "5D"}, "s-t27", "add up to 13"),
        (PYRAMID, {"t27": "9H", "s": "5D"}, "s-w", "no card there"),
        (PYRAMID, {"t27": "9H"}, "t27-f1", "Only a king"),
        (TRIPEAKS, {"t10": "5C |", "t19": "2H", "w": "4D"}, "t10-w", "comes free"),
        (TRIPEAKS, {"t19": "4H", "w": "4D"}, "t19-w", "one higher or one lower"),
        (TRIPEAKS, {"t19": "4H", "t20": "5S", "w": "9D"}, "t19-t20", "on the waste"),
        (TRIPEAKS, {"t19": "4H", "s": "5S", "w": "9D"}, "t19-s", "Cards go on the waste"),
        (TRIPEAKS, {"t19": "4H", "w": "9D"}, "draw", "only once"),
        (ONE_PASS, {"t1": "4H", "w": "9D"}, "draw", "only once"),
    ],
)
def test_a_refusal_gives_the_reason_of_its_own_game(rules, piles, move, cause):
    assert cause in refusal(table(rules, **piles), move)


def test_a_pair_leaves_together_and_only_the_pyramid_has_to_go():
    position = table(PYRAMID, t21="4C", t27="9H", t28="KD", w="2C 9S", s="4D 3H")
    position = after(position, "s-t27 t28-f1")
    assert not position.is_won
    won = after(position, "w-t21")
    assert (won.is_won, spell(won, "f1")) == (True, "9H 4D KD 4C 9S")


def test_turning_the_waste_over_need_not_draw():
    position = after(table(PYRAMID, t28="2C", w="9S 5H"), "draw")
    assert (spell(position, "s"), position.waste, position.face_down("s")) == ("5H 9S", (), 1)


def test_a_covered_card_turns_when_it_comes_free_and_king_and_ace_are_neighbours():
    position = table(TRIPEAKS, t10="5C |", t19="KH", t20="AS", w="QD", s="9C")
    assert after(position, "t19-w").face_down("t10") == 1
    assert after(position, "t19-w t20-w").face_down("t10") == 0


@pytest.mark.parametrize(
    ("rules", "left"),
    [(THREE_PASSES, [3] * 8 + [2] * 8 + [1] * 8), (PYRAMID, [3] * 24 + [2] * 25 + [1] * 25)],
    ids=["klondike", "pyramid"],
)
def test_a_pass_is_over_when_the_stock_is_empty(rules, left):
    position = Deal.numbered(rules, 1).start()
    for passes in left:
        assert position.passes_left == passes
        position = after(position, "draw")
    assert position.passes_left == 0
    assert "last pass" in refusal(position, "draw")


@pytest.mark.parametrize("rules", [PYRAMID, TRIPEAKS], ids=["pyramid", "tripeaks"])
def test_places_that_share_a_key_are_never_free_at_once(rules):
    for pile in rules.covered:
        assert pile.key in {rules.pile[name].key for name in pile.covered_by}
    rows = [(pile.place.y, pile.key) for pile in rules.row("t")]
    assert len(set(rows)) == len(rows)
