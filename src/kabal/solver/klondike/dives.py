"""The search: short greedy dives, each from a position that an earlier dive passed by.

Dives escape a bad early choice as restarts would, but no position is expanded twice, so a search
that runs out of positions is complete.
"""

from ctypes import Structure, c_int32, c_int64

from kabal.solver.jit import Numbers, count_bits, entry, kernel, scramble, wide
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
from kabal.solver.klondike.moves import (
    IDLE,
    Moves,
    appeal,
    take_first,
    wanted_helpers,
    worth_trying,
)
from kabal.solver.klondike.relaxation import Memo, easier_moves, helpers_spent, may_be_won
from kabal.solver.klondike.state import (
    Layout,
    Table,
    after,
    canonical,
    draws_made,
    is_as_good_as_won,
    read,
    read_columns,
    stock_bits,
    stock_places,
    with_stock_cut,
    within_reach,
    without_foundations,
)

EXHAUSTED, PAUSED, FULL = -1, -2, -3
EXACT = -1
_DIVE_LENGTH = 200
_NOISE = 40
_COST_OF_A_DRAW = 25
_MOST_MOVES = 32
_STACK_SIZE = _DIVE_LENGTH * _MOST_MOVES


class Task(Structure):
    """Which game is searched, and how far that has come."""

    _fields_ = (
        # How many of the stock's cards the easier game tracks, or `EXACT` for the real game.
        ("tracked", c_int64),
        # The stock's other cards.
        ("helpers", c_int64),
        ("expanded", c_int64),
        ("chance", c_int64),
        ("stack", c_int32 * _STACK_SIZE),
        ("appeals", c_int32 * _STACK_SIZE),
    )


@entry
def advance(
    layout: Layout, task: Task, memo: Memo, nodes: Nodes, seen: Numbers, queues: Queues, limit: int
) -> int:
    """Search until `limit` nodes are expanded. Return a winning node, or why there is none."""
    frontier, stock = Frontier(nodes, seen, queues), read(layout, layout.start).stock
    if queues.size == 0:
        start = canonical(layout, layout.start)
        if task.tracked != EXACT:
            task.helpers = stock & ~read(layout, with_stock_cut(start, task.tracked)).stock
            start = without_foundations(start)
        postpone(frontier, add(layout, frontier, start, wide(NONE)), wide(0))
    while queues.levels_in_use:
        if task.expanded >= limit:
            return PAUSED
        if queues.size + _STACK_SIZE > len(nodes):
            return FULL
        won = _dive(layout, task, frontier, memo, stock, limit)
        if won != NONE:
            return won
    return EXHAUSTED


@kernel
def _dive(
    layout: Layout, task: Task, frontier: Frontier, memo: Memo, stock: int, limit: int
) -> int:
    task.chance = scramble(task.chance)
    stack, size = task.stack, 1
    stack[0] = take(frontier, task.chance)
    noise = _NOISE if task.expanded else 1
    for _ in range(min(_DIVE_LENGTH, limit - task.expanded)):
        size -= 1
        node = wide(stack[size])
        key = frontier.nodes[node].key
        task.expanded += 1
        if may_be_won(layout, memo, key, stock):
            table = read(layout, key)
            if is_as_good_as_won(layout, key, table.stock & ~task.helpers):
                return node
            size = _expand(layout, task, frontier, node, table, size, noise)
        if size == 0:
            break
    for index in range(size):
        key = frontier.nodes[stack[index]].key
        level = count_bits(read_columns(layout, key)[0]) + count_bits(stock_places(key))
        postpone(frontier, wide(stack[index]), level)
    return NONE


@kernel
def _expand(
    layout: Layout, task: Task, frontier: Frontier, node: int, table: Table, bottom: int, noise: int
) -> int:
    """Push a node's new children, the most appealing last. Return the stack's new size."""
    key, stack, appeals = frontier.nodes[node].key, task.stack, task.appeals
    tracked, helpers = task.tracked, table.stock & task.helpers
    if tracked == EXACT:
        moves = worth_trying(layout, key, table)
    else:
        reach = within_reach(layout, with_stock_cut(key, tracked), table) & ~helpers
        moves = Moves(0, easier_moves(layout, table, reach, helpers))
    wanted, size = wanted_helpers(layout, table), bottom
    while moves.upward | moves.across:
        move, moves = take_first(moves)
        following = canonical(layout, after(layout, key, table, move))
        if tracked != EXACT:
            kept = helpers & ~helpers_spent(layout, table, 1 << (move >> 1), helpers)
            following = with_stock_cut(following, tracked) | stock_bits(layout, kept)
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
