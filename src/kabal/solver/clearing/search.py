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
_NODES_AFTER_A_WIN, _NODES_TO_SHORTEN = 2000, 120_000


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position of a game of pairs or of chains."""
    descent, wins, is_complete = _descended(position, budget, wants_a_win=True)
    if wins:
        moves = min((spell_out(position, line) for line in reversed(wins)), key=len)
        # Only in chains is the earliest win the shortest. Pairs make later passes shorter.
        is_shortest = not moves or (is_complete and not position.rules.pairs_to)
        return Finding("winnable", moves, descent.nodes, is_shortest)
    verdict: Verdict = "unwinnable" if is_complete else "unknown"
    return Finding(verdict, [], descent.nodes)


def furthest_line(position: Position, budget: Budget) -> list[Move]:
    """Return the moves that clear the most places, of those that the budget finds."""
    descent, _, _ = _descended(position, budget, wants_a_win=False)
    return spell_out(position, descent.line[: descent.size])


def _descended(
    position: Position, budget: Budget, *, wants_a_win: bool
) -> tuple[Descent, list[list[int]], bool]:
    """Search, and return also each earlier win that was met, and whether nothing is left."""
    layout, descent, memo = layout_of(position), zeroed(Descent), zeroed(Memo)
    seen, stack = zeroed(c_int64 * _FIRST_SLOTS), reserved(c_int64 * STACK_SIZE)
    begin(descent, stack, layout.start)
    descent.wants_a_win = wants_a_win
    outcome, last, wins = None, None, []
    while outcome != EXHAUSTED:
        if outcome == WON and last is None and not budget.shortest:
            last = descent.nodes + (_NODES_TO_SHORTEN if budget.shortens else _NODES_AFTER_A_WIN)
        wanted = _SLICE if last is None else last - descent.nodes
        if not (allowed := budget.allowance(descent.nodes, wanted)):
            break
        # A larger table starts empty, which costs less than all that a full one forgets.
        if descent.nodes > len(seen) // 2 and (_GROWTH + 1) * sizeof(seen) < budget.usable_mb << 20:
            seen = zeroed(c_int64 * (_GROWTH * len(seen)))
        outcome = descend(layout, descent, memo, seen, stack, descent.nodes + allowed)
        if outcome == WON:
            wins.append(descent.line[: descent.size])
    return descent, wins, outcome == EXHAUSTED
