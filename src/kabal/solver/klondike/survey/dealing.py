"""Shuffles as `engine.shuffle` does, and deals to the referee's piles and the search's layout."""

from ctypes import Structure, c_int64, c_uint8

from kabal.solver.jit import entry, kernel, wide, wrapping
from kabal.solver.klondike.state import COLUMNS, MOST_DEALT, Layout
from kabal.solver.klondike.survey.referee import CARDS, FIRST_COLUMN, STOCK, Piles, put

AS_IT_LIES = 0
"""Stands for a deal number where the cards are given."""
# SplitMix64's constants, as the signed numbers that kernels have.
_STEP = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST_FACTOR = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND_FACTOR = 0x94D049BB133111EB - (1 << 64)
_ALL_BUT_THE_SIGN = (1 << 63) - 1


class Pack(Structure):
    """The cards, and how many of them each column is dealt."""

    _fields_ = (("size", c_int64), ("dealt", c_int64 * COLUMNS), ("cards", c_uint8 * CARDS))


@entry
def deal(pack: Pack, number: int, piles: Piles, layout: Layout) -> None:
    """Shuffle by a number, and deal. The layout must be that of some other deal's start."""
    if number != AS_IT_LIES:
        _shuffle(pack, number)
    _deal_piles(pack, piles)
    _lay_out(piles, layout)


@kernel
def _unsigned_shift(bits: int, places: int) -> int:
    return bits >> places & _ALL_BUT_THE_SIGN >> places - 1


@kernel
def _mixed(state: int) -> int:
    state = wrapping(state ^ _unsigned_shift(state, wide(30)), _FIRST_FACTOR, 0)
    state = wrapping(state ^ _unsigned_shift(state, wide(27)), _SECOND_FACTOR, 0)
    return state ^ _unsigned_shift(state, wide(31))


@kernel
def _shuffle(pack: Pack, state: int) -> None:
    cards, choices = pack.cards, pack.size
    while choices > 1:
        state = wrapping(state, 1, _STEP)
        output = _mixed(state)
        other = (_unsigned_shift(output, wide(1)) % choices * 2 + (output & 1)) % choices
        # Past the last whole round of the choices, an output would favour the low ones.
        if not other - choices < output < 0:
            choices -= 1
            cards[choices], cards[other] = cards[other], cards[choices]


@kernel
def _deal_piles(pack: Pack, piles: Piles) -> None:
    piles.turnovers = taken = 0
    for pile in range(piles.count):
        piles.size[pile] = 0
    for row in range(MOST_DEALT):
        for column in range(COLUMNS):
            if row < pack.dealt[column]:
                put(piles, wide(pack.cards[taken]), FIRST_COLUMN + column)
                piles.hidden[FIRST_COLUMN + column] = row
                taken += 1
    for place in range(pack.size - 1, taken - 1, -1):
        put(piles, wide(pack.cards[place]), wide(STOCK))


@kernel
def _lay_out(piles: Piles, layout: Layout) -> None:
    """Rewrite what depends on the cards."""
    layout.bottom_kings = 0
    for column in range(layout.column_count):
        for row in range(piles.size[FIRST_COLUMN + column]):
            card = wide(piles.cards[FIRST_COLUMN + column][row])
            layout.last[column][row + 1], layout.home[card] = 1 << card, column
            layout.in_place[column][row + 1] = layout.in_place[column][row] | 1 << card
        layout.bottom_kings |= layout.last[column][1] & layout.kings
    for place in range(layout.stock_size):
        card = wide(piles.cards[STOCK][layout.stock_size - 1 - place])
        layout.stock[place], layout.home[card] = card, place
