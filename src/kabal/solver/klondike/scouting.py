"""Finds ways to turn a card, trying the likeliest moves first. It never looks at a hidden card.

In draw three such a way can be a dozen moves long, which is too far for a breadth-first search.
"""

from ctypes import Structure, c_int64

from kabal.solver.jit import count_bits, kernel, wide
from kabal.solver.klondike.judging import Policy, cost_of, reasons_to_move
from kabal.solver.klondike.moves import Moves, take_first, worth_trying
from kabal.solver.klondike.state import Layout, Table, after, canonical, read
from kabal.solver.klondike.turning import Sweep, begin, covering, visit

FARTHEST = 4096
MOST_WAYS = 128
_MOST_QUEUED = 8 * FARTHEST
_MOVE_BITS, _NODE_BITS = 7, 12


class Scout(Structure):
    """What a best-first search needs beside a `Sweep`."""

    _fields_ = (
        # All the nodes that it has expanded.
        ("work", c_int64),
        ("queued", c_int64),
        # A heap of moves to try: the cost of the line, the node counted down, and the move.
        ("queue", c_int64 * _MOST_QUEUED),
        # By node: the size of a way through it, and the cards that can leave a hidden one.
        ("depths", c_int64 * FARTHEST),
        ("turning", c_int64 * FARTHEST),
        # Each is a node, and the move from it that turns a card.
        ("ways", c_int64 * 2 * MOST_WAYS),
    )


@kernel
def find_ways(
    layout: Layout, policy: Policy, sweep: Sweep, scout: Scout, key: int, limit: int, patience: int
) -> int:
    """Search up to `limit` nodes, and no more than `patience` past the first way. Count the ways.

    With no card hidden, return 1 if the stock can be played off.
    """
    begin(sweep, key, limit)
    cover, node, cost, count = covering(layout, key, wide(1)), wide(0), wide(0), 0
    scout.queued = scout.depths[0] = scout.turning[0] = 0
    while node < min(sweep.size, limit):
        key, parent = sweep.keys[node], max(sweep.parents[node], 0)
        table = read(layout, key)
        if not (cover or table.stock):
            return 1
        scout.work += 1
        upward, across = worth_trying(layout, key, table)
        # A move that was there a step ago has been counted, with a shorter line.
        new = cover & ~scout.turning[parent]
        scout.turning[node], scout.depths[node] = (
            (upward | across) & cover,
            scout.depths[parent] + 1,
        )
        turning = Moves(upward & new, across & new)
        while turning.upward | turning.across and count < MOST_WAYS:
            move, turning = take_first(turning)
            scout.ways[count][0], scout.ways[count][1] = node, move
            count, limit = count + 1, min(limit, node + 1 + patience)
        if node + 1 < limit:
            others = Moves(upward & ~cover, across & ~cover)
            _queue(layout, policy, scout, key, table, cover, others, node, cost)
            cost = _visit_cheapest(layout, sweep, scout)
        node += 1
    return count


@kernel
def _queue(
    layout: Layout,
    policy: Policy,
    scout: Scout,
    key: int,
    table: Table,
    cover: int,
    moves: Moves,
    node: int,
    cost: int,
) -> None:
    """Queue a node's moves. One that has no rival is free."""
    reasons, queue = (0, 0, 0, 0, 0, 0, 0), scout.queue
    if count_bits(moves.upward) + count_bits(moves.across) > 1:
        hidden = layout.pack & ~(table.locked | table.loose | table.up | table.stock)
        reasons = reasons_to_move(layout, key, table, cover or table.stock, hidden)
    while moves.upward | moves.across and scout.queued < _MOST_QUEUED:
        move, moves = take_first(moves)
        item = (cost + cost_of(policy, table, reasons, move)) << _NODE_BITS | FARTHEST - 1 - node
        item, place = item << _MOVE_BITS | move, scout.queued
        while place and queue[place - 1 >> 1] > item:
            queue[place], place = queue[place - 1 >> 1], place - 1 >> 1
        queue[place] = item
        scout.queued += 1


@kernel
def _visit_cheapest(layout: Layout, sweep: Sweep, scout: Scout) -> int:
    """Make queued moves until one leads to a new position. Return the cost of getting there."""
    size, item, queue = sweep.size, 0, scout.queue
    while sweep.size == size and scout.queued:
        scout.queued -= 1
        item, last, place, child = queue[0], queue[scout.queued], 0, 1
        while child < scout.queued:
            child += queue[child + 1] < queue[child]
            if queue[child] >= last:
                break
            queue[place], place, child = queue[child], child, 2 * child + 1
        queue[place] = last
        node, move = ~item >> _MOVE_BITS & FARTHEST - 1, item & (1 << _MOVE_BITS) - 1
        visit(sweep, following(layout, sweep.keys[node], move), node, move)
    return item >> _MOVE_BITS + _NODE_BITS


@kernel
def following(layout: Layout, key: int, move: int) -> int:
    """Return the canonical key after a legal move."""
    return canonical(layout, after(layout, key, read(layout, key), move))
