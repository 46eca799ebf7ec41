"""Deals, searches and checks many of Microsoft's deals in one call."""

from ctypes import Structure, c_uint8

from kabal.solver.freecell.best_first import PAUSED, search_on
from kabal.solver.freecell.cardsets import CARDS
from kabal.solver.freecell.frontier import Nodes, Options, Slots, Store, Task
from kabal.solver.freecell.lines import Line, trace, wins
from kabal.solver.freecell.table import Table, put
from kabal.solver.freecell.weights import Weights
from kabal.solver.jit import Numbers, entry, kernel, wide


class Batch(Structure):
    """What one deal after another is worked on with."""

    _fields_ = (("table", Table), ("task", Task), ("line", Line), ("pack", c_uint8 * CARDS))


@entry
def decide_deals(
    batch: Batch,
    weights: Weights,
    nodes: Nodes,
    options: Options,
    slots: Slots,
    deals: Numbers,
    limit: int,
) -> None:
    """Replace each number but 0 with the nodes to a win that the referee accepts, or why not."""
    table, task, store = batch.table, batch.task, Store(nodes, options, slots)
    for index in range(len(deals)):
        outcome = PAUSED
        if deals[index]:
            deal(batch, deals[index])
            task.expanded = task.attempts = task.capacity = task.size = 0
            outcome = search_on(table, weights, task, store, limit)
        if outcome >= 0:
            is_won = trace(nodes, outcome, batch.line) and wins(table, task.layout, batch.line)
            outcome = task.expanded if is_won else PAUSED
        deals[index] = outcome


@kernel
def deal(batch: Batch, number: int) -> None:
    """Lay out Microsoft's deal of a number, row by row."""
    table, pack, state = batch.table, batch.pack, number
    for pile in range(table.piles):
        table.size[pile] = 0
    for card in range(CARDS):
        pack[card] = card
    for left in range(CARDS, 0, -1):
        state = (state * 214013 + 2531011) & 0x7FFFFFFF
        index = (state >> 16) % left
        put(table, wide(pack[index]), (CARDS - left) % table.columns)
        pack[index] = pack[left - 1]
