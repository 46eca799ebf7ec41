"""Decides a position, and spends a little more on reaching the win with fewer draws."""

from ctypes import c_int64, sizeof

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.budget import Budget, Finding, Verdict
from kabal.solver.clearing.descent import EXHAUSTED, STACK_SIZE, WON, Descent, begin, descend
from kabal.solver.clearing.layout import layout_of
from kabal.solver.clearing.relaxation import Memo
from kabal.solver.clearing.spelling import spell_out

ENTRIES = (descend,)

_SLICE = 8000
_FIRST_SLOTS = 1 << 13
_GROWTH = 8
_NODES_FOR_FEWER_DRAWS = 2000


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position of a game of pairs or of chains."""
    descent, is_complete = _descended(position, budget, wants_a_win=True)
    if descent.left == 0:
        return Finding("winnable", _moves(position, descent), descent.nodes)
    verdict: Verdict = "unwinnable" if is_complete else "unknown"
    return Finding(verdict, [], descent.nodes)


def furthest_line(position: Position, budget: Budget) -> list[Move]:
    """Return the moves that clear the most places, of those that the budget finds."""
    return _moves(position, _descended(position, budget, wants_a_win=False)[0])


def _descended(position: Position, budget: Budget, *, wants_a_win: bool) -> tuple[Descent, bool]:
    layout, descent, memo = layout_of(position), zeroed(Descent), zeroed(Memo)
    seen, stack = zeroed(c_int64 * _FIRST_SLOTS), reserved(c_int64 * STACK_SIZE)
    begin(descent, stack, layout.start)
    descent.wants_a_win = wants_a_win
    outcome, last = None, None
    while outcome != EXHAUSTED:
        if outcome == WON and last is None:
            last = descent.nodes + _NODES_FOR_FEWER_DRAWS
        wanted = _SLICE if last is None else last - descent.nodes
        if not (allowed := budget.allowance(descent.nodes, wanted)):
            break
        # A larger table starts empty, which costs less than all that a full one forgets.
        if descent.nodes > len(seen) // 2 and (_GROWTH + 1) * sizeof(seen) < budget.usable_mb << 20:
            seen = zeroed(c_int64 * (_GROWTH * len(seen)))
        outcome = descend(layout, descent, memo, seen, stack, descent.nodes + allowed)
    return descent, outcome == EXHAUSTED


def _moves(position: Position, descent: Descent) -> list[Move]:
    return spell_out(position, descent.line[: descent.size])
