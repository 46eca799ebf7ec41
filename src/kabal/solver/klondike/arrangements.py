"""Whether the cards that have moved can lie anywhere so that another card can move.

*Helpers* are stock cards that are taken to be always within reach. Each may lie in a column, on its
foundation or in the stock.
"""

from typing import NamedTuple

from kabal.solver.jit import count_bits, kernel, lowest_bit
from kabal.solver.klondike.cardsets import (
    next_up,
    pairs_outnumbered,
    pairs_touched,
    pairs_within,
    safe_ranks,
    suit_of,
    whole_suit,
    with_higher,
)
from kabal.solver.klondike.moves import Moves
from kabal.solver.klondike.state import Layout, Table

IMPOSSIBLE = -1


class Moment(NamedTuple):
    """What must hold just before a move."""

    places: int
    """The dealt cards that others may lie on."""
    mover: int
    """The card that needs a free place, if any."""
    barred: int
    """The cards that must not lie in a column."""


@kernel
def freed(layout: Layout, locked: int, free: int, helpers: int) -> Table:
    """Describe a table where the `free` cards and the helpers may jump. `up` is all that can be."""
    highest = layout.pack & ~with_higher(layout.pack & ~(free | helpers))
    return Table(locked, free, highest, helpers, layout.column_count - count_bits(locked))


@kernel
def plausible_moves(layout: Layout, table: Table, stock: int) -> Moves:
    """Return the moves of dealt cards, and of these stock cards, that an arrangement may allow."""
    rising, movers = next_up(table.up), table.locked | stock
    # What can be up only grows, so no later arrangement needs a safe card in a column.
    safe = table.locked & rising & safe_ranks(table.up)
    if safe:
        return Moves(safe & -safe, 0)
    placed = layout.kings | pairs_touched(table.locked | table.loose | table.stock) >> 4
    return Moves(movers & rising, movers & placed & ~layout.bottom_kings)


@kernel
def before(table: Table, move: int, barred: int) -> Moment:
    """Return the moment before a move, with some helpers barred from the columns."""
    card = 1 << (move >> 1)
    if move & 1:
        return Moment(table.locked & ~card, 0, barred | whole_suit(suit_of(move >> 1)) & card - 1)
    return Moment(table.locked, card, barred)


@kernel
def arrange(layout: Layout, table: Table, moment: Moment, spent: int) -> int:
    """Find room for all loose cards and spent helpers. Return those that lie in the columns."""
    ties = 0
    for choice in range(4):
        if not choice & ~ties:
            down, met = _arrange_greedily(layout, table, moment, table.loose | spent, choice)
            if down != IMPOSSIBLE:
                return down
            ties |= met
    return IMPOSSIBLE


@kernel
def _arrange_greedily(
    layout: Layout, table: Table, moment: Moment, loose: int, choice: int
) -> tuple[int, int]:
    """Arrange the cards from the aces up, with as many as possible on the foundations.

    Where either of two twins could come down, a bit of `choice` for their colour decides.
    Return the cards that lie in the columns, and the colours that had such a choice.
    """
    up, down, ties = table.up, loose & ~table.up, 0
    while True:
        placed = down | moment.mover
        short = pairs_outnumbered(moment.places | down, (placed & ~layout.kings) << 4)
        if not short:
            return (down if count_bits(placed & layout.kings) <= table.gaps else IMPOSSIBLE), ties
        pair = 3 << lowest_bit(short) & ~moment.barred
        spare = pair & table.stock & ~(up | down)
        if spare:
            down |= spare & -spare
        elif pair & up:
            card = lowest_bit(pair & up)
            if pairs_within(pair & up):
                colour = suit_of(card) >> 1
                ties |= 1 << colour
                card += choice >> colour & 1
            taken = with_higher(1 << card) & up
            up ^= taken
            down |= taken & loose | 1 << card
        else:
            return IMPOSSIBLE, ties
