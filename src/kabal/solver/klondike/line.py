"""Reads a win out of a search, and tidies it. A line is an array of moves, as in `moves`."""

from ctypes import c_int64
from typing import TypeAlias

from kabal.solver.back_end import reserved
from kabal.solver.jit import Numbers, count_bits, entry, kernel, lowest_bit, wide
from kabal.solver.klondike.frontier import NONE, Nodes
from kabal.solver.klondike.moves import is_legal, legal, take_first
from kabal.solver.klondike.state import (
    STOCK_SIZE,
    Layout,
    after,
    canonical,
    read,
    waste_after_draw,
    waste_size,
    waste_top,
    with_waste,
)

Line: TypeAlias = Numbers

DROPPED = -1
"""Stands where a move was."""


def winning_line(layout: Layout, nodes: Nodes, node: int) -> list[int]:
    """Return the moves to a node that is as good as won, and on to the end."""
    size = depth_of(nodes, node) + 52
    line, tidied = reserved(c_int64 * size), reserved(c_int64 * (size + STOCK_SIZE))
    write_win(layout, nodes, node, line, tidied)
    return [move for move in tidied[:] if move != DROPPED]


def without_round_trips(layout: Layout, moves: list[int]) -> list[int]:
    """Return a legal line, with no card moved twice where once would do."""
    line = reserved(c_int64 * len(moves))
    line[:] = [*moves]
    tidy(layout, line)
    return [move for move in line[:] if move != DROPPED]


@entry
def tidy(layout: Layout, line: Line) -> None:
    """Drop a line's round trips."""
    _drop_round_trips(layout, line, len(line))


@entry
def depth_of(nodes: Nodes, node: int) -> int:
    """Count the moves that led to a node."""
    depth = 0
    while nodes[node].parent != NONE:
        node, depth = nodes[node].parent, depth + 1
    return depth


@entry
def write_win(layout: Layout, nodes: Nodes, node: int, line: Line, tidied: Line) -> None:
    """Write a win in a line with room for 52 moves after the node, and then tidy it."""
    key, depth = nodes[node].key, len(line) - 52
    for step in range(depth - 1, -1, -1):
        parent = nodes[node].parent
        line[step], node = move_between(layout, nodes[parent].key, nodes[node].key), parent
    end = depth + count_bits(layout.pack & ~read(layout, key).up)
    for step in range(depth, end):
        table = read(layout, key)
        line[step] = 2 * lowest_bit(layout.pack & ~table.up) + 1
        key = after(layout, key, table, line[step])
    _drop_round_trips(layout, line, end)
    _drop_round_trips(layout, tidied, _save_draws(layout, line, tidied))


@kernel
def move_between(layout: Layout, key: int, following: int) -> int:
    """Return the move that led from a node's key to its child's."""
    table = read(layout, key)
    move, moves = take_first(legal(layout, key, table))
    while canonical(layout, after(layout, key, table, move)) != following:
        move, moves = take_first(moves)
    return move


@kernel
def _holds(layout: Layout, key: int, line: Line, first: int, last_change: int) -> bool:
    """Whether a line that was legal still is, from a step on, after an edit."""
    for step in range(first, len(line)):
        # Past the edit only the cursor can differ, and the next stock card sets the waste's size.
        if step > last_change and layout.at_hand:
            break
        if line[step] != DROPPED:
            table = read(layout, key)
            if not is_legal(layout, key, table, line[step]):
                return False
            key = after(layout, key, table, line[step])
            if step > last_change and table.stock >> (line[step] >> 1) & 1 and not layout.passes:
                break
    return True


@kernel
def _next_move_of(line: Line, card: int, first: int) -> int:
    for step in range(first, len(line)):
        if line[step] >> 1 == card:
            return step
    return NONE


@kernel
def _drop_round_trips(layout: Layout, line: Line, size: int) -> None:
    """End a line, and spare a card two moves where one, or none, takes it to the same place."""
    for step in range(size, len(line)):
        line[step] = DROPPED
    changed = True
    while changed:
        key, changed = layout.start, False
        for step in range(size):
            if line[step] != DROPPED:
                changed |= _drop_round_trip(layout, key, line, step)
            if line[step] != DROPPED:
                key = after(layout, key, read(layout, key), line[step])


@kernel
def _drop_round_trip(layout: Layout, key: int, line: Line, step: int) -> bool:
    move, table = line[step], read(layout, key)
    card = move >> 1
    back = _next_move_of(line, card, step + 1)
    # A king at the bottom of a column is already where it would come back to.
    is_first_move = (table.locked & ~layout.bottom_kings | table.stock) >> card & 1
    if back == NONE:
        return False
    line[step], line[back] = move ^ 1 if is_first_move else DROPPED, DROPPED
    if _holds(layout, key, line, step, back):
        return True
    line[step], line[back] = move, move ^ 1
    return False


@kernel
def _save_draws(layout: Layout, line: Line, tidied: Line) -> int:
    """Copy a line, but before each draw, play what can be played as well now as later."""
    key, step, size = layout.start, 0, 0
    while step < len(line):
        move = line[step]
        if move == DROPPED:
            step += 1
            continue
        table = read(layout, key)
        sooner = _sooner_move(layout, key, line, step) if table.stock >> (move >> 1) & 1 else NONE
        if sooner == NONE:
            step += 1
        tidied[size] = move if sooner == NONE else sooner
        key, size = after(layout, key, table, tidied[size]), size + 1
    return size


@kernel
def _sooner_move(layout: Layout, key: int, line: Line, step: int) -> int:
    """Find a later move that needs fewer draws than the one at `step`, and take it off the line."""
    table = read(layout, key)
    in_columns = table.locked | table.loose
    for later in range(step + 1, len(line)):
        move = line[later]
        if move != DROPPED and in_columns >> (move >> 1) & 1:
            in_columns ^= 1 << (move >> 1)
            if _bring_forward(layout, key, line, step, later, move):
                return wide(move)
    waste, stock_size = waste_size(key), count_bits(table.stock)
    while True:
        card = lowest_bit(waste_top(layout, with_waste(key, waste))) if waste else NONE
        if card == line[step] >> 1:
            return NONE
        later = NONE if card == NONE else _next_move_of(line, card, step)
        if later != NONE:
            # A card that cannot go up yet may wait in a column.
            for move in (line[later], 2 * card):
                if _bring_forward(layout, key, line, step, later, move):
                    return wide(move)
        waste = waste_after_draw(waste, stock_size, layout.draw)


@kernel
def _bring_forward(layout: Layout, key: int, line: Line, step: int, later: int, move: int) -> bool:
    table, planned = read(layout, key), line[later]
    if not is_legal(layout, key, table, move):
        return False
    if move == planned:
        line[later] = DROPPED
    if _holds(layout, after(layout, key, table, move), line, step, later):
        return True
    line[later] = planned
    return False
