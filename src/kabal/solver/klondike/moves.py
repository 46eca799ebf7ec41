"""Which moves the search tries, and how much it likes each.

A move is twice its card's bit number, plus one if the card goes up and not to a column.
"""

from typing import NamedTuple

from kabal.solver.jit import kernel, lowest_bit
from kabal.solver.klondike.cardsets import (
    next_up,
    pairs_outnumbered,
    pairs_touched,
    predecessors,
    safe_ranks,
    with_higher,
)
from kabal.solver.klondike.state import (
    Layout,
    Table,
    is_last_pass,
    size_in_place,
    waste_top,
    within_reach,
)

IDLE = 0
"""The appeal of a move that has no purpose in sight."""


class Moves(NamedTuple):
    """The cards that can go up, and those that can go to a column."""

    upward: int
    across: int


@kernel
def take_first(moves: Moves) -> tuple[int, Moves]:
    """Return one of the moves, and the rest."""
    upward, across = moves
    if upward:
        return 2 * lowest_bit(upward) + 1, Moves(upward & upward - 1, across)
    return 2 * lowest_bit(across), Moves(0, across & across - 1)


@kernel
def open_pairs(layout: Layout, table: Table) -> int:
    """Return the pairs with a member that is, or by a swap of runs can be, last in a column."""
    return pairs_outnumbered((table.loose & ~layout.kings) << 4, table.locked | table.loose)


@kernel
def with_a_place(layout: Layout, table: Table) -> int:
    """Return the cards that some column would take."""
    places: int = open_pairs(layout, table) >> 4 | (layout.kings if table.gaps else 0)
    return places


@kernel
def legal(layout: Layout, key: int, table: Table) -> Moves:
    """Return every move that changes the key."""
    reach = within_reach(layout, key, table)
    uncovered = (table.locked | table.loose) & open_pairs(layout, table)
    tops = table.up & ~predecessors(table.up)
    movable = table.locked | reach | tops
    return Moves((uncovered | reach) & next_up(table.up), movable & with_a_place(layout, table))


@kernel
def is_legal(layout: Layout, key: int, table: Table, move: int) -> bool:
    """Whether a move is among the legal ones."""
    upward, across = legal(layout, key, table)
    return (upward if move & 1 else across) >> (move >> 1) & 1 == 1


@kernel
def wanted_as_place(layout: Layout, table: Table, waiting: int, helpers: int) -> int:
    """Return the helpers that a waiting card needs in a column, directly or through others."""
    closed = ~open_pairs(layout, table)
    # A covered card that could go up needs its twin, to hand its run over to.
    covered = (table.locked | table.loose) & next_up(table.up)
    wanted = needed = pairs_touched(waiting << 4 | covered) & closed & helpers
    while needed:
        needed = pairs_touched(needed << 4) & closed & helpers & ~wanted
        wanted |= needed
    return wanted


@kernel
def _drawn_after(layout: Layout, cards: int) -> int:
    """Return the stock's cards that come after the first of these."""
    later, place = 0, layout.stock_size - 1
    while cards:
        card = 1 << layout.stock[place]
        cards &= ~card
        later |= card if cards else 0
        place -= 1
    return later


@kernel
def worth_trying(layout: Layout, key: int, table: Table) -> Moves:
    """Return the moves that the proven pruning rules leave."""
    upward, across = legal(layout, key, table)
    safe = safe_ranks(table.up) & (table.up | next_up(table.up))
    forced = upward & safe & ~(0 if layout.at_hand else table.stock)
    if upward & safe & table.stock and is_last_pass(layout, key):
        forced |= upward & safe & waste_top(layout, key)
        beyond = _drawn_after(layout, upward & safe & table.stock) & table.stock
        upward, across = upward & ~beyond, across & ~beyond
    if forced:
        return Moves(forced & -forced, 0)
    across &= ~(safe | table.locked & layout.bottom_kings)
    if layout.at_hand:
        waiting = table.locked | table.up & ~predecessors(table.up) & ~safe
        across &= ~table.stock | wanted_as_place(layout, table, waiting, table.stock)
    return Moves(upward, across)


@kernel
def wanted_helpers(layout: Layout, table: Table) -> int:
    """Return the cards from the stock or the foundations that would help a dealt card move."""
    return wanted_as_place(layout, table, table.locked, table.stock | table.up)


@kernel
def appeal(layout: Layout, key: int, table: Table, wanted: int, move: int) -> int:
    """Rate a move. This only orders the search, so it needs no proof."""
    card, goes_up = move >> 1, move & 1
    if table.locked >> card & 1:
        size = size_in_place(layout, key, layout.home[card])
        return 90 + 4 * size + 6 * goes_up
    if table.up >> card & 1:
        return 50 if with_higher(wanted & table.up) >> card & 1 else IDLE
    if goes_up:
        return 70 if table.stock >> card & 1 else 55
    return 75 if wanted >> card & 1 else 30
