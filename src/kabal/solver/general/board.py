"""A position as kernels change it, and packed for storing.

The waste and the stock are one pile here, in the order of drawing. Its first ``waste`` cards have
been drawn.
"""

from collections import Counter
from ctypes import Array, Structure, c_int8
from typing import TypeAlias

from kabal.engine.cards import SUITS
from kabal.engine.position import Position
from kabal.solver.back_end import zeroed
from kabal.solver.general.game import NO_CARD, Game, code_of
from kabal.solver.jit import copy_bytes, kernel, wide

MOST_CARDS = 104
MOST_FOUNDATIONS = 8
STOCK = 10
"""Piles are numbered: the columns, the stock, and then the foundations."""
FIRST_FOUNDATION = STOCK + 1

_COUNTS = (
    ("size", c_int8 * (STOCK + 1)),
    ("hidden", c_int8 * (STOCK + 1)),
    # An empty foundation is kept for one suit, and shows that suit's card of rank 0.
    ("tops", c_int8 * MOST_FOUNDATIONS),
    ("waste", c_int8),
)
PACKED_FIELDS = (*_COUNTS, ("cards", c_int8 * MOST_CARDS))
"""What a record must begin with for a board to be packed into it."""


class Board(Structure):
    """A position."""

    _fields_ = (*_COUNTS, ("cards", c_int8 * MOST_CARDS * (STOCK + 1)))


Boards: TypeAlias = Array[Board]
_CARDS_START = Board.cards.offset


def board_of(position: Position) -> Board:
    """Lay a position out for the kernels."""
    board = zeroed(Board)
    piles = {**dict(enumerate(position.columns)), STOCK: position.waste + position.stock[::-1]}
    if sum(map(len, [*piles.values(), *position.foundations])) > MOST_CARDS:
        raise ValueError(f"A board holds at most {MOST_CARDS} cards.")
    for pile, cards in piles.items():
        board.size[pile] = len(cards)
        board.cards[pile][: len(cards)] = [code_of(card) for card in cards]
    board.hidden[: len(position.hidden)] = position.hidden
    board.waste = len(position.waste)
    begun = [pile[-1] for pile in position.foundations if pile]
    to_begin = Counter(position.rules.suits) - Counter(card.suit for card in begun)
    tops = [*map(code_of, begun), *map(SUITS.index, to_begin.elements())]
    board.tops[: len(tops)] = tops
    return board


@kernel
def top_of(board: Board, column: int) -> int:
    """Return a column's last card, or `NO_CARD`."""
    size = board.size[column]
    return wide(board.cards[column][size - 1]) if size else NO_CARD


@kernel
def cards_left(board: Board) -> int:
    """Count the cards that are not on a foundation: none when the game is won."""
    count = 0
    for pile in range(STOCK + 1):
        count += board.size[pile]
    return count


@kernel
def columns_keep_places(game: Game, board: Board) -> bool:
    """Whether it matters which column is which, as it does while cards are to be dealt to them."""
    return bool(game.draw == 0 and board.size[STOCK] > 0)


@kernel
def pack(board: Board, packed: Structure) -> None:
    """Store a board in an eighth of the room."""
    copy_bytes(board, 0, packed, 0, _CARDS_START)
    end = _CARDS_START
    for pile in range(STOCK + 1):
        copy_bytes(board, _CARDS_START + pile * MOST_CARDS, packed, end, board.size[pile])
        end += board.size[pile]


@kernel
def unpack(packed: Structure, board: Board) -> None:
    """Undo `pack`."""
    copy_bytes(packed, 0, board, 0, _CARDS_START)
    end = _CARDS_START
    for pile in range(STOCK + 1):
        copy_bytes(packed, end, board, _CARDS_START + pile * MOST_CARDS, board.size[pile])
        end += board.size[pile]
