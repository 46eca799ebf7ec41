"""Runs the search in slices, with more memory and a higher rung of the ladder as it goes on."""

from bisect import bisect_right
from ctypes import addressof, memset, sizeof
from typing import NamedTuple

from kabal.engine.position import Position
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.budget import Budget, Finding, Verdict
from kabal.solver.klondike import shortening
from kabal.solver.klondike.dives import EXHAUSTED, FULL, NO_RUNG, PAUSED, Task, advance
from kabal.solver.klondike.facts import BYTES_PER_FACT, copy_facts, new_knowledge
from kabal.solver.klondike.frontier import BYTES_PER_NODE, Nodes, copy_nodes, grown, new_frontier
from kabal.solver.klondike.ladder import RUNG, Ladder
from kabal.solver.klondike.line import depth_of, winning_line, write_win
from kabal.solver.klondike.relaxation import Memo
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import Layout, layout_of

ENTRIES = (advance, copy_facts, copy_nodes, depth_of, write_win, *shortening.ENTRIES)

_FIRST_CAPACITY = 1 << 13
_FIRST_FACTS = 1 << 10
_FIRST_SLICE = 300
_LARGEST_SLICE = 16_000
_NODES_BEFORE_RUNG = (_FIRST_SLICE, 2000, 8000, 32_000, 500_000)
_LADDER_SHARE_OF_MEMORY = 0.4


class Decision(NamedTuple):
    """A verdict, with any win still in the search's nodes."""

    verdict: Verdict
    nodes: Nodes
    last: int
    """The node that is as good as won, if there is one."""
    expanded: int


class Search:
    """A search that can be taken up again."""

    def __init__(self, layout: Layout, room: int) -> None:
        self._layout, self._room = layout, room
        self._task, self._memo, self._ladder = zeroed(Task), zeroed(Memo), reserved(Ladder)
        self._first_tables = new_knowledge(_FIRST_FACTS), new_frontier(_FIRST_CAPACITY)
        (self._knowledge, self.frontier), self._ladder.facts = self._first_tables, 0

    def forget(self) -> None:
        """Make ready for other cards in the layout. New memory costs as much as an easy deal."""
        (self._knowledge, self.frontier), self._ladder.facts = self._first_tables, 0
        self._task.expanded = self._task.chance = 0
        frontier = self.frontier
        for memory in (self._memo, self._knowledge.newest, frontier.seen, frontier.queues):
            memset(addressof(memory), 0, sizeof(memory))

    @property
    def nodes(self) -> int:
        """How many positions have been expanded, in the real game and the easier ones."""
        return int(self._task.expanded)

    def decide(self, budget: Budget) -> Decision:
        """Search until there is a verdict or the budget ends."""
        size, outcome = _FIRST_SLICE, PAUSED
        while outcome == PAUSED and (allowed := budget.allowance(self.nodes, size)):
            outcome = self.run(allowed, _rung_after(self._layout, self.nodes))
            size = min(2 * self.nodes, _LARGEST_SLICE)
        unwon: Verdict = "unwinnable" if outcome == EXHAUSTED else "unknown"
        verdict: Verdict = "winnable" if outcome >= 0 else unwon
        return Decision(verdict, self.frontier.nodes, outcome, self.nodes)

    def run(self, nodes: int, rung: int) -> int:
        """Expand more nodes, and ask a rung about each. Return what `advance` does."""
        task = self._task
        task.limit, task.rung = self.nodes + nodes, rung
        if rung != NO_RUNG and not self._finds_room_for_facts(nodes):
            return FULL
        memory = (self._layout, task, self._memo, self._ladder, *self._knowledge)
        while (outcome := advance(*memory, *self.frontier)) == FULL:
            capacity = len(self.frontier.nodes)
            # While it grows, the old and the new frontier are both there.
            if 3 * capacity * BYTES_PER_NODE > self._room * (1 - _LADDER_SHARE_OF_MEMORY):
                break
            self.frontier = grown(self.frontier, 2 * capacity)
        return outcome

    def _finds_room_for_facts(self, more: int) -> bool:
        facts, count = self._knowledge.facts, self._ladder.facts
        if count + more < len(facts):
            return True
        capacity = 1 << (count + more).bit_length()
        if (len(facts) + capacity) * BYTES_PER_FACT > self._room * _LADDER_SHARE_OF_MEMORY:
            return False
        self._knowledge = new_knowledge(capacity)
        copy_facts(facts, count, *self._knowledge)
        return True


def _rung_after(layout: Layout, nodes: int) -> int:
    """Climb as a search goes on, since a higher rung refutes more and costs more."""
    steps = bisect_right(_NODES_BEFORE_RUNG, nodes)
    # In draw one the stock has no order to track. With limited passes, tracking does not pay.
    highest: int = 0 if layout.at_hand or layout.passes else layout.stock_size
    return min(RUNG * (steps - 1), highest) if steps else NO_RUNG


def decide(layout: Layout, budget: Budget) -> Decision:
    """Search from a layout's start, in new memory."""
    return Search(layout, budget.usable_mb << 20).decide(budget)


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position of one-deck Klondike."""
    layout = layout_of(position)
    verdict, nodes, last, expanded = decide(layout, budget)
    if verdict != "winnable":
        return Finding(verdict, [], expanded)
    line = winning_line(layout, nodes, last)
    if budget.shortest or budget.watched:
        del nodes  # The beams need the memory.
        return shortening.shortened(position, line, expanded, budget)
    return Finding(verdict, spell_out(position, line), expanded)
