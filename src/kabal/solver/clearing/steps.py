"""Single moves, for players that do not peek. A step is the set of cards cleared, or `DRAWS`."""

from kabal.solver.clearing.layout import CARDS, MOST_PLACES, PASS, PLACES, TIME, Layout, free_among
from kabal.solver.jit import kernel, lowest_bit, wide

DRAWS = 0


@kernel
def cursor_of(state: int) -> int:
    """Return the card number at which the stock begins."""
    return MOST_PLACES + (state >> TIME) % PASS


@kernel
def stock_top(state: int) -> int:
    """In pairs, return the stock's top card as a set, which may be empty."""
    stock = state & CARDS & -(1 << cursor_of(state))
    return stock & -stock


@kernel
def waste_top(state: int) -> int:
    """In pairs, return the waste's top card as a set, which may be empty."""
    waste = state & (1 << cursor_of(state)) - 1 & ~PLACES
    while waste & waste - 1:
        waste &= waste - 1
    return waste


@kernel
def after(layout: Layout, state: int, step: int) -> int:
    """Take a step. In chains, the stock must have a card for a draw."""
    time = state >> TIME
    if not layout.in_pairs:
        card = lowest_bit(step) if step else MOST_PLACES + time
        time += step == DRAWS
        return int(state & PLACES ^ step | layout.rank[card] << MOST_PLACES | time << TIME)
    if step:
        return state ^ step
    top = stock_top(state)
    time += (lowest_bit(top) - MOST_PLACES + 1 if top else PASS) - time % PASS
    return state & CARDS | time << TIME


@kernel
def freed_by(layout: Layout, state: int, place: int) -> int:
    """Return the places that come free when one is cleared."""
    return free_among(layout, wide(layout.beneath[place]), state ^ 1 << place)
