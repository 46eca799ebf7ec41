"""A position as one 64-bit key, and the fixed layout that the key is read against.

The key forgets where the loose cards lie. From the low end it holds: how many dealt cards are
still in place in each column, the four foundations' heights, which of the stock's cards remain,
how many of those are on the waste, and the turnovers, where they are limited. These count down from
zero, as their two bits include the sign. The last two fields are the *cursor*.
"""

from ctypes import Structure, c_int64
from itertools import accumulate
from typing import NamedTuple

from kabal.engine.position import Position
from kabal.solver.back_end import zeroed
from kabal.solver.jit import count_bits, kernel, lowest_bit, wide
from kabal.solver.klondike.cardsets import SUIT_ORDER, card_index, suit_of, whole_suit

COLUMNS = 7
MOST_DEALT = 7
STOCK_SIZE = 24
MOST_PASSES = 3
COLUMN_BITS = 17
COLUMN_MASK = (1 << COLUMN_BITS) - 1
_HEIGHTS_SHIFT = COLUMN_BITS
_STOCK_SHIFT = _HEIGHTS_SHIFT + 16
_WASTE_SHIFT = _STOCK_SHIFT + STOCK_SIZE
_TURNOVERS_SHIFT = _WASTE_SHIFT + 5
_STOCK_MASK = (1 << STOCK_SIZE) - 1
_EVERY_THIRD = 0o111111111


class Layout(Structure):
    """What stays the same all through a search."""

    _fields_ = (
        ("pack", c_int64),
        ("kings", c_int64),
        ("bottom_kings", c_int64),
        ("draw", c_int64),
        # Zero if there is no limit.
        ("passes", c_int64),
        # Whether every card of the stock is always within reach.
        ("at_hand", c_int64),
        ("column_count", c_int64),
        ("stock_size", c_int64),
        ("start", c_int64),
        ("shift", c_int64 * COLUMNS),
        ("width_mask", c_int64 * COLUMNS),
        # Both by column and number of cards in place, as masks.
        ("in_place", c_int64 * (MOST_DEALT + 1) * COLUMNS),
        ("last", c_int64 * (MOST_DEALT + 1) * COLUMNS),
        ("stock", c_int64 * STOCK_SIZE),
        # A dealt card's column, or a stock card's place in the stock.
        ("home", c_int64 * 52),
    )


class Table(NamedTuple):
    """A key read out as sets of cards."""

    locked: int
    """Face up where they were dealt."""
    loose: int
    """Face up in the columns, after a move."""
    up: int
    stock: int
    gaps: int
    """How many columns are empty."""


def layout_of(position: Position) -> Layout:
    """Lay a position out for the kernels. Its key is the layout's ``start``."""
    rules = position.rules
    layout, key, shift = zeroed(Layout), 0, 0
    home = layout.home
    for column, (cards, hidden) in enumerate(zip(position.columns, position.hidden, strict=True)):
        dealt = [card_index(card) for card in cards[: hidden + 1]]
        masks = [1 << card for card in dealt]
        layout.last[column][1 : len(dealt) + 1] = masks
        layout.in_place[column][1 : len(dealt) + 1] = list(accumulate(masks))
        for card in dealt:
            home[card] = column
        layout.shift[column], layout.width_mask[column] = shift, (1 << len(dealt).bit_length()) - 1
        key |= len(dealt) << shift
        shift += len(dealt).bit_length()
    for pile in filter(None, position.foundations):
        key |= len(pile) << _HEIGHTS_SHIFT + 4 * SUIT_ORDER.index(pile[0].suit)
    stock = [card_index(card) for card in position.waste + position.stock[::-1]]
    for place, card in enumerate(stock):
        home[card] = place
    layout.stock[: len(stock)], layout.stock_size = stock, len(stock)
    key |= ((1 << len(stock)) - 1) << _STOCK_SHIFT | -position.turnovers << _TURNOVERS_SHIFT
    layout.start = key | len(position.waste) << _WASTE_SHIFT
    layout.pack, layout.kings = (1 << 4 * rules.top_rank) - 1, 0xF << 4 * (rules.top_rank - 1)
    layout.bottom_kings = layout.kings & sum(column[1] for column in layout.last)
    layout.draw, layout.column_count = rules.draw, len(position.columns)
    layout.passes, layout.at_hand = rules.passes or 0, rules.redeal and rules.draw == 1
    return layout


@kernel
def size_in_place(layout: Layout, key: int, column: int) -> int:
    """Count a column's dealt cards that have not moved: the hidden ones and one more."""
    size: int = key >> layout.shift[column] & layout.width_mask[column]
    return size


@kernel
def read_columns(layout: Layout, key: int) -> tuple[int, int, int]:
    """Return the dealt cards still in place, those of them face up, and their columns' count."""
    in_place = locked = 0
    for column in range(COLUMNS):
        size = size_in_place(layout, key, column)
        in_place |= layout.in_place[column][size]
        locked |= layout.last[column][size]
    return in_place, locked, count_bits(locked)


@kernel
def stock_places(key: int) -> int:
    """Return the places in the stock whose cards remain, as a mask."""
    return key >> _STOCK_SHIFT & _STOCK_MASK


@kernel
def waste_size(key: int) -> int:
    """Count the cards on the waste."""
    return key >> _WASTE_SHIFT & 31


