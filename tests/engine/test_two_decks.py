"""Each rule of Double Klondike, Spider and Forty Thieves."""

from collections import Counter

import pytest

import kabal
from harness.tables import DOUBLE, DOUBLE_THREE, SPIDER, THIEVES, after, game_at, spell, table
from kabal import IllegalMoveError, Move
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
ROW = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC"


def filled(gaps=0):
    """Put a king in each of ten columns but the last few."""
    return {f"t{number}": "KD" for number in range(1, 11 - gaps)}


@pytest.mark.parametrize(
    ("game", "columns", "hidden", "stock"),
    [
        ("double-klondike", list(range(1, 10)), list(range(9)), 59),
        ("spider", [6] * 4 + [5] * 6, [5] * 4 + [4] * 6, 50),
        ("forty-thieves", [4] * 10, [0] * 10, 64),
    ],
)
def test_the_table_is_laid_out(game, columns, hidden, stock):
    start = kabal.deal(game, 1).position
    assert (list(map(len, start.columns)), list(start.hidden)) == (columns, hidden)
    assert (len(start.stock), start.foundations) == (stock, ((),) * 8)


@pytest.mark.parametrize(("suits", "letters"), [(None, "S"), (2, "SH"), (4, "CDHS")])
def test_spiders_packs_and_that_the_cards_tell_which(suits, letters):
    deal = kabal.deal("spider", 1, suits=suits).deal
    faces = [rank + suit for rank in "A23456789TJQK" for suit in letters]
    assert Counter(map(str, deal.cards)) == dict.fromkeys(faces, 8 // len(letters))
    assert kabal.deal("spider", " ".join(map(str, deal.cards))).deal == deal


@pytest.mark.parametrize(("rules", "suits"), [(DOUBLE, "CS"), (SPIDER, "CDHS"), (THIEVES, "H")])
def test_what_a_card_goes_on(rules, suits):
    bases = {str(card) for card in rules.pack()}
    fits = {b for b in bases if Move("t1", "t2") in legal_moves(table(rules, t1="9H", t2=b))}
    assert fits == {"T" + suit for suit in suits}


@pytest.mark.parametrize(
    ("rules", "piles", "move", "expected"),
    [
        (DOUBLE, {"t1": "TS 9H 8C", "t9": "JD"}, "t1-t9:3", {"t9": "JD TS 9H 8C"}),
        (DOUBLE, {"w": "AH", "f1": "AH"}, "w-f8", {"f1": "AH", "f8": "AH"}),
        (DOUBLE, {"f8": "2H", "t1": "3S"}, "f8-t1", {"t1": "3S 2H"}),
        (DOUBLE, {"w": "2C 3C"}, "draw", {"w": "2C", "s": "3C"}),
        (DOUBLE_THREE, {"w": "2C 3C 4C 5C"}, "draw", {"w": "2C 3C 4C"}),
        (SPIDER, {"t1": "TS 9H 8H", "t2": "TC"}, "t1-t2:2", {"t2": "TC 9H 8H"}),
        (SPIDER, {"t1": "TS 9H 8H"}, "t1-t10:2", {"t10": "9H 8H"}),
        (
            SPIDER,
            {**filled(), "s": f"{ROW} JC"},
            "draw",
            {"t1": "KD AC", "t10": "KD TC", "s": "JC"},
        ),
        (SPIDER, {**filled(gaps=1), "s": ROW}, "draw", {"t9": "KD 9C", "t10": "TC"}),
        (THIEVES, {"w": "5H"}, "w-t10", {"t10": "5H"}),
        (THIEVES, {"s": "2C 3C"}, "draw", {"w": "2C"}),
        (THIEVES, {"f8": "2H", "t1": "3H"}, "f8-t1", {"t1": "3H 2H"}),
    ],
)
def test_legal_move(rules, piles, move, expected):
    position = after(table(rules, **piles), move)
    assert {name: spell(position, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("rules", "piles", "move", "cause"),
    [
        (DOUBLE, {"w": "QH"}, "w-t9", "Only a king"),
        (DOUBLE, {"f1": "2H", "f2": "AH"}, "f1-f2", "one foundation to another"),
        (SPIDER, {"t1": "9H 8S", "t2": "TH"}, "t1-t2:2", "run in one suit"),
        (SPIDER, {"t1": "KH", "t2": "AH"}, "t1-t2", "one higher"),
        (SPIDER, {"t1": "AH"}, "t1-f1", "by itself"),
        (SPIDER, {"f1": "KS"}, "f1-t1", "stays"),
        (SPIDER, {**filled(gaps=1), "t1": "KD QD", "s": ROW}, "draw", "Fill every empty column"),
        (SPIDER, filled(), "draw", "stock is empty"),
        (SPIDER, {}, "w-t1", "no pile"),
        (THIEVES, {"w": "9H", "t1": "TS"}, "w-t1", "same suit"),
        (THIEVES, {"t1": "9H 8S", "t2": "TH"}, "t1-t2:2", "run in one suit"),
        (THIEVES, {"w": "2C 3C"}, "draw", "only once"),
    ],
)
def test_a_refusal_names_its_cause(rules, piles, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        apply(table(rules, **piles), Move.parse(move))


@pytest.mark.parametrize(("gaps", "longest"), [(0, 1), (1, 2), (2, 4), (3, 8)])
@pytest.mark.parametrize("to_gap", [False, True])
def test_each_other_empty_column_doubles_the_run_that_forty_thieves_moves(gaps, longest, to_gap):
    def moving(size):
        run = " ".join(KING_TO_TWO.split()[1 : size + 1])
        piles = filled(gaps) | {"t1": run, "t2": "" if to_gap else "KS"}
        return apply(table(THIEVES, **piles), Move("t1", "t2", size))

    assert spell(moving(longest), "t1") == ""
    with pytest.raises(IllegalMoveError, match="more empty columns"):
        moving(longest + 1)


def test_a_finished_run_leaves_for_the_first_empty_foundation_and_a_card_turns():
    position = after(table(SPIDER, t1=f"4D 5D | {KING_TO_TWO}", t2="AS", f1="KH"), "t2-t1")
    assert spell(position, "f2").split() == ["AS", *reversed(KING_TO_TWO.split())]
    assert (spell(position, "t1"), position.hidden[0]) == ("4D 5D", 1)


@pytest.mark.parametrize(
    ("column", "ace"), [(KING_TO_TWO, "AH"), (KING_TO_TWO.replace("KS", "KS |"), "AS")]
)
def test_a_run_of_two_suits_or_with_a_hidden_king_stays(column, ace):
    assert not any(after(table(SPIDER, t1=column, t2=ace), "t2-t1").foundations)


@pytest.mark.parametrize(
    ("piles", "move", "score"),
    [
        ({"t1": "2C | 9H", "t2": "TS"}, "t1-t2", 499),
        ({"s": ROW}, "draw", 499),
        ({"t1": f"2C | {KING_TO_TWO}", "t2": "AS"}, "t2-t1", 599),
        ({"t1": KING_TO_TWO, "t2": KING_TO_TWO, "s": "AS AS" + ROW[5:]}, "draw", 699),
    ],
    ids=["move", "deal", "finished run", "a deal that finishes two"],
)
def test_spiders_score(piles, move, score):
    game = game_at(table(SPIDER, **filled() | piles)).play(move)
    assert (game.score(), game.score(seconds=25), game.undo().score()) == (score, score - 4, 500)


@pytest.mark.parametrize("rules", [DOUBLE, THIEVES], ids=["double klondike", "forty thieves"])
def test_the_others_score_as_klondike(rules):
    game = game_at(table(rules, s="KH AS", t1="2S" if rules is THIEVES else "2H"))
    moves = ["draw", "w-t2", "draw", "w-f1", "f1-t1"]
    assert [game.play(*moves[: count + 1]).score() for count in range(5)] == [0, 5, 5, 15, 0]
