"""How good a board looks to a player who has not seen all its cards, as a cost."""

from functools import cache
from typing import TypeAlias

import numpy as np

from kabal.engine.rules import Rules
from kabal.solver.general.board import TALON, Board, top_of
from kabal.solver.general.game import CODES, NO_CARD, Game, game_of
from kabal.solver.general.tastes import Taste
from kabal.solver.jit import count_bits, kernel, wide

UNSEEN = 1
"""Stands for a card that has not been seen. It fits nowhere, and nothing fits on it."""

PRICES = np.dtype(
    [
        *((name, np.float64) for name in Taste._fields),
        # By the card beneath and the card on it.
        ("pair", np.float64, (CODES, CODES)),
        # By card: how many ranks are above it, and the lower cards of its suit.
        ("lowness", np.int64, CODES),
        ("lower", np.int64, CODES),
    ]
)
Prices: TypeAlias = np.void
"""One record of `PRICES`."""

_HALF_EASE = 200
"""The disorder at which a column has lost half of its `ease`."""


@cache
def prices_of(rules: Rules, taste: Taste) -> Prices:
    """Lay a taste out for the kernels."""
    game, codes = game_of(rules), np.arange(CODES)
    lowness = np.maximum(rules.top_rank - codes // 4, 0)
    is_king = lowness == 0
    misfit = taste.misfit + taste.low_misfit * lowness + taste.king_misfit * is_king
    rising = taste.rising * (codes // 4 > codes[:, None] // 4)
    loose = taste.loose + taste.low_loose * lowness
    pair = np.where(game["takes"][:, None] >> codes & 1, loose, misfit + rising)
    pair[UNSEEN] = misfit + taste.on_hidden
    pair[NO_CARD] = np.where(is_king, taste.king_base, taste.base + taste.low_base * lowness)
    pair[game["joins"][:, None] >> codes & 1 == 1] = 0
    lower = [sum(1 << card for card in range(code % 4, code, 4)) for code in range(CODES)]
    prices: Prices = np.array([(*taste, pair, lowness, lower)], PRICES)[0]
    return prices


@kernel
def pile_price(game: Game, prices: Prices, board: Board, pile: int) -> float:
    """Return the cost of a column or the talon."""
    size = board["size"][pile]
    if pile == TALON:
        return _talon_price(prices, board) if game["draw"] else 0.0
    if size == 0:
        return -float(prices["ease"])
    is_turned = top_of(board, pile) == UNSEEN
    unseen = board["hidden"][pile] + is_turned
    under = wide(UNSEEN if unseen else NO_CARD)
    beneath = lowness = blocked = buried = breaks = run = length = wide(0)
    disorder = unseen * prices["hidden"] + prices["turned"] * is_turned
    for place in range(unseen, size):
        card = wide(board["cards"][pile, place])
        disorder += prices["pair"][under, card]
        is_break = ~game["joins"][under] >> card & 1
        blocked += is_break & (beneath & prices["lower"][card] != 0)
        buried += is_break * lowness
        breaks += is_break
        run = 0 if is_break else run + 1
        length += run
        lowness += prices["lowness"][card]
        beneath |= 1 << card
        under = card
    total = disorder - prices["ease"] * _HALF_EASE / (_HALF_EASE + max(disorder, 0))
    total += prices["card"] * size + prices["block"] * blocked + prices["burial"] * buried
    total += prices["stack"] * breaks * breaks - prices["length"] * length
    if unseen:
        total += prices["unopened"] + unseen * (prices["deep"] * unseen + prices["cover"] * breaks)
    return float(total)


@kernel
def _talon_price(prices: Prices, board: Board) -> float:
    size = board["size"][TALON]
    beneath = lowness = blocked = buried = twins = wide(0)
    for place in range(size):
        card = wide(board["cards"][TALON, place])
        blocked += count_bits(beneath & prices["lower"][card])
        buried += lowness
        lowness += prices["lowness"][card]
        twins += beneath >> card & 1
        beneath |= 1 << card
    total = prices["talon_card"] * size + prices["talon_low"] * lowness
    total += prices["talon_twins"] * twins
    return float(total + prices["talon_block"] * blocked + prices["talon_burial"] * buried)


@kernel
def look_over(game: Game, prices: Prices, board: Board) -> tuple[float, int, bool]:
    """Return the cost that no one pile has, the number of gaps, and whether a card is turned."""
    wanted = gaps = wide(0)
    is_turned = False
    for column in range(game["columns"]):
        top = top_of(board, column)
        wanted |= game["takes"][top] if top != NO_CARD else 0
        gaps += top == NO_CARD
        is_turned |= top == UNSEEN
    lag = wide(0)
    for foundation in range(game["foundations"]):
        to_go = prices["lowness"][board["tops"][foundation]]
        lag += to_go * to_go
    gain = prices["gap"] * gaps + prices["first_gap"] * (gaps > 0) + prices["news"] * is_turned
    gain += prices["place"] * count_bits(wanted)
    return prices["lag"] * lag - gain, gaps, is_turned
