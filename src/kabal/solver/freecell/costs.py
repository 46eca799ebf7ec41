"""How far a board looks from a win. This only orders the search, so no verdict rests on it."""

from ctypes import Structure, c_int64

from kabal.solver.back_end import reserved
from kabal.solver.freecell.board import Board, Layout, cards_left, riders
from kabal.solver.freecell.cardsets import CARDS, CLUBS, KINGS, other_colour
from kabal.solver.freecell.weights import Weights
from kabal.solver.jit import copy, count_bits, kernel, lowest_bit, scramble, wide

_PLANES = 6
_TOLL_SHIFT = 3
_UP_TO_FIVES = (1 << 20) - 1


class Tolls(Structure):
    """What each card costs as a misfit. Plane k is the set of those whose toll has bit k."""

    _fields_ = (("planes", c_int64 * _PLANES),)


def placed(weights: Weights) -> Weights:
    """Copy weights to where kernels can read them."""
    copy(weights, there := reserved(Weights))
    return there


@kernel
def set_tolls(layout: Layout, weights: Weights, tolls: Tolls, misfits: int, salt: int) -> None:
    """Price the misfits by what lies beneath them. Each salt but 0 adds noise of its own."""
    for plane in range(_PLANES):
        tolls.planes[plane] = 0
    while misfits:
        card = lowest_bit(misfits)
        misfits &= misfits - 1
        beneath = layout.beneath[card]
        lower, depth = beneath & (1 << (card & ~3)) - 1, count_bits(beneath)
        toll = (
            weights.misfit
            + weights.blocks * (lower & CLUBS << (card & 3) != 0)
            + weights.buries * (lower != 0)
            + weights.lowest * (12 - (lowest_bit(beneath) >> 2)) // 8
            + weights.depth * depth // 4
            + weights.last * (depth == 1)
            + weights.own_places * count_bits(beneath & other_colour(1 << card) << 4)
            + weights.king * (KINGS >> card & 1)
        )
        if salt:
            toll += weights.noise * ((scramble(salt << 6 | card) & 255) - 128) >> 7
        toll = min(max(toll >> _TOLL_SHIFT, 0), (1 << _PLANES) - 1)
        for plane in range(_PLANES):
            tolls.planes[plane] |= (toll >> plane & 1) << card


@kernel
def cost_of(layout: Layout, weights: Weights, tolls: Tolls, board: Board) -> int:
    """Judge a board."""
    left, misfits, cost = cards_left(board), board.misfits, wide(0)
    for plane in range(_PLANES):
        cost += count_bits(misfits & tolls.planes[plane]) << _TOLL_SHIFT + plane
    cells, bases = count_bits(board.cells), count_bits(board.bases)
    room, in_the_way = layout.cells - cells + layout.columns - bases, wide(0)
    for suit in range(4):
        over = layout.above[lowest_bit(left & CLUBS << suit | 1 << CARDS)] & misfits
        cost += weights.over_next * count_bits(over) + weights.in_reach * (count_bits(over) <= room)
        in_the_way |= over
    run, urgent = riders(board, misfits), riders(board, in_the_way)
    while run:
        cost += weights.rider * count_bits(run) + weights.rider_in_the_way * count_bits(urgent)
        run, urgent = riders(board, run), riders(board, urgent)
    wanted = other_colour(board.tops) >> 4
    return wide(
        cost
        + weights.card * count_bits(left)
        + weights.fitting * count_bits(board.on_near | board.on_far)
        + weights.in_the_way * count_bits(in_the_way)
        + weights.has_place * count_bits(wanted & (misfits | board.cells))
        + weights.can_move * count_bits(wanted & misfits & board.tops)
        + weights.cell * cells
        + weights.low_cell * count_bits(board.cells & _UP_TO_FIVES)
        + weights.base * bases
        + weights.low_base * count_bits(board.bases & _UP_TO_FIVES)
        + weights.king_base * count_bits(board.bases & KINGS)
        + weights.no_room * (room < 1)
        + weights.little_room * (room < 2)
        + weights.some_room * (room < 3)
    )
