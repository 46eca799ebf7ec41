"""A depth-first search that takes the earliest move first, and can be paused."""

from ctypes import Structure, c_int64

from kabal.solver.clearing.chains import chain_moves
from kabal.solver.clearing.layout import CARDS, MOST_MOVES, MOST_PLACES, PLACES, TIME, Layout
from kabal.solver.clearing.pairs import pair_moves
from kabal.solver.clearing.relaxation import Memo, is_hopeless
from kabal.solver.jit import Numbers, count_bits, entry, kernel, scramble

EXHAUSTED = 0
PAUSED = 1
WON = 2

_NEVER = 1 << 10


class Descent(Structure):
    """How far a search has come, and the best line so far: the fewest places left, then time."""

    _fields_ = (
        ("nodes", c_int64),
        ("wants_a_win", c_int64),
        ("waiting", c_int64),
        ("depth", c_int64),
        ("path", c_int64 * (MOST_PLACES + 1)),
        ("left", c_int64),
        ("time", c_int64),
        ("size", c_int64),
        ("line", c_int64 * (MOST_PLACES + 1)),
    )


STACK_SIZE = MOST_PLACES * (MOST_MOVES + 1)


@entry
def descend(
    layout: Layout, descent: Descent, memo: Memo, seen: Numbers, stack: Numbers, limit: int
) -> int:
    """Search until so many nodes are spent. After a win it can go on, and finds an earlier one."""
    return go_on(layout, descent, memo, seen, stack, limit)


@kernel
def begin(descent: Descent, stack: Numbers, state: int) -> None:
    """Set out from a state."""
    descent.nodes = descent.depth = descent.size = 0
    descent.left, descent.time = MOST_PLACES + 1, _NEVER
    descent.waiting, stack[0] = 1, state


@kernel
def go_on(
    layout: Layout, descent: Descent, memo: Memo, seen: Numbers, stack: Numbers, limit: int
) -> int:
    """Do what `descend` says. `seen` may forget a state, which costs only time."""
    while descent.waiting:
        if descent.nodes >= limit:
            return PAUSED
        descent.waiting -= 1
        state = stack[descent.waiting]
        # Below the moves of each state lies a mark, which takes the search back up.
        if state < 0:
            descent.depth -= 1
            continue
        slot = scramble(state & CARDS) & len(seen) - 1
        was_here_in_time = (seen[slot] ^ state) & CARDS == 0 and 0 < seen[slot] <= state
        if was_here_in_time or (descent.left == 0 and state >> TIME >= descent.time):
            continue
        seen[slot] = state
        if layout.in_pairs and descent.wants_a_win and is_hopeless(layout, memo, state):
            continue
        descent.nodes += 1
        _keep_if_best(descent, state)
        if not state & PLACES:
            return WON
        _expand(layout, descent, stack, state)
    return EXHAUSTED


@kernel
def _keep_if_best(descent: Descent, state: int) -> None:
    descent.path[descent.depth] = state
    left, time = count_bits(state & PLACES), state >> TIME
    if left * _NEVER + time < descent.left * _NEVER + descent.time:
        descent.left, descent.time, descent.size = left, time, descent.depth + 1
        for step in range(descent.size):
            descent.line[step] = descent.path[step]


@kernel
def _expand(layout: Layout, descent: Descent, stack: Numbers, state: int) -> None:
    stack[descent.waiting] = -1
    first = descent.waiting + 1
    if layout.in_pairs:
        end = pair_moves(layout, state, stack, first)
    else:
        end = chain_moves(layout, state, stack, first)
    descent.waiting, descent.depth = end, descent.depth + 1
    for index in range(first + 1, end):
        move, at = stack[index], index
        while at > first and stack[at - 1] >> TIME < move >> TIME:
            stack[at] = stack[at - 1]
            at -= 1
        stack[at] = move
