"""A position as kernels change it, and packed for storing.

The waste and the stock are one pile, the talon, in the order of drawing. Its first ``waste``
cards have been drawn.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from kabal.engine.cards import SUITS
from kabal.engine.position import Position
from kabal.solver.general.game import NO_CARD, Game, code_of
from kabal.solver.jit import kernel, wide

MOST_CARDS = 104
MOST_FOUNDATIONS = 8
TALON = 10
"""Piles are numbered: the columns, the talon, and then the foundations."""
FIRST_FOUNDATION = TALON + 1

_COUNTS = [
    ("size", np.int8, TALON + 1),
    ("hidden", np.int8, TALON + 1),
    # An empty foundation is kept for one suit, and shows that suit's card of rank 0.
    ("tops", np.int8, MOST_FOUNDATIONS),
    ("waste", np.int8),
]
BOARD = np.dtype([*_COUNTS, ("cards", np.int8, (TALON + 1, MOST_CARDS))])
PACKED_FIELDS = [*_COUNTS, ("cards", np.int8, MOST_CARDS)]
_CARDS_START = np.dtype(_COUNTS).itemsize

Board: TypeAlias = np.void
"""One record of `BOARD`."""
Boards: TypeAlias = NDArray[np.void]
Packed: TypeAlias = np.void
"""Any record that begins with the `PACKED_FIELDS`."""


def board_of(position: Position) -> Board:
    """Lay a position out for the kernels."""
    board: Board = np.zeros(1, BOARD)[0]
    talon = position.waste + position.stock[::-1]
    piles = {**dict(enumerate(position.columns)), TALON: talon}
    if sum(map(len, [*piles.values(), *position.foundations])) > MOST_CARDS:
        raise ValueError(f"A board holds at most {MOST_CARDS} cards.")
    for pile, cards in piles.items():
        board["size"][pile] = len(cards)
        board["cards"][pile, : len(cards)] = [code_of(card) for card in cards]
    board["hidden"][: len(position.hidden)] = position.hidden
    board["waste"] = len(position.waste)
    begun = [pile[-1] for pile in position.foundations if pile]
    to_begin = Counter(position.rules.suits) - Counter(card.suit for card in begun)
    tops = [*map(code_of, begun), *map(SUITS.index, to_begin.elements())]
    board["tops"][: len(tops)] = tops
    return board


@intrinsic  # type: ignore[untyped-decorator]
def _copy(_context: object, board: Any, duplicate: Any) -> Any:  # noqa: ANN401
    def generate(context: Any, builder: Any, _signature: object, values: Any) -> None:  # noqa: ANN401
        size = context.get_constant(types.intp, board.size)
        cgutils.raw_memcpy(builder, values[1], values[0], size, 1)

    return types.void(board, duplicate), generate


copy = cast("Callable[[Board, Board], None]", _copy)
"""Copies a board to another. Assigning the record would compile to one instruction a byte."""


@intrinsic  # type: ignore[untyped-decorator]
def _copy_part(_context: object, source: Any, _at: Any, target: Any, _to: Any, _size: Any) -> Any:  # noqa: ANN401
    def generate(_context: object, builder: Any, _signature: object, values: Any) -> None:  # noqa: ANN401
        origin, goal = (
            cgutils.pointer_add(builder, record, offset, cgutils.voidptr_t)
            for record, offset in (values[:2], values[2:4])
        )
        cgutils.raw_memcpy(builder, goal, origin, values[4], 1)

    return types.void(source, types.intp, target, types.intp, types.intp), generate


_copy_bytes = cast("Callable[[np.void, int, np.void, int, int], None]", _copy_part)
"""Copies between places in two records. A loop for each pile would take seconds to compile."""


@kernel
def top_of(board: Board, column: int) -> int:
    """Return a column's last card, or `NO_CARD`."""
    size = board["size"][column]
    return wide(board["cards"][column, size - 1]) if size else NO_CARD


@kernel
def cards_left(board: Board) -> int:
    """Count the cards that are not on a foundation: none when the game is won."""
    count = 0
    for pile in range(TALON + 1):
        count += board["size"][pile]
    return count


@kernel
def columns_keep_places(game: Game, board: Board) -> bool:
    """Whether it matters which column is which, as it does while cards are to be dealt to them."""
    return bool(game["draw"] == 0 and board["size"][TALON] > 0)


@kernel
def pack(board: Board, packed: Packed) -> None:
    """Store a board in an eighth of the room."""
    _copy_bytes(board, 0, packed, 0, _CARDS_START)
    end = _CARDS_START
    for pile in range(TALON + 1):
        _copy_bytes(board, _CARDS_START + pile * MOST_CARDS, packed, end, board["size"][pile])
        end += board["size"][pile]


@kernel
def unpack(packed: Packed, board: Board) -> None:
    """Undo `pack`."""
    _copy_bytes(packed, 0, board, 0, _CARDS_START)
    end = _CARDS_START
    for pile in range(TALON + 1):
        _copy_bytes(packed, end, board, _CARDS_START + pile * MOST_CARDS, board["size"][pile])
        end += board["size"][pile]
