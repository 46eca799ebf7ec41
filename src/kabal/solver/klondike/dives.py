"""The search: short greedy dives, each from a position that an earlier dive passed by.

Dives escape a bad early choice as restarts would, but no position is expanded twice, so a search
that runs out of positions is complete.
"""

from ctypes import Structure, c_int32, c_int64

from kabal.solver.jit import Numbers, count_bits, entry, kernel, scramble, wide
from kabal.solver.klondike.facts import Facts, Knowledge
from kabal.solver.klondike.frontier import (
    LAST_RESORT,
    NONE,
    Frontier,
    Nodes,
    Queues,
    add,
    postpone,
    take,
)
from kabal.solver.klondike.ladder import Ladder, is_lost, set_up
from kabal.solver.klondike.moves import (
    IDLE,
    appeal,
    take_first,
    wanted_helpers,
    worth_trying,
)
from kabal.solver.klondike.relaxation import Memo, may_be_won
from kabal.solver.klondike.state import (
    Layout,
    Table,
    after,
    canonical,
    draws_made,
    is_as_good_as_won,
    read,
    read_columns,
    stock_places,
)

EXHAUSTED, PAUSED, FULL = -1, -2, -3
NO_RUNG = -1
_FACTS_FOR_A_NODE = 3000
_DIVE_LENGTH = 200
_NOISE = 40
_COST_OF_A_DRAW = 25
_MOST_MOVES = 32
_STACK_SIZE = _DIVE_LENGTH * _MOST_MOVES


class Task(Structure):
    """How far a search has come, how far it may go, and which rung of the ladder it asks."""

    _fields_ = (
        ("expanded", c_int64),
        ("limit", c_int64),
        ("rung", c_int64),
        ("chance", c_int64),
        ("stack", c_int32 * _STACK_SIZE),
        ("appeals", c_int32 * _STACK_SIZE),
    )


@entry
def advance(
    layout: Layout,
    task: Task,
    memo: Memo,
    ladder: Ladder,
    facts: Facts,
    newest: Numbers,
    nodes: Nodes,
    seen: Numbers,
    queues: Queues,
) -> int:
    """Search up to the task's limit. Return a winning node, or why there is none."""
    frontier, known = Frontier(nodes, seen, queues), Knowledge(facts, newest)
    if queues.size == 0:
        set_up(layout, ladder)
        start = add(layout, frontier, canonical(layout, layout.start), wide(NONE))
        postpone(frontier, start, wide(0))
    while queues.levels_in_use:
        if task.expanded >= task.limit:
            return PAUSED
        if queues.size + _STACK_SIZE > len(nodes):
            return FULL
        won = _dive(layout, task, frontier, memo, ladder, known)
        if won != NONE:
            return won
    return EXHAUSTED


@kernel
def _dive(
    layout: Layout, task: Task, frontier: Frontier, memo: Memo, ladder: Ladder, known: Knowledge
) -> int:
    task.chance = scramble(task.chance)
    stack, size = task.stack, 1
    stack[0] = take(frontier, task.chance)
    noise = _NOISE if task.expanded else 1
    for _ in range(_DIVE_LENGTH):
        size -= 1
        node = wide(stack[size])
        key = frontier.nodes[node].key
        task.expanded += 1
        if may_be_won(layout, memo, key, ladder.helpers[0]):
            table = read(layout, key)
            if is_as_good_as_won(layout, key, table.stock):
                return node
            if not _is_refuted(layout, task, ladder, known, key, table.stock):
                size = _expand(layout, task, frontier, node, table, size, noise)
        if size == 0 or task.expanded >= task.limit:
            break
    for index in range(size):
        key = frontier.nodes[stack[index]].key
        level = count_bits(read_columns(layout, key)[0]) + count_bits(stock_places(key))
        postpone(frontier, wide(stack[index]), level)
    return NONE


@kernel
def _is_refuted(
    layout: Layout, task: Task, ladder: Ladder, known: Knowledge, key: int, stock: int
) -> bool:
    """Ask the ladder. Each fact that it learns counts as a node."""
    if task.rung == NO_RUNG:
        return False
    facts, most = ladder.facts, min(_FACTS_FOR_A_NODE, task.limit - task.expanded)
    lost = is_lost(layout, ladder, known, key, stock, task.rung, most)
    task.expanded += ladder.facts - facts
    return lost


@kernel
def _expand(
    layout: Layout, task: Task, frontier: Frontier, node: int, table: Table, bottom: int, noise: int
) -> int:
    """Push a node's new children, the most appealing last. Return the stack's new size."""
    key, stack, appeals = frontier.nodes[node].key, task.stack, task.appeals
    moves, wanted, size = worth_trying(layout, key, table), wanted_helpers(layout, table), bottom
    while moves.upward | moves.across:
        move, moves = take_first(moves)
        following = canonical(layout, after(layout, key, table, move))
        child = add(layout, frontier, following, node)
        if child == NONE:
            continue
        rating = appeal(layout, key, table, wanted, move)
        if rating == IDLE:
            postpone(frontier, child, wide(LAST_RESORT))
            continue
        if layout.passes:
            rating -= _COST_OF_A_DRAW * (draws_made(layout, following) - draws_made(layout, key))
        rating += (scramble(following) >> 32) * noise >> 16
        place = size
        while place > bottom and appeals[place - 1] > rating:
            stack[place], appeals[place] = stack[place - 1], appeals[place - 1]
            place -= 1
        stack[place], appeals[place] = child, rating
        size += 1
    return size
