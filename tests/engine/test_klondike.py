"""Each rule of Klondike."""

import pytest

from harness.tables import DRAW_ONE, DRAW_THREE, after, spell, table
from kabal import IllegalMoveError, Move
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply


def test_columns_are_dealt_row_by_row_and_the_rest_is_the_stock():
    start = Deal.of_cards(DRAW_ONE, DRAW_ONE.pack()).start()
    assert [[card.serial + 1 for card in column] for column in start.columns] == [
        [1],
        [2, 8],
        [3, 9, 14],
        [4, 10, 15, 19],
        [5, 11, 16, 20, 23],
        [6, 12, 17, 21, 24, 26],
        [7, 13, 18, 22, 25, 27, 28],
    ]
    assert start.hidden == (0, 1, 2, 3, 4, 5, 6)
    assert (len(start.stock), start.waste, start.foundations) == (24, (), ((),) * 4)
    assert after(start, "draw").waste[0].serial + 1 == 29


def test_a_card_goes_only_on_one_higher_of_the_other_colour():
    pack = [str(card) for card in DRAW_ONE.pack()]
    fits = {
        (card, base)
        for card in pack
        for base in pack
        if Move("w", "t1") in legal_moves(table(w=card, t1=base))
    }
    assert fits == {
        (low + suit, high + other)
        for low, high in zip("A23456789TJQ", "23456789TJQK", strict=True)
        for suit, others in {"C": "DH", "S": "DH", "D": "CS", "H": "CS"}.items()
        for other in others
    }


@pytest.mark.parametrize("foundation", ["f1", "f2", "f3", "f4"])
@pytest.mark.parametrize("ace", ["AC", "AD", "AH", "AS"])
def test_any_empty_foundation_takes_any_ace(foundation, ace):
    assert spell(after(table(t1=ace), f"t1-{foundation}"), foundation) == ace


@pytest.mark.parametrize(
    ("piles", "move", "expected"),
    [
        ({"w": "3H", "f2": "2H"}, "w-f2", {"w": "", "f2": "AH 2H 3H"}),
        ({"t1": "TS 9H 8C", "t2": "JD"}, "t1-t2:3", {"t1": "", "t2": "JD TS 9H 8C"}),
        ({"t1": "TS 9H 8C", "t2": "TC"}, "t1-t2:2", {"t1": "TS", "t2": "TC 9H 8C"}),
        ({"w": "KD"}, "w-t4", {"t4": "KD"}),
        ({"t1": "2C | KD QS"}, "t1-t4:2", {"t1": "2C", "t4": "KD QS"}),
        ({"f1": "3H", "t1": "4S"}, "f1-t1", {"f1": "AH 2H", "t1": "4S 3H"}),
    ],
    ids=["build up", "whole run", "part of a run", "king to gap", "king's run", "take back"],
)
def test_legal_move(piles, move, expected):
    position = after(table(**piles), move)
    assert {name: spell(position, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("piles", "move", "cause"),
    [
        ({"w": "9H", "t1": "TD"}, "w-t1", "other colour"),
        ({"w": "KH", "t1": "AS"}, "w-t1", "one higher"),
        ({"w": "QH"}, "w-t1", "Only a king"),
        ({"t2": "KS QH"}, "t2-t1", "Only a king"),
        ({"t1": "TS 9H", "t2": "TC"}, "t1-t2:2", "one higher"),
        ({"t1": "TS | 9H", "t2": "JD"}, "t1-t2:2", "hidden"),
        ({"t1": "TS", "t2": "JD"}, "t1-t2:2", "so many"),
        ({"w": "TS 9H", "t2": "JD"}, "w-t2:2", "top card"),
        ({"f1": "3H", "t2": "3S"}, "f1-t2:2", "top card"),
        ({"w": "2H"}, "w-f1", "ace"),
        ({"w": "2D", "f1": "AH"}, "w-f1", "suit"),
        ({"w": "3H", "f1": "AH"}, "w-f1", "foundation"),
        ({"t1": "2H AS", "f1": "AH"}, "t1-f1:2", "one"),
        ({"f1": "AH"}, "f1-f2", "foundation"),
        ({"t1": "KH"}, "t1-t1", "already"),
        ({"t1": "KH"}, "t1-w", "waste"),
        ({"t1": "KH"}, "t1-s", "stock"),
        ({"s": "KH"}, "s-t1", "stock"),
        ({}, "w-t1", "empty"),
        ({}, "draw", "empty"),
        ({"w": "KH"}, "w-t8", "no pile “t8”"),
        ({"w": "AH"}, "w-f5", "no pile “f5”"),
    ],
)
def test_a_refusal_names_its_cause(piles, move, cause):
    with pytest.raises(IllegalMoveError, match=f"(?i){cause}"):
        apply(table(**piles), Move.parse(move))


def test_only_the_card_that_comes_free_turns():
    position = table(t1="2C 5D | 9H 8S", t2="TS", t3="9D")
    assert after(position, "t1-t3").hidden[0] == 2
    assert after(position, "t1-t2:2").hidden[0] == 1


def test_draw_one_turns_one_card_and_only_the_top_one_plays():
    position = after(table(s="AC 5D 9H"), "draw draw")
    assert (spell(position, "w"), spell(position, "s")) == ("AC 5D", "9H")
    assert legal_moves(position) == [Move.parse("draw")]


def test_draw_three_turns_three_or_those_that_remain():
    position = after(table(DRAW_THREE, s="2C 3C 4C 5C 6C"), "draw")
    assert spell(position, "w") == "2C 3C 4C"
    assert spell(after(position, "draw"), "w") == "2C 3C 4C 5C 6C"


def test_playing_from_the_fan_frees_the_card_under_it_even_past_the_fan():
    position = after(table(DRAW_THREE, s="9D 9H 4C 3C 2C AC"), "draw draw w-f1 w-f1 w-f1 w-f1")
    assert spell(position, "w") == "9D 9H"


@pytest.mark.parametrize(("rules", "waste"), [(DRAW_ONE, "2C"), (DRAW_THREE, "2C 3C 4C")])
def test_the_empty_stock_turns_the_waste_over_and_draws_at_once(rules, waste):
    position = after(table(rules, w="2C 3C 4C 5C"), "draw")
    assert spell(position, "w") == waste
    assert spell(position, "s").startswith("5C")


def test_passes_through_the_stock_are_unlimited():
    position = table(w="2C 3C 4C 5C")
    assert after(position, "draw " * 400) == position


def test_the_game_is_won_when_the_last_card_goes_up():
    position = table(f1="KC", f2="KD", f3="KH", f4="QS", t1="KS")
    assert not position.is_won
    assert after(position, "t1-f4").is_won
