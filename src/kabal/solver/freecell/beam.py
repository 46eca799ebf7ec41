"""Looks for a short win: all the best boards after one step, then after two, and so on."""

from kabal.solver.freecell.board import MOST_STEPS, cards_left, lay_out, settled
from kabal.solver.freecell.costs import set_tolls
from kabal.solver.freecell.frontier import (
    NONE,
    Nodes,
    Options,
    Slots,
    Store,
    Task,
    begin,
    board_at,
    drop_options,
    expand,
    take,
)
from kabal.solver.freecell.table import Table
from kabal.solver.freecell.weights import Weights
from kabal.solver.jit import entry


@entry
def sweep(
    table: Table,
    weights: Weights,
    task: Task,
    nodes: Nodes,
    options: Options,
    slots: Slots,
    width: int,
    salt: int,
) -> int:
    """Return a winning node, or `NONE` when the boards or the store run out."""
    store, start = Store(nodes, options, slots), settled(task.layout, lay_out(table, task.layout))
    set_tolls(task.layout, weights, task.tolls, start.misfits, salt)
    begin(task, store, len(nodes), start)
    first = 0
    while first < task.size:
        drop_options(task)
        for node in range(first, task.size):
            if not cards_left(board_at(store, node)):
                return node
            if task.options + MOST_STEPS <= len(options):
                expand(task, store, weights, node)
        first = task.size
        while task.size < min(first + width, len(nodes)) and take(task, store) != NONE:
            pass
    return NONE
