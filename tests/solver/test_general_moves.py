"""The win finder's kernels play by the same rules as the engine."""

import random
from ctypes import c_int64

import pytest

from harness.tables import DOUBLE, DOUBLE_THREE, SPIDER, THIEVES, miniature_of, table
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE
from kabal.solver.back_end import zeroed
from kabal.solver.budget import Budget
from kabal.solver.general.board import STOCK, Board, Boards, board_of
from kabal.solver.general.game import ANY_CARD, Game, game_of
from kabal.solver.general.identity import fingerprint, is_equivalent
from kabal.solver.general.moves import MOST_MOVES, Moves, play
from kabal.solver.general.moves import legal_moves as list_moves
from kabal.solver.general.search import search
from kabal.solver.jit import copy, entry
from tests.support.general import every_covered_variant


@entry
def play_each(game: Game, board: Board, cards: int, moves: Moves, children: Boards):
    count = list_moves(game, board, cards, moves)
    for index in range(count):
        copy(board, children[index])
        play(game, children[index], moves[index])
    return count


@entry
def compare(game: Game, board: Board, other: Board):
    return is_equivalent(game, board, other), fingerprint(game, board) == fingerprint(game, other)


def described(game, board):
    piles = tuple(bytes(board.cards[pile][: board.size[pile]]) for pile in range(STOCK + 1))
    return piles, bytes(board.hidden), board.waste, tuple(sorted(board.tops[: game.foundations]))


def engine_children(position):
    """Yield what each legal move leads to. With a redeal, drawing is part of the next move."""
    redeal = position.rules.redeal
    yield from (apply(position, m) for m in legal_moves(position) if m != DRAW or not redeal)
    met = set()
    while redeal and DRAW in legal_moves(position) and len(position.waste) not in met:
        met.add(len(position.waste))
        position = apply(position, DRAW)
        yield from (apply(position, m) for m in legal_moves(position) if m.source == WASTE)


def assert_same_moves(position):
    game, children = game_of(position.rules), zeroed(Board * MOST_MOVES)
    moves = zeroed(c_int64 * MOST_MOVES)
    count = play_each(game, board_of(position), ANY_CARD, moves, children)
    expected = {described(game, board_of(child)) for child in engine_children(position)}
    assert {described(game, child) for child in children[:count]} == expected, position


@every_covered_variant
def test_moves_agree_with_the_engine_all_through_a_game(rules):
    chance = random.Random(1)
    starts = (Deal.numbered(rules, number).start() for number in range(1001, 1020))
    position, line = next((s, m) for s in starts if (m := search(s, Budget(nodes=50_000)).moves))
    for step, move in enumerate(line):
        if step % (len(line) // 20) == 0:
            strayed = position
            for _ in range(3):
                assert_same_moves(strayed)
                strayed = apply(strayed, chance.choice(legal_moves(strayed)))
                if not legal_moves(strayed):
                    break
        position = apply(position, move)


@pytest.mark.parametrize(
    "position",
    [
        table(SPIDER, t1="5S 4S", t2="6H", s="2C 3C 4C"),
        table(SPIDER, t1="KH | 2D 3D 4D 5D 6D 7D 8D 9D TD JD", s="2C 3C 4C"),
        table(
            miniature_of(SPIDER, top_rank=3, columns=(1, 1)), t1="AH | 3S 2S", t2="2H", s="AS 3H"
        ),
        table(miniature_of(THIEVES, columns=(1,) * 4), t1="9H 5S 4S 3S", t2="6S", w="AC", s="2C"),
        table(DOUBLE_THREE, t1="5S", f1="4H", f2="4H", w="4D 5H", s="AC 4D KS AS 2C"),
    ],
    ids=["few cards", "no deal to gaps", "a deal ends a run", "room for a run", "mid-pass"],
)
def test_moves_agree_with_the_engine_in_rare_positions(position):
    assert_same_moves(position)


@pytest.mark.parametrize(
    ("rules", "one", "other", "are_same"),
    [
        (SPIDER, {"t1": "5S", "t2": "6H"}, {"t1": "6H", "t3": "5S"}, True),
        (SPIDER, {"t1": "5S", "t2": "6H", "s": "2C"}, {"t1": "6H", "t2": "5S", "s": "2C"}, False),
        (SPIDER, {"t1": "6S | 5S"}, {"t1": "6S 5S"}, False),
        (SPIDER, {"t1": "5S", "t2": "5S", "t3": "6H"}, {"t1": "5S", "t2": "6H", "t3": "6H"}, False),
        (DOUBLE, {"w": "2C", "s": "3C 4C 5C"}, {"s": "2C 3C 4C 5C"}, True),
        (DOUBLE_THREE, {"w": "2C", "s": "3C 4C 5C"}, {"s": "2C 3C 4C 5C"}, False),
        (DOUBLE_THREE, {"w": "2C 3C 4C", "s": "5C"}, {"s": "2C 3C 4C 5C"}, True),
        (THIEVES, {"w": "2C", "s": "3C"}, {"s": "2C 3C"}, False),
    ],
)
def test_boards_are_merged_only_where_the_difference_cannot_matter(rules, one, other, are_same):
    boards = (board_of(table(rules, **piles)) for piles in (one, other))
    assert compare(game_of(rules), *boards) == (are_same, are_same)
