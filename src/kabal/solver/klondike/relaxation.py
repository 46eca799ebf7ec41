"""Proves losses in easier games, which remember little but which cards have not moved yet.

Between two first moves of such cards, an easier game lets every other card jump to any arrangement
that the rules allow: in the columns, on the foundations or, if it was there, back in the stock.
"""

from ctypes import Structure, c_int8, c_int64

from kabal.solver.jit import count_bits, kernel, lowest_bit, wide
from kabal.solver.klondike.cardsets import (
    next_up,
    pairs_outnumbered,
    pairs_within,
    safe_ranks,
    suit_of,
    with_higher,
)
from kabal.solver.klondike.state import COLUMN_MASK, Layout, Table, read_columns


class Memo(Structure):
    """The fate of each set of dealt cards that has been searched, and the path being searched."""

    _fields_ = (
        ("path", c_int64 * 52),
        ("untried", c_int64 * 52),
        ("fates", c_int8 * (COLUMN_MASK + 1)),
    )


# Has every bit set, so it changes no intersection.
_IMPOSSIBLE = -1
_LOST, _WON = 1, 2


@kernel
def _highest(layout: Layout, free: int) -> int:
    """Return all that can be on the foundations, if only these cards can move."""
    pack: int = layout.pack
    return pack & ~with_higher(pack & ~free)


@kernel
def _arrange_greedily(layout: Layout, cards: Table, barred: int, choice: int) -> tuple[int, int]:
    """Arrange the cards from the aces up, with as many as possible on the foundations.

    Where either of two twins could come down, a bit of `choice` for their colour decides.
    Return the cards that lie in the columns, and the colours that had such a choice.
    """
    up, ties = cards.up, 0
    down = cards.loose & ~up
    while True:
        short = pairs_outnumbered(cards.locked | down, (down & ~layout.kings) << 4)
        if not short:
            return (down if count_bits(down & layout.kings) <= cards.gaps else _IMPOSSIBLE), ties
        pair = 3 << lowest_bit(short) & ~barred
        spare = pair & cards.stock & ~(up | down)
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
            down |= taken & cards.loose | 1 << card
        else:
            return _IMPOSSIBLE, ties


@kernel
def _arrange(layout: Layout, cards: Table, barred: int) -> int:
    """Find room for all loose cards, without a barred one in a column. Return those in columns."""
    ties = 0
    for choice in range(4):
        if not choice & ~ties:
            down, met = _arrange_greedily(layout, cards, barred, choice)
            if down != _IMPOSSIBLE:
                return down
            ties |= met
    return _IMPOSSIBLE


@kernel
def _just_after(layout: Layout, table: Table, card: int, helpers: int) -> Table:
    """Describe the moment after a card has left its place, before the next one is turned."""
    loose = (table.loose | table.up | card) & ~helpers
    gaps = layout.column_count - count_bits(table.locked)
    return Table(table.locked & ~card, loose, _highest(layout, loose | helpers), helpers, gaps)


@kernel
def helpers_spent(layout: Layout, table: Table, card: int, helpers: int) -> int:
    """Return the helpers that lie in a column in every arrangement after a card has moved."""
    cards = _just_after(layout, table, card, helpers)
    spent = untried = _arrange(layout, cards, wide(0)) & helpers
    while untried:
        helper = untried & -untried
        spent &= _arrange(layout, cards, helper)
        untried &= spent & ~helper
    return spent


@kernel
def easier_moves(layout: Layout, table: Table, reach: int, helpers: int) -> int:
    """Return the dealt cards, and those in `reach`, that can move in the easier game."""
    highest = _highest(layout, table.loose | table.up | helpers)
    # What can be up only grows, so no later arrangement needs a safe card in a column.
    safe = table.locked & next_up(highest) & safe_ranks(highest)
    if safe:
        return safe & -safe
    movable, untried = 0, table.locked | reach
    while untried:
        card = untried & -untried
        untried ^= card
        if _arrange(layout, _just_after(layout, table, card, helpers), wide(0)) != _IMPOSSIBLE:
            movable |= card
    return movable


@kernel
def may_be_won(layout: Layout, memo: Memo, key: int, helpers: int) -> bool:
    """Search the easier game in which the whole stock helps. A memo serves one layout."""
    fates, path, untried = memo.fates, memo.path, memo.untried
    columns, depth = key & COLUMN_MASK, -1
    while True:
        if columns == 0 or fates[columns] == _WON:
            for step in range(depth + 1):
                fates[path[step]] = _WON
            return True
        if fates[columns] != _LOST:
            in_place, locked, _ = read_columns(layout, columns)
            table = Table(locked, layout.pack & ~in_place, 0, 0, 0)
            depth += 1
            path[depth], untried[depth] = columns, easier_moves(layout, table, 0, helpers)
        while depth >= 0 and not untried[depth]:
            fates[path[depth]] = _LOST
            depth -= 1
        if depth < 0:
            return False
        card = lowest_bit(untried[depth])
        untried[depth] ^= 1 << card
        columns = path[depth] - (1 << layout.shift[layout.home[card]])
