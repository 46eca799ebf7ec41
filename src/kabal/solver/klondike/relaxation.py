"""Proves losses in the easiest game, which remembers only which dealt cards have not moved yet.

Between two moves of such cards, all others may jump to any arrangement that the rules allow: in
the columns, on the foundations or, if they were there, back in the stock.
"""

from ctypes import Structure, c_int8, c_int64

from kabal.solver.jit import kernel, lowest_bit, wide
from kabal.solver.klondike.arrangements import IMPOSSIBLE, arrange, before, freed, plausible_moves
from kabal.solver.klondike.moves import take_first
from kabal.solver.klondike.state import COLUMN_MASK, Layout, read_columns


class Memo(Structure):
    """The fate of each set of dealt cards that has been searched, and the path being searched."""

    _fields_ = (
        ("path", c_int64 * 52),
        ("untried", c_int64 * 52),
        ("fates", c_int8 * (COLUMN_MASK + 1)),
    )


_LOST, _WON = 1, 2


@kernel
def _movable(layout: Layout, columns: int, helpers: int) -> int:
    in_place, locked, _ = read_columns(layout, columns)
    table = freed(layout, locked, layout.pack & ~(in_place | helpers), helpers)
    movable, moves = 0, plausible_moves(layout, table, wide(0))
    while moves.upward | moves.across:
        move, moves = take_first(moves)
        if arrange(layout, table, before(table, move, wide(0)), wide(0)) != IMPOSSIBLE:
            movable |= 1 << (move >> 1)
    return movable


@kernel
def may_be_won(layout: Layout, memo: Memo, key: int, helpers: int) -> bool:
    """Search the easier game in which the whole stock helps. A memo serves one layout."""
    fates, path, untried = memo.fates, memo.path, memo.untried
    columns, depth = key & COLUMN_MASK, -1
    while True:
        if columns == 0 or fates[columns] == _WON:
            for step in range(depth + 1):
                fates[path[step]] = _WON
            return True
        if fates[columns] != _LOST:
            depth += 1
            path[depth], untried[depth] = columns, _movable(layout, columns, helpers)
        while depth >= 0 and not untried[depth]:
            fates[path[depth]] = _LOST
            depth -= 1
        if depth < 0:
            return False
        card = lowest_bit(untried[depth])
        untried[depth] ^= 1 << card
        columns = path[depth] - (1 << layout.shift[layout.home[card]])
