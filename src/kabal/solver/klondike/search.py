"""Shares a budget between the real game and a ladder of ever less easy ones."""

from typing import NamedTuple

from kabal.engine.position import Position
from kabal.solver.back_end import zeroed
from kabal.solver.budget import Budget, Finding, Verdict
from kabal.solver.klondike.dives import EXACT, EXHAUSTED, FULL, PAUSED, Task, advance
from kabal.solver.klondike.frontier import BYTES_PER_NODE, Nodes, copy_nodes, grown, new_frontier
from kabal.solver.klondike.line import depth_of, winning_line, write_win
from kabal.solver.klondike.relaxation import Memo
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import Layout, layout_of

ENTRIES = (advance, copy_nodes, depth_of, write_win)

_FIRST_CAPACITY = 1 << 13
_FIRST_SLICE = 1000
_LARGEST_SLICE = 32_000
_RUNG = 3
_LADDER_SHARE_OF_MEMORY = 0.2


class _Search:
    """One game's search, which can be taken up again."""

    def __init__(self, layout: Layout, memo: Memo, tracked: int, room: float) -> None:
        self.layout, self.memo, self.room = layout, memo, room
        self.frontier = new_frontier(_FIRST_CAPACITY)
        self.task = zeroed(Task)
        self.task.tracked = tracked

    @property
    def nodes(self) -> int:
        return int(self.task.expanded)

    def run(self, nodes: int) -> int:
        """Expand more nodes. Return what `advance` does."""
        limit = self.nodes + nodes
        while (
            outcome := advance(self.layout, self.task, self.memo, *self.frontier, limit)
        ) == FULL:
            capacity = len(self.frontier.nodes)
            # While it grows, the old and the new frontier are both there.
            if 3 * capacity * BYTES_PER_NODE > self.room:
                break
            self.frontier = grown(self.frontier, 2 * capacity)
        return outcome


class Ladder:
    """Easier games that track more and more of the stock. A loss in any of them is a real one."""

    def __init__(self, layout: Layout, memo: Memo, room: float) -> None:
        # In draw one the stock has no order to track.
        most = 0 if layout.draw == 1 else layout.stock_size
        self._rungs = (
            _Search(layout, memo, min(tracked, most), room)
            # With limited passes the real game is no larger than those that could refute it.
            for tracked in range(0, 0 if layout.passes else most + _RUNG, _RUNG)
        )
        self._rung: _Search | None = None
        self.nodes = 0

    def refutes(self, nodes: int) -> bool:
        """Search on, and climb whenever an easier game is won. Say whether one is lost."""
        limit = self.nodes + nodes
        while self.nodes < limit and (rung := self._rung or next(self._rungs, None)):
            before = rung.nodes
            outcome = rung.run(limit - self.nodes)
            self.nodes += rung.nodes - before
            if outcome == EXHAUSTED:
                return True
            self._rung = rung if outcome == PAUSED else None
        return False


class Decision(NamedTuple):
    """A verdict, with any win still in the search's nodes."""

    verdict: Verdict
    nodes: Nodes
    last: int
    """The node that is as good as won, if there is one."""
    expanded: int


def decide(layout: Layout, budget: Budget) -> Decision:
    """Search from a layout's start."""
    memo, room = zeroed(Memo), budget.usable_mb << 20
    real = _Search(layout, memo, EXACT, room * (1 - _LADDER_SHARE_OF_MEMORY))
    ladder = Ladder(layout, memo, room * _LADDER_SHARE_OF_MEMORY)
    size, outcome = _FIRST_SLICE, PAUSED
    while outcome == PAUSED and (allowed := budget.allowance(real.nodes + ladder.nodes, size)):
        outcome = real.run(allowed)
        if outcome == PAUSED and ladder.refutes(budget.allowance(real.nodes + ladder.nodes, size)):
            outcome = EXHAUSTED
        size = min(2 * size, _LARGEST_SLICE)
    unwon: Verdict = "unwinnable" if outcome == EXHAUSTED else "unknown"
    verdict: Verdict = "winnable" if outcome >= 0 else unwon
    return Decision(verdict, real.frontier.nodes, outcome, real.nodes + ladder.nodes)


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position of one-deck Klondike."""
    layout = layout_of(position)
    verdict, nodes, last, expanded = decide(layout, budget)
    if verdict != "winnable":
        return Finding(verdict, [], expanded)
    return Finding(verdict, spell_out(position, winning_line(layout, nodes, last)), expanded)
