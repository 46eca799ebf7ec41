"""Guesses how many moves a position is from a win. This only ranks, so it needs no proof."""

from ctypes import Structure, c_int64

from kabal.engine.rules import Rules
from kabal.solver.back_end import zeroed
from kabal.solver.jit import count_bits, kernel
from kabal.solver.klondike.cardsets import next_up, safe_ranks, successors, with_higher
from kabal.solver.klondike.distance import Yardstick, in_place_on
from kabal.solver.klondike.moves import with_a_place
from kabal.solver.klondike.state import Layout, Table, turnovers, waste_size

MOVE = 128
"""What a move that has been made weighs."""
# Draw one, draw three, and the same with limited passes.
_WEIGHTS = {
    "least": (79, 56, 88, 60),
    "not_up": (121, 101, 97, 118),
    "on_the_waste": (72, 56, 84, 86),
    "undrawn": (106, 94, 120, 121),
    "covering": (118, 120, 108, 131),
    "burying": (38, 16, 37, 17),
    "far_in_the_way": (58, 50, 101, 50),
    "waiting_for_undrawn": (-12, -4, -18, -6),
    "undrawn_waiting_for_waste": (35, 16, 31, 15),
    "dealt_waiting_for_dealt": (-50, -36, -40, -32),
    "up_too_soon": (28, 24, 27, 32),
    "waste_fits": (-84, -87, -105, -106),
    "next_draw_fits": (-22, -53, -29, -67),
    "covering_fits": (-88, -77, -75, -81),
    "stock_fits": (-9, -11, -17, -13),
    "trapping_with_no_place": (50, 31, 20, 33),
    "ties": (18, 13, 34, 21),
    "turnovers": (0, 0, 0, 104),
    "stock_times_dealt": (25, 10, 7, 9),
}


class Weights(Structure):
    """What each term of a guess weighs."""

    _fields_ = tuple((term, c_int64) for term in _WEIGHTS)


def weights_for(rules: Rules) -> Weights:
    """Return a variant's weights."""
    weights, variant = zeroed(Weights), (rules.draw == 3) + 2 * (not rules.redeal)
    for term, row in _WEIGHTS.items():
        setattr(weights, term, row[variant])
    return weights


@kernel
def guess(
    layout: Layout,
    yardstick: Yardstick,
    weights: Weights,
    key: int,
    table: Table,
    ties: int,
    least: int,
) -> int:
    """Weigh a position a move after the one last measured, which needs `least` more moves."""
    first, size, in_place = yardstick.first, waste_size(key), in_place_on(layout, table)
    waste, undrawn = first[size], table.stock & ~first[size]
    # The card that has just left the stock is still among the measured ones.
    ahead = size + min(layout.draw, count_bits(undrawn))
    ahead += count_bits(first[ahead] & ~table.stock)
    on_top = waste & ~first[max(size - 1, 0)]
    drawn_next = undrawn & first[ahead] & ~first[max(ahead - 1, 0)]
    with_room = with_a_place(layout, table)
    fitting = with_room | next_up(table.up)
    total: int = (
        weights.least * least
        + weights.not_up * count_bits(layout.pack & ~table.up)
        + weights.on_the_waste * size
        + weights.undrawn * count_bits(undrawn)
        + weights.covering * count_bits(in_place & yardstick.covering)
        + weights.burying * count_bits(in_place & yardstick.burying)
        + weights.far_in_the_way * count_bits(waste & yardstick.far_in_the_way)
        + weights.waiting_for_undrawn * count_bits(_waiting_for(undrawn))
        + weights.undrawn_waiting_for_waste * count_bits(undrawn & _waiting_for(waste))
        + weights.dealt_waiting_for_dealt * count_bits(in_place & _waiting_for(in_place))
        + weights.up_too_soon * count_bits(table.up & ~safe_ranks(table.up))
        + weights.waste_fits * count_bits(fitting & on_top)
        + weights.next_draw_fits * count_bits(fitting & drawn_next)
        + weights.covering_fits * count_bits(fitting & table.locked & yardstick.covering)
        + weights.stock_fits * count_bits(fitting & table.stock)
        + weights.trapping_with_no_place * count_bits(in_place & yardstick.trapping & ~with_room)
        + weights.ties * count_bits(ties)
        + weights.turnovers * turnovers(key)
        + weights.stock_times_dealt * (count_bits(table.stock) * count_bits(in_place) >> 3)
    )
    return total


@kernel
def _waiting_for(cards: int) -> int:
    return with_higher(successors(cards))
