"""Deals the unseen cards at random, and plays each such world out without peeking."""

from ctypes import Array

from kabal.solver.jit import Numbers, count_bits, entry, kernel, lowest_bit, scramble
from kabal.solver.klondike.haste import Trial
from kabal.solver.klondike.judging import Policy
from kabal.solver.klondike.playing import WON, play_out
from kabal.solver.klondike.scouting import Scout
from kabal.solver.klondike.state import (
    COLUMNS,
    Layout,
    read_columns,
    size_in_place,
    stock_places,
)
from kabal.solver.klondike.turning import Sweep

# In a game that is nearly always lost, how far a world got is the better guide.
_COST_OF_A_HIDDEN_CARD = 0.02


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
    policy: Policy,
    sweep: Sweep,
    scout: Scout,
    memo: Numbers,
    trials: Array[Trial],
    unseen_in_stock: int,
    first: int,
    worlds: int,
) -> None:
    """Play each trial out in each of so many worlds, which are numbered from `first`."""
    for world in range(first, first + worlds):
        _deal_unseen(layout, unseen_in_stock, world)
        salt, first_score = scramble(world) if unseen_in_stock else 0, 0.0
        for index in range(len(trials)):
            trial = trials[index]
            left = play_out(layout, policy, sweep, scout, memo, trial.key, salt)
            score = 1.0 if left == WON else -_COST_OF_A_HIDDEN_CARD * left
            first_score = first_score if index else score
            trial.wins += left == WON
            trial.score += score
            trial.spread += (score - first_score) * (score - first_score)
