"""The complete search: always on from the board that looks nearest a win, and none twice."""

from kabal.solver.freecell.board import MOST_STEPS, cards_left, lay_out, settled
from kabal.solver.freecell.costs import set_tolls
from kabal.solver.freecell.frontier import (
    NONE,
    OPTIONS_PER_NODE,
    Nodes,
    Options,
    Slots,
    Store,
    Task,
    begin,
    board_at,
    expand,
    take,
)
from kabal.solver.freecell.table import Table
from kabal.solver.freecell.weights import Weights
from kabal.solver.jit import entry, kernel

EXHAUSTED, PAUSED, FULL = -1, -2, -3
SMALL_STORE = 1 << 13
"""Enough nodes for nearly every deal."""
_FIRST_ROOM = 320


@entry
def advance(
    table: Table,
    weights: Weights,
    task: Task,
    nodes: Nodes,
    options: Options,
    slots: Slots,
    limit: int,
) -> int:
    """Search until `limit` nodes are expanded. Return a winning node, or why there is none."""
    return search_on(table, weights, task, Store(nodes, options, slots), limit)


@kernel
def search_on(table: Table, weights: Weights, task: Task, store: Store, limit: int) -> int:
    """An attempt that fills its room gives way to one with more, and other tolls.

    That escapes a bad early choice. A large store goes whole to one attempt.
    """
    while task.expanded < limit:
        room, most = task.capacity, len(store.nodes)
        if task.size == room or task.options + MOST_STEPS > OPTIONS_PER_NODE * room:
            if room == most:
                return FULL
            wanted = most if most > SMALL_STORE else max(room * 11 // 8, _FIRST_ROOM)
            start = settled(task.layout, lay_out(table, task.layout))
            set_tolls(task.layout, weights, task.tolls, start.misfits, task.attempts)
            begin(task, store, min(wanted, most), start)
            task.attempts += 1
            node = 0
        else:
            node = take(task, store)
        if node == NONE:
            return EXHAUSTED
        if not cards_left(board_at(store, node)):
            return node
        expand(task, store, weights, node)
    return PAUSED
