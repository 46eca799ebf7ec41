"""A casual player, whose results grade the deals.

It sees the free cards alone and never looks ahead. It likes to clear places and to free others,
misjudges a little, and now and then overlooks a move.
"""

from kabal.engine.deals import Deal
from kabal.solver.clearing.layout import (
    PASS,
    PLACES,
    TIME,
    Layout,
    free_among,
    layout_of,
    rank_on_waste,
)
from kabal.solver.clearing.steps import DRAWS, after, freed_by, stock_top, waste_top
from kabal.solver.jit import count_bits, entry, kernel, lowest_bit, scramble, wide

_OVERLOOKS_ONE_IN = 16
_MISJUDGEMENT = 24
_CLEARS_A_PLACE = 24
_FREES_A_PLACE = 12


def results_of(deal: Deal, tries: int) -> tuple[float, float]:
    """Return the share of tries that are won, and the mean share of the places cleared."""
    layout = layout_of(deal.start())
    left = [places_left(layout, seed) for seed in range(tries)]
    return left.count(0) / tries, 1 - sum(left) / (tries * len(deal.rules.columns))


@entry
def places_left(layout: Layout, seed: int) -> int:
    """Play to the end, and count the places that still hold a card."""
    state = layout.start
    while state & PLACES and (state >> TIME) // PASS < layout.passes:
        seed = scramble(seed + 1)
        step = _choose(layout, state, seed)
        if step == DRAWS and not layout.in_pairs and state >> TIME == layout.stock_size:
            break
        state = after(layout, state, step)
    return count_bits(state & PLACES)


@kernel
def _choose(layout: Layout, state: int, seed: int) -> int:
    cards, best, most = free_among(layout, wide(PLACES), state), wide(DRAWS), -1
    if layout.in_pairs:
        cards |= stock_top(state) | waste_top(state)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        # A card that leaves alone is its own partner.
        if not layout.in_pairs:
            partners = layout.playable_on[rank_on_waste(state)] & 1 << card
        elif layout.rank[card] == layout.top_rank:
            partners = 1 << card
        else:
            partners = layout.of_rank[layout.top_rank - layout.rank[card]] & cards
        while partners:
            step = 1 << card | partners & -partners
            partners &= partners - 1
            whim = scramble(seed + step)
            appeal = _CLEARS_A_PLACE * count_bits(step & PLACES) + (whim >> 8) % _MISJUDGEMENT
            if step & PLACES:
                appeal += _FREES_A_PLACE * count_bits(freed_by(layout, state, card))
            if whim % _OVERLOOKS_ONE_IN and appeal > most:
                best, most = step, appeal
    return best
