"""Finds the shortest ways to turn a hidden card. It never looks at which card that is."""

from ctypes import Structure, c_int32, c_int64

from kabal.solver.jit import kernel, scramble, wide
from kabal.solver.klondike.frontier import NONE
from kabal.solver.klondike.moves import Moves, take_first, worth_trying
from kabal.solver.klondike.state import (
    COLUMNS,
    Layout,
    Table,
    after,
    canonical,
    size_in_place,
)

MOST_NODES = 1 << 15


class Sweep(Structure):
    """The positions that a search has met, by moves that turn no card."""

    _fields_ = (
        ("size", c_int64),
        ("limit", c_int64),
        # A slot is in use if it has the current round's number, so nothing needs clearing.
        ("round", c_int64),
        ("slots", c_int64 * 2 * (2 * MOST_NODES)),
        ("keys", c_int64 * MOST_NODES),
        ("parents", c_int32 * MOST_NODES),
        ("moves", c_int32 * MOST_NODES),
    )


@kernel
def covering(layout: Layout, key: int, least: int) -> int:
    """Return the face-up cards that lie directly on at least so many hidden ones."""
    cards = 0
    for column in range(COLUMNS):
        size = size_in_place(layout, key, column)
        cards |= layout.last[column][size] if size > least else 0
    return cards


@kernel
def begin(sweep: Sweep, key: int, limit: int) -> None:
    """Start a sweep of at most `limit` positions, a power of two."""
    sweep.round += 1
    sweep.size, sweep.limit = 0, limit
    visit(sweep, key, wide(NONE), wide(NONE))


@kernel
def visit(sweep: Sweep, key: int, parent: int, move: int) -> None:
    """Add a node, unless its position has been met or there is no room."""
    slots, mask, node = sweep.slots, 2 * sweep.limit - 1, sweep.size
    if node == sweep.limit:
        return
    slot = scramble(key) & mask
    while slots[slot][0] == sweep.round:
        if slots[slot][1] == key:
            return
        slot = slot + 1 & mask
    slots[slot][0], slots[slot][1] = sweep.round, key
    sweep.keys[node], sweep.parents[node], sweep.moves[node] = key, parent, move
    sweep.size += 1


@kernel
def split_moves(layout: Layout, key: int, table: Table) -> tuple[Moves, Moves]:
    """Return the moves worth trying that turn a card or use up a limited stock, and the others."""
    upward, across = worth_trying(layout, key, table)
    cover = covering(layout, key, wide(1)) | (table.stock if layout.passes else 0)
    return Moves(upward & cover, across & cover), Moves(upward & ~cover, across & ~cover)


@kernel
def expand(layout: Layout, sweep: Sweep, node: int, table: Table, moves: Moves) -> None:
    """Queue the positions that these moves lead to."""
    key = sweep.keys[node]
    while moves.upward | moves.across:
        move, moves = take_first(moves)
        visit(sweep, canonical(layout, after(layout, key, table, move)), node, move)
