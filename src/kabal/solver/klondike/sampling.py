"""Deals the unseen cards at random, and plays each such world out without peeking."""

from ctypes import Array, c_double

from kabal.solver.jit import Numbers, count_bits, entry, kernel, lowest_bit, scramble, wide
from kabal.solver.klondike.state import (
    COLUMNS,
    Layout,
    read_columns,
    size_in_place,
    stock_places,
)
from kabal.solver.klondike.turning import Sweep, play_out

_SWEEP_NODES = 2048


@kernel
def _take_any(cards: int, chance: int) -> int:
    for _ in range((chance >> 8) % count_bits(cards)):
        cards &= cards - 1
    return lowest_bit(cards)


@kernel
def _deal_unseen(layout: Layout, unseen_in_stock: int, chance: int) -> None:
    """Shuffle the hidden cards and the stock's last ones into each other's places."""
    start = layout.start
    in_place, locked, _ = read_columns(layout, start)
    stock_size, cards = count_bits(stock_places(start)), in_place & ~locked
    for place in range(stock_size - unseen_in_stock, stock_size):
        cards |= 1 << layout.stock[place]
    for place in range(stock_size - unseen_in_stock, stock_size):
        chance = scramble(chance)
        card = _take_any(cards, chance)
        cards ^= 1 << card
        layout.stock[place], layout.home[card] = card, place
    layout.bottom_kings = 0
    for column in range(COLUMNS):
        size = size_in_place(layout, start, column)
        for row in range(1, size + 1):
            if row < size:
                chance = scramble(chance)
                card = _take_any(cards, chance)
                cards ^= 1 << card
                layout.last[column][row], layout.home[card] = 1 << card, column
            below = layout.in_place[column][row - 1]
            layout.in_place[column][row] = below | layout.last[column][row]
        layout.bottom_kings |= layout.last[column][1] & layout.kings


@entry
def play_worlds(
    layout: Layout,
    sweep: Sweep,
    keys: Numbers,
    scores: Array[c_double],
    worlds: int,
    unseen_in_stock: int,
    seed: int,
    worth_of_a_card: float,
) -> None:
    """Play each key out in each world. A win scores 1, and each card left hidden costs."""
    for world in range(worlds):
        _deal_unseen(layout, unseen_in_stock, scramble(seed) + world)
        for index in range(len(keys)):
            end = play_out(layout, sweep, keys[index], wide(_SWEEP_NODES))
            in_place, locked, _ = read_columns(layout, end)
            left = count_bits(in_place & ~locked)
            scores[index] += (left == 0) - worth_of_a_card * left
