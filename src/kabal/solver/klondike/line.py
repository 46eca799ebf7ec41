"""Reads a win out of a search, and tidies it. A line is an array of moves, as in `moves`."""

import numpy as np
from numpy.typing import NDArray

from kabal.solver.jit import count_bits, entry, kernel, lowest_bit, wide
from kabal.solver.klondike.frontier import NONE, Frontier
from kabal.solver.klondike.moves import is_legal, legal, take_first
from kabal.solver.klondike.state import (
    STOCK_SIZE,
    Layout,
    after,
    canonical,
    read,
    stock_places,
    waste_after_draw,
    waste_size,
)

Line = NDArray[np.int64]

DROPPED = -1
"""Stands where a move was."""


@entry
def winning_line(layout: Layout, frontier: Frontier, node: int) -> Line:
    """Return the moves to a node that is as good as won, and on to the end."""
    line = np.empty(depth_of(frontier, node) + 52, np.int64)
    line[:] = DROPPED
    key, step = frontier.nodes[node]["key"], trace(layout, frontier, node, line)
    for _ in range(count_bits(layout["pack"] & ~read(layout, key).up)):
        table = read(layout, key)
        line[step] = 2 * lowest_bit(layout["pack"] & ~table.up) + 1
        key, step = after(layout, key, table, line[step]), step + 1
    drop_round_trips(layout, line)
    hastened = np.empty(len(line) + STOCK_SIZE, np.int64)
    hastened = hastened[: _save_draws(layout, line, hastened)]
    drop_round_trips(layout, hastened)
    return hastened


@kernel
def depth_of(frontier: Frontier, node: int) -> int:
    """Count the moves that led to a node."""
    depth = 0
    while frontier.nodes[node]["parent"] != NONE:
        node, depth = frontier.nodes[node]["parent"], depth + 1
    return depth


@kernel
def trace(layout: Layout, frontier: Frontier, node: int, line: Line) -> int:
    """Write the moves that led to a node, and return their number."""
    depth = depth_of(frontier, node)
    for step in range(depth - 1, -1, -1):
        parent = frontier.nodes[node]["parent"]
        line[step] = _move_between(
            layout, frontier.nodes[parent]["key"], frontier.nodes[node]["key"]
        )
        node = parent
    return depth


@kernel
def _move_between(layout: Layout, key: int, following: int) -> int:
    table = read(layout, key)
    move, moves = take_first(legal(layout, key, table))
    while canonical(layout, after(layout, key, table, move)) != following:
        move, moves = take_first(moves)
    return move


@kernel
def _holds(layout: Layout, key: int, line: Line, first: int, last_change: int) -> bool:
    """Whether a line that was legal still is, from a step on, after an edit."""
    for step in range(first, len(line)):
        # Past the edit, only the waste's size can differ, and that matters in draw three alone.
        if step > last_change and layout["draw"] == 1:
            break
        if line[step] != DROPPED:
            table = read(layout, key)
            if not is_legal(layout, key, table, line[step]):
                return False
            key = after(layout, key, table, line[step])
            if step > last_change and table.stock >> (line[step] >> 1) & 1:
                break
    return True


@kernel
def _next_move_of(line: Line, card: int, first: int) -> int:
    for step in range(first, len(line)):
        if line[step] >> 1 == card:
            return step
    return NONE


@kernel
def drop_round_trips(layout: Layout, line: Line) -> None:
    """Spare a card two moves where one, or none, takes it to the same place."""
    changed = True
    while changed:
        key, changed = layout["start"], False
        for step in range(len(line)):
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
    is_first_move = (table.locked & ~layout["bottom_kings"] | table.stock) >> card & 1
    if back == NONE:
        return False
    line[step], line[back] = move ^ 1 if is_first_move else DROPPED, DROPPED
    if _holds(layout, key, line, step, back):
        return True
    line[step], line[back] = move, move ^ 1
    return False


@kernel
def _save_draws(layout: Layout, line: Line, hastened: Line) -> int:
    """Copy a line, but before each draw, play what can be played as well now as later."""
    key, step, size = layout["start"], 0, 0
    while step < len(line):
        move = line[step]
        if move == DROPPED:
            step += 1
            continue
        table = read(layout, key)
        sooner = _sooner_move(layout, key, line, step) if table.stock >> (move >> 1) & 1 else NONE
        if sooner == NONE:
            step += 1
        hastened[size] = move if sooner == NONE else sooner
        key, size = after(layout, key, table, hastened[size]), size + 1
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
        card = _waste_top(layout, key, waste) if waste else NONE
        if card == line[step] >> 1:
            return NONE
        later = NONE if card == NONE else _next_move_of(line, card, step)
        if later != NONE:
            # A card that cannot go up yet may wait in a column.
            for move in (line[later], 2 * card):
                if _bring_forward(layout, key, line, step, later, move):
                    return wide(move)
        waste = waste_after_draw(waste, stock_size, layout["draw"])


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


@kernel
def _waste_top(layout: Layout, key: int, waste: int) -> int:
    places = stock_places(key)
    for _ in range(waste - 1):
        places &= places - 1
    card: int = layout["stock"][lowest_bit(places)]
    return card