@kernel
def with_waste(key: int, size: int) -> int:
    """Return the key with so many of the stock's cards on the waste."""
    return key & ~(31 << _WASTE_SHIFT) | size << _WASTE_SHIFT


@kernel
def waste_top(layout: Layout, key: int) -> int:
    """Return the set of the waste's top card, which is empty if there is none."""
    places, waste = stock_places(key), waste_size(key)
    for _ in range(waste - 1):
        places &= places - 1
    return 1 << layout.stock[lowest_bit(places)] if waste else 0


@kernel
def turnovers(key: int) -> int:
    """Count how often the waste has been turned over, if there is a limit."""
    return -(key >> _TURNOVERS_SHIFT)


@kernel
def is_last_pass(layout: Layout, key: int) -> bool:
    """Whether the waste cannot be turned over again."""
    passes: int = layout.passes
    return turnovers(key) + 1 == passes


@kernel
def without_cursor(key: int) -> int:
    """Keep what drawing does not change."""
    return key & (1 << _WASTE_SHIFT) - 1


@kernel
def has_no_worse_cursor(key: int, other: int, draw: int) -> bool:
    """Whether drawing can bring a key's waste to another's size, in no later a pass."""
    ahead, spare = waste_size(other) - waste_size(key), turnovers(other) - turnovers(key)
    in_this_pass = spare >= 0 and ahead >= 0 and ahead % draw == 0
    return in_this_pass or (spare > 0 and waste_size(other) % draw == 0)


@kernel
def read(layout: Layout, key: int) -> Table:
    """Read a key out."""
    in_place, locked, taken_columns = read_columns(layout, key)
    up = stock = 0
    for suit in range(4):
        height = key >> _HEIGHTS_SHIFT + 4 * suit & 15
        up |= whole_suit(suit) & (1 << 4 * height) - 1
    places = stock_places(key)
    while places:
        stock |= 1 << layout.stock[lowest_bit(places)]
        places &= places - 1
    loose = layout.pack & ~(in_place | up | stock)
    gaps = layout.column_count - taken_columns - count_bits(loose & layout.kings)
    return Table(locked, loose, up, stock, gaps)


@kernel
def is_as_good_as_won(layout: Layout, key: int, stock: int) -> bool:
    """Whether no card is hidden and all are in reach, so that the lowest can always go up."""
    if stock and not layout.at_hand:
        return False
    in_place, locked, _ = read_columns(layout, key)
    return in_place == locked


@kernel
def waste_after_draw(waste: int, stock_size: int, draw: int) -> int:
    """Return the waste's size after a click on the stock."""
    return min(waste % stock_size + draw, stock_size)


@kernel
def draws_made(layout: Layout, key: int) -> int:
    """Count the draws that it would take to bring a fresh stock of these cards to the cursor."""
    cards = turnovers(key) * count_bits(stock_places(key)) + waste_size(key)
    return cards // 3 if layout.draw == 3 else cards


@kernel
def _tops(layout: Layout, waste: int) -> int:
    """Set bit n if whole draws in this pass can leave n + 1 cards on the waste."""
    return (_EVERY_THIRD if layout.draw == 3 else -1) << waste >> 1


@kernel
def within_reach(layout: Layout, key: int, table: Table) -> int:
    """Return the stock's cards that drawing alone can bring to the top of the waste."""
    if layout.at_hand:
        return table.stock
    places, tops, cards, card = stock_places(key), _tops(layout, waste_size(key)), 0, 0
    if not is_last_pass(layout, key):
        tops |= _tops(layout, wide(0))
    while places:
        card = 1 << layout.stock[lowest_bit(places)]
        cards |= card & -(tops & 1)
        tops >>= 1
        places &= places - 1
    return (cards | card) & table.stock


@kernel
def after(layout: Layout, key: int, table: Table, move: int) -> int:
    """Return the key after a legal move."""
    card = move >> 1
    if move & 1:
        key += 1 << _HEIGHTS_SHIFT + 4 * suit_of(card)
    elif table.up >> card & 1:
        key -= 1 << _HEIGHTS_SHIFT + 4 * suit_of(card)
    home = layout.home[card]
    if table.locked >> card & 1:
        key -= 1 << layout.shift[home]
    elif table.stock >> card & 1:
        places = stock_places(key)
        waste, is_last = count_bits(places & (1 << home) - 1), places >> home == 1
        if layout.passes and not (is_last or _tops(layout, waste_size(key)) >> waste & 1):
            key -= 1 << _TURNOVERS_SHIFT
        key = with_waste(key ^ 1 << _STOCK_SHIFT + home, waste)
    return key


@kernel
def canonical(layout: Layout, key: int) -> int:
    """Forget the waste's size where it brings no more cards within reach than a new pass."""
    if layout.passes:
        return key
    waste = waste_size(key)
    if layout.draw == 1 or waste % 3 == 0 or waste == count_bits(stock_places(key)):
        return without_cursor(key)
    return key


@kernel
def without_foundations(key: int) -> int:
    """Take all cards down from the foundations."""
    return key & ~(0xFFFF << _HEIGHTS_SHIFT)


@kernel
def with_stock_cut(key: int, kept: int) -> int:
    """Drop all but the stock's first cards from a key."""
    cut = key & (1 << _STOCK_SHIFT + kept) - 1
    waste = waste_size(key)
    return cut | waste << _WASTE_SHIFT if waste < count_bits(stock_places(cut)) else cut
