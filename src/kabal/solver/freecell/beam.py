"""Looks for a short win: all the best boards after one step, then after two, and so on."""

from kabal.solver.freecell.best_first import PAUSED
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
    limit: int,
) -> int:
    """Return a winning node, or `NONE` when the boards or the store run out.

    It begins if the task has no nodes, and pauses at the first layer after `limit` are expanded.
    """
    store = Store(nodes, options, slots)
    if not task.size:
        start = settled(task.layout, lay_out(table, task.layout))
        set_tolls(task.layout, weights, task.tolls, start.misfits, salt)
        begin(task, store, len(nodes), start)
        task.layer = 0
    while task.layer < task.size:
        if task.expanded >= limit:
            return PAUSED
        drop_options(task)
        for node in range(task.layer, task.size):
            if not cards_left(board_at(store, node)):
                return node
            if task.options + MOST_STEPS <= len(options):
                expand(task, store, weights, node)
        task.layer = task.size
        while task.size < min(task.layer + width, len(nodes)) and take(task, store) != NONE:
            pass
    return NONE
