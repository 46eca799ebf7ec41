"""Deals the unseen cards at random, and plays each such world out without peeking."""

from ctypes import Array, c_double

from kabal.solver.clearing.chain_player import play_chains
from kabal.solver.clearing.descent import WON, Descent, begin, go_on
from kabal.solver.clearing.layout import MOST_PLACES, PLACES, TIME, Layout, index_cards
from kabal.solver.clearing.pair_player import see_the_stock
from kabal.solver.clearing.relaxation import Memo, is_hopeless
from kabal.solver.clearing.steps import after, cursor_of
from kabal.solver.jit import Numbers, count_bits, entry, kernel, scramble, wide

NO_STEP = -1
_NODES = 2000
_SOFTNESS = 1.5
"""So many cards to spare score halfway between a bare win and the best."""
_WORTH_OF_HOPE = 0.01


@entry
def play_worlds(
    layout: Layout,
    descent: Descent,
    memo: Memo,
    seen: Numbers,
    stack: Numbers,
    unseen: Numbers,
    steps: Numbers,
    scores: Array[c_double],
    first: int,
    last: int,
    by_degrees: int,
) -> None:
    """Take each step in each of the numbered worlds, and add 1 for a win.

    By degrees, a game of chains scores by the cards that it had to spare or left behind, and a
    game of pairs scores a little for not being hopeless. Few worlds then tell two moves apart.
    """
    hidden = 0
    for index in range(len(unseen)):
        hidden |= 1 << unseen[index]
    for world in range(first, last):
        _shuffle(layout, unseen, world)
        for index in range(len(steps)):
            state = layout.start
            if steps[index] != NO_STEP:
                state = after(layout, state, steps[index])
            if layout.in_pairs:
                if by_degrees and not is_hopeless(layout, memo, state):
                    scores[index] += _WORTH_OF_HOPE
                state = see_the_stock(layout, memo, state, hidden)
                scores[index] += _is_won_by_search(layout, descent, memo, seen, stack, state)
            else:
                state = play_chains(layout, state)
                left = count_bits(state & PLACES)
                lead = 0.5 - left if left else 0.5 + layout.stock_size - (state >> TIME)
                scores[index] += 0.5 + 0.5 * lead / (abs(lead) + _SOFTNESS * by_degrees)


@kernel
def _shuffle(layout: Layout, unseen: Numbers, world: int) -> None:
    chance = scramble(world)
    for index in range(1, len(unseen)):
        chance = scramble(chance)
        card, other = unseen[index], unseen[(chance >> 24) * (index + 1) >> 24]
        layout.rank[card], layout.rank[other] = layout.rank[other], layout.rank[card]
    index_cards(layout)


@kernel
def _is_won_by_search(
    layout: Layout, descent: Descent, memo: Memo, seen: Numbers, stack: Numbers, state: int
) -> bool:
    """With every card seen, a search peeks at nothing."""
    for slot in range(len(seen)):
        seen[slot] = 0
    layout.first_cursor = cursor_of(state) - MOST_PLACES
    begin(descent, stack, state)
    return go_on(layout, descent, memo, seen, stack, wide(_NODES)) == WON
