"""The moves of a game of chains. Drawing is no move: a card waits for the first that takes it."""

from kabal.solver.clearing.layout import (
    MOST_PLACES,
    PLACES,
    TIME,
    Layout,
    free_among,
    rank_on_waste,
)
from kabal.solver.jit import Numbers, kernel, lowest_bit, wide


@kernel
def chain_moves(layout: Layout, state: int, found: Numbers, end: int) -> int:
    """Add the states that playing a card leads to, and return the new end of the list."""
    free = free_among(layout, wide(PLACES), state)
    while free:
        place = lowest_bit(free)
        free &= free - 1
        rank, top, cursor = layout.rank[place], rank_on_waste(state), state >> TIME
        while not layout.follows[top] >> rank & 1 and cursor < layout.stock_size:
            top = layout.rank[MOST_PLACES + cursor]
            cursor += 1
        if layout.follows[top] >> rank & 1:
            found[end] = state & PLACES ^ 1 << place | rank << MOST_PLACES | cursor << TIME
            end += 1
    return end
