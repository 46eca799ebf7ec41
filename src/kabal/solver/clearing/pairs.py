"""The moves of a game of pairs. Each clears a place.

Drawing is no move, and neither is pairing the stock with the waste. Such a pair is counted as
removed only once a card beneath it in the waste is wanted.
"""

from kabal.solver.clearing.layout import CARDS, MOST_PLACES, PASS, PLACES, TIME, Layout, free_among
from kabal.solver.jit import Numbers, kernel, lowest_bit, wide

_STOCK = CARDS ^ PLACES
_TOO_DEEP = 1 << 48
"""More than twelve cards that wait for partners, which is more than half of any stock."""


@kernel
def pair_moves(layout: Layout, state: int, found: Numbers, end: int) -> int:
    """Add the states that a removal leads to, and return the new end of the list."""
    free = free_among(layout, wide(PLACES), state)
    kings = free & layout.of_rank[layout.top_rank]
    if kings:
        found[end] = state ^ 1 << lowest_bit(kings)
        return end + 1
    while free:
        place = lowest_bit(free)
        free &= free - 1
        partners = layout.of_rank[layout.top_rank - layout.rank[place]] & (free | state & _STOCK)
        while partners:
            card = lowest_bit(partners)
            partners &= partners - 1
            if card < MOST_PLACES:
                found[end] = state ^ 1 << place ^ 1 << card
                end += 1
            else:
                end = _fetch(layout, state ^ 1 << place, card, found, end)
    return end


@kernel
def _fetch(layout: Layout, state: int, card: int, found: Numbers, end: int) -> int:
    """Add the ways to take a card from the stock or the waste."""
    passes_gone, cursor = (state >> TIME) // PASS, MOST_PLACES + (state >> TIME) % PASS
    taken = state & CARDS ^ 1 << card | passes_gone * PASS + card - MOST_PLACES << TIME
    later = state & CARDS & -(2 << card)
    if not later & (1 << cursor) - 1:
        found[end] = taken
        return end + 1
    settled = MOST_PLACES + (0 if passes_gone else layout.first_cursor)
    paired = _paired_off(layout, later, settled, cursor)
    if paired:
        found[end] = taken ^ paired
        end += 1
    if passes_gone + 1 < layout.passes:
        found[end] = taken + (PASS << TIME)
        end += 1
    return end


@kernel
def _paired_off(layout: Layout, cards: int, settled: int, cursor: int) -> int:
    """Return the fewest first cards that pair off like brackets and leave none in the waste.

    The cards before `settled` were in the waste from the start, so no two of them can meet.
    """
    waiting, rest = 0, cards
    while rest and waiting < _TOO_DEEP:
        card = lowest_bit(rest)
        rest &= rest - 1
        if card >= settled and (waiting & 15) + layout.rank[card] == layout.top_rank:
            waiting >>= 4
        else:
            waiting = waiting << 4 | layout.rank[card]
        if not waiting and not rest & (1 << cursor) - 1:
            return cards ^ rest
    return 0
