"""A position's outline says which cards are still in place, and forgets where the others lie.

A card is freed when it first leaves its place. A column is open when all cards but its first have
been freed, and that one then counts as freed too.
"""

from ctypes import Structure, c_int8, c_int64

from kabal.solver.general.board import FIRST_FOUNDATION, MOST_FOUNDATIONS, STOCK
from kabal.solver.general.thieves.chains import ACES, Cards, from_aces, has_room_for, minus, plus
from kabal.solver.jit import kernel, lowest_bit, wide, wrapping

MOST_IN_STOCK = 64
MOST_IN_PLACE = 7
WASTE = STOCK
ALL_SOURCES = (2 << WASTE) - 1


class Layout(Structure):
    """The cards in place when the search began."""

    _fields_ = (
        ("columns", c_int64),
        ("pack", c_int64 * 2),
        ("heights", c_int64),
        ("dealt", c_int8 * MOST_IN_PLACE * STOCK),
        # The stock and then the waste, from the last card to be drawn to the first.
        ("stock", c_int8 * MOST_IN_STOCK),
        # By their number: the cards that are undrawn.
        ("undrawn", c_int64 * 2 * (MOST_IN_STOCK + 1)),
        # Foundations go by suit here. This gives each pile's number on a `Board`.
        ("board_pile", c_int8 * (FIRST_FOUNDATION + MOST_FOUNDATIONS)),
    )


class Outline(Structure):
    """What no move can undo. The first three fields settle the last."""

    _fields_ = (
        # A mask of places in `Layout.stock`, so the lowest bit is the top card.
        ("waste", c_int64),
        # Three bits a column: how many cards are in place, or 0 if it is open.
        ("heights", c_int64),
        ("undrawn", c_int64),
        ("freed", c_int64 * 2),
    )


@kernel
def height_of(heights: int, column: int) -> int:
    """Count the cards in place in a column."""
    return heights >> 3 * column & 7


@kernel
def below_top(waste: int) -> int:
    """Return a waste without its top card."""
    return waste & wrapping(waste, 1, -1)


@kernel
def all_but(layout: Layout, places: int) -> Cards:
    """Return the pack without the cards at these places of the stock."""
    cards = layout.pack[0], layout.pack[1]
    while places:
        cards, places = minus(cards, wide(layout.stock[lowest_bit(places)])), below_top(places)
    return cards


@kernel
def draw(outline: Outline) -> None:
    """Turn a card to the waste."""
    outline.undrawn -= 1
    outline.waste |= wrapping(1 << outline.undrawn, 1, 0)


@kernel
def next_card(layout: Layout, outline: Outline, source: int) -> int:
    """Return the last card in place in a column, or the waste's top card."""
    if source == WASTE:
        return wide(layout.stock[lowest_bit(outline.waste)])
    return wide(layout.dealt[source][height_of(outline.heights, source) - 1])


@kernel
def free(layout: Layout, outline: Outline, source: int) -> None:
    """Free a source's next card."""
    freed = plus((outline.freed[0], outline.freed[1]), next_card(layout, outline, source))
    if source == WASTE:
        outline.waste = below_top(outline.waste)
    elif height_of(outline.heights, source) > 2:
        outline.heights -= 1 << 3 * source
    else:
        outline.heights -= 2 << 3 * source
        freed = plus(freed, wide(layout.dealt[source][0]))
    outline.freed[0], outline.freed[1] = freed


@kernel
def bases_of(layout: Layout, outline: Outline) -> tuple[Cards, int]:
    """Return the cards that others could lie on, and the number of open columns."""
    bases, open_columns = (outline.freed[0], outline.freed[1]), layout.columns
    for column in range(layout.columns):
        if height_of(outline.heights, column):
            bases = plus(bases, next_card(layout, outline, column))
            open_columns -= 1
    return bases, open_columns


@kernel
def choices(layout: Layout, outline: Outline, sources: int) -> tuple[int, bool]:
    """Keep the sources whose next card has room. If one is safe, keep that alone, and say so."""
    freed, kept = (outline.freed[0], outline.freed[1]), 0
    bases, open_columns = bases_of(layout, outline)
    safe = from_aces(freed[1]) << 1 | ACES | freed[1] >> 1
    while sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        if not (outline.waste if source == WASTE else height_of(outline.heights, source)):
            continue
        card = next_card(layout, outline, source)
        others = bases if source == WASTE else minus(bases, card)
        if has_room_for(card, freed, others, freed, open_columns):
            if safe >> card & 1:
                return 1 << source, True
            kept |= 1 << source
    return kept, False
