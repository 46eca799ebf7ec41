"""Shares a budget between the real game and a ladder of ever less easy ones."""

from collections.abc import Iterator

import numpy as np

from kabal.engine.deals import Deal
from kabal.engine.position import Position
from kabal.engine.rules import rules_for
from kabal.solver.budget import Budget, Finding
from kabal.solver.klondike.dives import EXACT, EXHAUSTED, FULL, PAUSED, TASK, advance
from kabal.solver.klondike.frontier import BYTES_PER_NODE, grown, new_frontier
from kabal.solver.klondike.line import winning_line
from kabal.solver.klondike.relaxation import MEMO, Memo
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import Layout, layout_of

_FIRST_CAPACITY = 1 << 13
_FIRST_SLICE = 1000
_LARGEST_SLICE = 32_000
_RUNG = 3
SHARE=lambda k: 1


class _Search:
    """One game's search, which can be taken up again."""

    def __init__(self, layout: Layout, memo: Memo, tracked: int) -> None:
        self.layout, self.memo, self.tracked = layout, memo, tracked
        self.frontier = new_frontier(_FIRST_CAPACITY)
        self.task = np.zeros(1, TASK)[0]
        self.task["tracked"] = tracked

    @property
    def nodes(self) -> int:
        return int(self.task["expanded"])

    def run(self, nodes: int, room: int) -> int:
        """Expand more nodes, in at most `room` bytes. Return what `advance` does."""
        limit = self.nodes + nodes
        while (outcome := advance(self.layout, self.task, self.frontier, self.memo, limit)) == FULL:
            capacity = len(self.frontier.nodes)
            # While it grows, the old and the new frontier are both there.
            if 3 * capacity * BYTES_PER_NODE > room:
                break
            self.frontier = grown(self.frontier, 2 * capacity)
        return outcome


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position of one-deck Klondike."""
    layout, memo = layout_of(position), np.zeros(1, MEMO)[0]
    room = budget.memory_mb << 20
    real, ladder = _Search(layout, memo, EXACT), _ladder(position, layout, memo)
    easier, easier_nodes, size = None, 0, _FIRST_SLICE
    while allowed := budget.allowance(real.nodes + easier_nodes, size):
        outcome = real.run(allowed, room * 4 // 5)
        if outcome >= 0:
            line = winning_line(layout, real.frontier, outcome).tolist()
            return Finding("winnable", spell_out(position, line), real.nodes + easier_nodes)
        due = size
        while outcome == PAUSED and (easier := easier or next(ladder, None)):
            allowed = budget.allowance(real.nodes + easier_nodes, int(due * SHARE(easier.tracked)))
            before = easier.nodes
            easier_outcome = easier.run(allowed, room // 5)
            easier_nodes += easier.nodes - before
            due -= easier.nodes - before
            if easier_outcome == PAUSED:
                break
            if easier_outcome == EXHAUSTED:
                outcome = EXHAUSTED
            easier = None
        if outcome == EXHAUSTED:
            return Finding("unwinnable", [], real.nodes + easier_nodes)
        if outcome == FULL:
            break
        size = min(2 * size, _LARGEST_SLICE)
    return Finding("unknown", [], real.nodes + easier_nodes)


def _ladder(position: Position, layout: Layout, memo: Memo) -> Iterator[_Search]:
    """Yield easier games that track more and more of the stock. In draw one it has no order."""
    most = 0 if position.rules.draw == 1 else len(position.stock) + len(position.waste)
    for tracked in range(0, most + _RUNG, _RUNG):
        yield _Search(layout, memo, min(tracked, most))


def warm_up() -> None:
    """Compile the kernels, or load them from disk."""
    position = Deal.numbered(rules_for("klondike"), 1).start()
    search(position, Budget())
    grown(new_frontier(1), 2)
