"""Proves losses in the easiest game, which remembers only which dealt cards have not moved yet.

Between two moves of such cards, all others may jump to any arrangement that the rules allow: in
the columns, on the foundations or, if they were there, back in the stock.
"""

from ctypes import Structure, c_int64, c_uint8

from kabal.solver.jit import kernel, lowest_bit, wide
from kabal.solver.klondike.arrangements import IMPOSSIBLE, arrange, before, freed, plausible_moves
from kabal.solver.klondike.moves import Moves, take_first
from kabal.solver.klondike.state import COLUMN_MASK, Layout, read_columns


class Memo(Structure):
    """The fate of each set of dealt cards that has been searched, and the path being searched."""

    _fields_ = (
        ("path", c_int64 * 52),
        ("untried", c_int64 * 52),
        # Two bits each, as a survey clears them for every deal.
        ("fates", c_uint8 * (COLUMN_MASK // 4 + 1)),
    )


_LOST, _WON = 1, 2


@kernel
def _fate(memo: Memo, columns: int) -> int:
    return wide(memo.fates[columns >> 2]) >> 2 * (columns & 3) & 3


@kernel
def _settle(memo: Memo, columns: int, fate: int) -> None:
    memo.fates[columns >> 2] |= fate << 2 * (columns & 3)


@kernel
def _lowest_mover(layout: Layout, columns: int, cards: int, helpers: int) -> int:
    """Return the set of the lowest of these cards that can move. Most searches need no other."""
    in_place, locked, _ = read_columns(layout, columns)
    table = freed(layout, locked, layout.pack & ~(in_place | helpers), helpers)
    upward, across = plausible_moves(layout, table, wide(0))
    cards &= upward | across
    while cards:
        card = cards & -cards
        moves = Moves(upward & card, across & card)
        while moves.upward | moves.across:
            move, moves = take_first(moves)
            if arrange(layout, table, before(table, move, wide(0)), wide(0)) != IMPOSSIBLE:
                return card
        cards ^= card
    return 0


@kernel
def may_be_won(layout: Layout, memo: Memo, key: int, helpers: int) -> bool:
    """Search the easier game in which the whole stock helps. A memo serves one layout."""
    path, untried = memo.path, memo.untried
    columns, depth = key & COLUMN_MASK, -1
    while True:
        if columns == 0 or _fate(memo, columns) == _WON:
            for step in range(depth + 1):
                _settle(memo, path[step], wide(_WON))
            return True
        if _fate(memo, columns) != _LOST:
            depth += 1
            path[depth], untried[depth] = columns, layout.pack
        mover = 0
        while depth >= 0:
            mover = _lowest_mover(layout, path[depth], untried[depth], helpers)
            if mover:
                break
            _settle(memo, path[depth], wide(_LOST))
            depth -= 1
        if depth < 0:
            return False
        untried[depth] &= -2 * mover
        columns = path[depth] - (1 << layout.shift[layout.home[lowest_bit(mover)]])
