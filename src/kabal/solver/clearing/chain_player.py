"""A quick player of chains. It sees the free cards, and counts those that it has not seen."""

from kabal.solver.clearing.layout import (
    MOST_PLACES,
    PLACES,
    TIME,
    Layout,
    free_among,
    rank_on_waste,
)
from kabal.solver.clearing.steps import DRAWS, after, cursor_of, freed_by
from kabal.solver.jit import count_bits, kernel, lowest_bit, wide

# What a card's play is worth. Fitted by simultaneous perturbation, on a million random deals.
_FREES_A_CARD = 1.0
_BURIES_A_CARD = 0.76
_HAS_A_TWIN = 1.15
_SPLITS_A_CHAIN = -4.0
_UNSEEN_NEIGHBOUR = -12.5
_LOST_TAKER = -4.5


@kernel
def play_chains(layout: Layout, state: int) -> int:
    """Play to the end, and return the last state."""
    free = free_among(layout, wide(PLACES), state)
    while free:
        playable = free & layout.playable_on[rank_on_waste(state)]
        if playable:
            place = lowest_bit(playable)
            if playable & playable - 1:
                place = _best(layout, state, free, playable)
            free ^= 1 << place | freed_by(layout, state, place)
            state = after(layout, state, 1 << place)
        elif state >> TIME < layout.stock_size:
            state = after(layout, state, wide(DRAWS))
        else:
            break
    return state


@kernel
def _best(layout: Layout, state: int, free: int, playable: int) -> int:
    best, most = 0, -1e9
    while playable:
        place = lowest_bit(playable)
        playable &= playable - 1
        appeal = _appeal(layout, state, free, place)
        if appeal > most:
            best, most = place, appeal
    return best


@kernel
def _appeal(layout: Layout, state: int, free: int, place: int) -> float:
    """Say how good it looks to play a free card."""
    stock = (1 << MOST_PLACES + layout.stock_size) - (1 << cursor_of(state))
    unseen = state & PLACES & ~free | stock
    rank, others = layout.rank[place], free ^ 1 << place
    neighbours, sides, lost = layout.follows[rank], 0, 0
    while neighbours:
        neighbour = lowest_bit(neighbours)
        neighbours &= neighbours - 1
        sides += layout.of_rank[neighbour] & others != 0
        # Drawing such a card would no longer begin a chain.
        lost |= 0 if layout.playable_on[neighbour] & others else layout.of_rank[neighbour]
    freed, pool = count_bits(freed_by(layout, state, place)), count_bits(unseen) + 1
    return float(
        _FREES_A_CARD * freed
        + _BURIES_A_CARD * count_bits(layout.buried[place])
        + _HAS_A_TWIN * (layout.of_rank[rank] & others != 0)
        + _SPLITS_A_CHAIN * (sides > 1)
        + _UNSEEN_NEIGHBOUR * count_bits(layout.playable_on[rank] & unseen) / pool
        + _LOST_TAKER * count_bits(lost & unseen) / pool
    )
