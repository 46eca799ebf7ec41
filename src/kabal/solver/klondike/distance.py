"""How many moves a position is from a win, at least. docs/short-wins.md has the arguments."""

from ctypes import Structure, c_int8, c_int64

from kabal.solver.jit import count_bits, entry, kernel, lowest_bit
from kabal.solver.klondike.cardsets import pairs_touched, successors, with_higher
from kabal.solver.klondike.counting import draws_to_turn
from kabal.solver.klondike.state import (
    COLUMN_MASK,
    STOCK_SIZE,
    Layout,
    Table,
    is_last_pass,
    read_columns,
    size_in_place,
    stock_places,
    waste_size,
)


class Yardstick(Structure):
    """What is worked out once for a layout, and then once for each position that is expanded."""

    _fields_ = (
        ("higher_in_suit", c_int64 * 52),
        # Cards dealt on a lower one: of their suit, of any suit, and by four ranks or more.
        ("trapping", c_int64),
        ("covering", c_int64),
        ("burying", c_int64),
        # For each set of dealt cards in place, the fewest of them that must go to a column.
        ("detours", c_int8 * (COLUMN_MASK + 1)),
        # The stock's first so many cards.
        ("first", c_int64 * (STOCK_SIZE + 1)),
        # Its cards that come after a lower one: of their suit, and by three ranks or more.
        ("in_the_way", c_int64),
        ("far_in_the_way", c_int64),
        # As many of those in the way as cost a move, if the waste may be drawn again.
        ("costly", c_int64),
    )


@entry
def measure_columns(layout: Layout, yardstick: Yardstick) -> None:
    """Play an easier game, in which any card can leave, but goes up only after the lower ones."""
    for card in range(52):
        yardstick.higher_in_suit[card] = with_higher(successors(1 << card))
    columns = 0
    while columns != layout.start & COLUMN_MASK:
        column = 0
        while size_in_place(layout, columns, column) == size_in_place(layout, layout.start, column):
            columns &= ~(layout.width_mask[column] << layout.shift[column])
            column += 1
        columns += 1 << layout.shift[column]
        _mark_last_card(layout, yardstick, column, size_in_place(layout, columns, column))
        in_place, locked, _ = read_columns(layout, columns)
        rising, fewest = locked & ~with_higher(successors(in_place)), 52
        choices = rising & -rising or locked
        while choices:
            shift = layout.shift[layout.home[lowest_bit(choices)]]
            fewest = min(fewest, yardstick.detours[columns - (1 << shift)] + (rising == 0))
            choices &= choices - 1
        yardstick.detours[columns] = fewest


@kernel
def _mark_last_card(layout: Layout, yardstick: Yardstick, column: int, size: int) -> None:
    card, pile = layout.last[column][size], layout.in_place[column][size]
    higher_ranks = -16 << (lowest_bit(pile) & ~3)
    yardstick.trapping |= card & with_higher(successors(pile))
    yardstick.covering |= card & higher_ranks
    yardstick.burying |= card & (higher_ranks & layout.pack >> 12) << 12


@kernel
def measure_stock(layout: Layout, yardstick: Yardstick, key: int) -> None:
    """Go through a position's stock once, on behalf of all the positions a move away."""
    places, lowest = stock_places(key), 52
    cards = higher = in_the_way = far_in_the_way = costly = 0
    for size in range(1, count_bits(places) + 1):
        card = layout.stock[lowest_bit(places)]
        places &= places - 1
        in_the_way |= higher & 1 << card
        costly |= higher & (count_bits(costly) < draws_to_turn(layout, size)) << card
        far_in_the_way |= (card >= lowest + 12) << card
        higher, lowest = higher | yardstick.higher_in_suit[card], min(lowest, card & ~3)
        cards |= 1 << card
        yardstick.first[size] = cards
    yardstick.in_the_way, yardstick.costly = in_the_way, costly
    yardstick.far_in_the_way = far_in_the_way


@kernel
def in_place_on(layout: Layout, table: Table) -> int:
    """Return the dealt cards that have not moved."""
    cards: int = layout.pack & ~(table.loose | table.up | table.stock)
    return cards


@kernel
def least_moves(layout: Layout, yardstick: Yardstick, key: int, table: Table) -> int:
    """Count moves that every win must make, from a move after the position last measured."""
    waste, in_place = yardstick.first[waste_size(key)], in_place_on(layout, table)
    in_the_way, is_last = yardstick.in_the_way & waste, is_last_pass(layout, key)
    absent = layout.pack & ~pairs_touched(in_place | table.loose)
    fetched, homeless = 0, yardstick.trapping & in_place | (in_the_way if is_last else 0)
    while homeless:
        homeless = pairs_touched(homeless << 4) & absent
        fetched |= homeless
    detours: int = yardstick.detours[key & COLUMN_MASK]
    return (
        count_bits(layout.pack & ~table.up)
        + draws_to_turn(layout, count_bits(table.stock & ~waste))
        + detours
        + count_bits(in_the_way if is_last else yardstick.costly & waste)
        + (count_bits(fetched & ~pairs_touched(in_the_way)) >> 1)
    )
