"""How far a table seems to be from a win. docs/win-finder.md says how the weights were fitted."""

from ctypes import Array, Structure, c_int64
from functools import cache
from typing import TypeAlias

from kabal.solver.back_end import zeroed
from kabal.solver.general.thieves.chains import columns_needed, from_aces, joined, plus
from kabal.solver.general.thieves.outline import (
    MOST_IN_STOCK,
    Layout,
    Outline,
    all_but,
    bases_of,
    below_top,
    height_of,
)
from kabal.solver.general.thieves.table import Table
from kabal.solver.jit import count_bits, kernel, lowest_bit, wide

# Each with the stock full, and with it empty. A card's lowness is the number of ranks above it.
# It is missed if its twin is not freed either, and its depth is the number of cards on it.
_WEIGHTS = {
    "gap": (-213, 62),
    "first_gap": (-149, -138),
    "second_gap": (-22, -105),
    "open_column": (-248, -269),
    "king_column": (40, -51),
    # A column whose last card in place is covered.
    "covered": (86, -31),
    # Each card in place in a column: itself, lowness times depth, and lying above a lower card.
    "dealt": (4.5, -63),
    "dealt_missed": (3.8, 0.04),
    "dealt_block": (59, 44),
    # Each card on the waste: itself, its lowness, and that times its depth.
    "waste": (47, 2.2),
    "waste_low": (6.4, -4),
    "waste_missed": (8.2, 7),
    "waste_deep": (-0.29, -0.39),
    "parent_beneath": (-113, 42),
    "child_beneath": (-90, -58),
    # The columns needed if it, and those beneath it, were all that was left; and the most of that.
    "unwinding": (6.6, 21),
    "worst_unwinding": (108, 22),
    # The columns needed now, and if so many more cards of the stock were freed.
    "needed": (103, 102),
    "needed_4": (41, 20),
    "needed_8": (52, 28),
    "needed_16": (104, -7.5),
    "needed_all": (10, 62),
    # Each card that could be on a foundation: on a suit's first now, and on either after 16.
    "up": (45, 6.3),
    "up_16": (-23, 4.4),
}
CROWDING = 100 * 16
"""What it costs when twice as many better tables of a stage have the same waste. For the same
heights it is twice this."""


class Weights(Structure):
    """What each term costs in one stage, in sixteenths."""

    _fields_ = tuple((name, c_int64) for name in _WEIGHTS)


Stages: TypeAlias = Array[Weights]


@cache
def stage_weights() -> Stages:
    """Lay the weights out by the number of undrawn cards."""
    stages = zeroed(Weights * (MOST_IN_STOCK + 1))
    for undrawn in range(len(stages)):
        share = undrawn / MOST_IN_STOCK
        blend = (share * full + (1 - share) * empty for full, empty in _WEIGHTS.values())
        stages[undrawn] = Weights(*(round(16 * weight) for weight in blend))
    return stages


@kernel
def cost_of(layout: Layout, weights: Weights, table: Table, gaps: int) -> int:
    """Return the cost of a table with so many empty columns."""
    outline = table.outline
    total = weights.gap * gaps + weights.first_gap * (gaps > 0) + weights.second_gap * (gaps > 1)
    for column in range(layout.columns):
        height, run, beneath = height_of(outline.heights, column), table.runs[column], 0
        if height == 0:
            has_king = run > 0 and (table.ends[column] & 15) + run == 13
            total += weights.open_column + weights.king_column * has_king
        else:
            total += weights.covered * (run > 0)
        for place in range(height):
            card = wide(layout.dealt[column][place])
            missed = (~outline.freed[0] >> card & 1) * (12 - (card & 15))
            total += weights.dealt + weights.dealt_missed * missed * (height - 1 - place)
            total += weights.dealt_block * (beneath & (1 << card) - (1 << (card & 48)) != 0)
            beneath |= 1 << card
    return int(
        total + _waste_cost(layout, weights, outline) + _stock_cost(layout, weights, outline)
    )


@kernel
def _waste_cost(layout: Layout, weights: Weights, outline: Outline) -> int:
    others, waste = all_but(layout, outline.waste), outline.waste
    total = depth = worst = 0
    while waste:
        card, waste = wide(layout.stock[lowest_bit(waste)]), below_top(waste)
        needed, lowness = columns_needed(others, others, others), 12 - (card & 15)
        others = plus(others, card)
        beneath, is_missed = layout.pack[1] & ~others[1], ~outline.freed[0] >> card & 1
        total += weights.waste + weights.unwinding * needed
        total += lowness * (
            weights.waste_low + weights.waste_missed * is_missed + weights.waste_deep * depth
        )
        total += weights.parent_beneath * (beneath >> card + 1 & 1)
        total += weights.child_beneath * (beneath << 1 >> card & 1)
        depth, worst = depth + 1, max(worst, needed)
    return int(total + weights.worst_unwinding * worst)


@kernel
def _stock_cost(layout: Layout, weights: Weights, outline: Outline) -> int:
    freed, bases = (outline.freed[0], outline.freed[1]), bases_of(layout, outline)[0]
    total = weights.up * count_bits(from_aces(freed[0]))
    undrawn = layout.undrawn[outline.undrawn][0], layout.undrawn[outline.undrawn][1]
    in_the_end = joined(freed, undrawn)
    total += weights.needed_all * columns_needed(in_the_end, joined(bases, undrawn), in_the_end)
    place = outline.undrawn
    for more, weight in (
        (0, weights.needed),
        (4, weights.needed_4),
        (8, weights.needed_8),
        (16, weights.needed_16),
    ):
        while place > max(outline.undrawn - more, 0):
            place -= 1
            card = wide(layout.stock[place])
            freed, bases = plus(freed, card), plus(bases, card)
        total += weight * columns_needed(freed, bases, freed)
    up = count_bits(from_aces(freed[0])) + count_bits(from_aces(freed[1]))
    return int(total + weights.up_16 * up)
