"""A quick player of pairs, for as long as the stock has a card that it has not seen."""

from kabal.solver.clearing.layout import MOST_PLACES, PLACES, Layout, free_among
from kabal.solver.clearing.relaxation import Memo, is_hopeless
from kabal.solver.clearing.steps import DRAWS, after, stock_top, waste_top
from kabal.solver.jit import count_bits, kernel, lowest_bit, wide

_SPARES_THE_STOCK = 100


@kernel
def see_the_stock(layout: Layout, memo: Memo, state: int, unseen: int) -> int:
    """Play until the last unseen card is on top of the stock, and return the state then."""
    while state & PLACES and unseen & state & -(stock_top(state) << 1):
        state = after(layout, state, _best_step(layout, memo, state))
    return state


@kernel
def _best_step(layout: Layout, memo: Memo, state: int) -> int:
    """Choose the step that lifts the most weight off the places and leaves hope, or else draw."""
    free = free_among(layout, wide(PLACES), state)
    kings = free & layout.of_rank[layout.top_rank]
    if kings:
        return int(kings & -kings)
    top = stock_top(state)
    in_hand, best, most = top | waste_top(state), wide(DRAWS), -1
    while free:
        place = lowest_bit(free)
        free &= free - 1
        partners = layout.of_rank[layout.top_rank - layout.rank[place]] & (free | in_hand)
        while partners:
            card = lowest_bit(partners)
            partners &= partners - 1
            # The stock's card can wait, as it is still free after a draw.
            appeal = 2 * count_bits(layout.buried[place]) + (top != 1 << card)
            if card < MOST_PLACES:
                appeal += _SPARES_THE_STOCK + 2 * count_bits(layout.buried[card])
            if appeal > most and not is_hopeless(layout, memo, state ^ 1 << place ^ 1 << card):
                best, most = 1 << place | 1 << card, appeal
    return best
