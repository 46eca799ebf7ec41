"""How far a board is from a win, as a sum of costs over its piles."""

from functools import cache
from typing import TypeAlias

import numpy as np

from kabal.engine.rules import Rules
from kabal.solver.general.board import TALON, Board, columns_keep_places
from kabal.solver.general.game import CODES, NO_CARD, Game, game_of
from kabal.solver.general.weights import Weights
from kabal.solver.jit import count_bits, kernel

COSTS = np.dtype(
    [
        *((name, np.int64) for name in Weights._fields),
        # By the card beneath and the card on it.
        ("pair", np.int16, (CODES, CODES)),
        # By card: how many ranks are above it, and the lower cards of its suit.
        ("lowness", np.int64, CODES),
        ("lower", np.int64, CODES),
    ],
    align=True,
)
Costs: TypeAlias = np.void
"""One record of `COSTS`."""


@cache
def costs_of(rules: Rules, weights: Weights) -> Costs:
    """Lay weights out for the kernels."""
    game, codes = game_of(rules), np.arange(CODES)
    lowness = np.maximum(rules.top_rank - codes // 4, 0)
    pair = np.where(game["takes"][:, None] >> codes & 1, weights.loose, weights.misfit)
    pair += weights.rising * (codes // 4 > codes[:, None] // 4)
    pair[NO_CARD] = weights.column + weights.low_base * lowness
    pair[NO_CARD, lowness == 0] = weights.king_column
    pair[game["joins"][:, None] >> codes & 1 == 1] = 0
    lower = [sum(1 << card for card in range(code % 4, code, 4)) for code in range(CODES)]
    costs: Costs = np.array([(*weights, pair + weights.card, lowness, lower)], COSTS)[0]
    return costs


@kernel
def pile_cost(game: Game, costs: Costs, board: Board, pile: int) -> int:
    """Return the cost of a column or the talon. It looks at face-down cards too."""
    if pile == TALON:
        return _talon_cost(game, costs, board)
    if board["size"][pile] == 0:
        return int(costs["gap_before_deal"] * columns_keep_places(game, board))
    hidden = board["hidden"][pile]
    total = hidden * (costs["hidden"] + hidden * costs["deep"])
    under = beneath = lowness = blocked = buried = breaks = stacked = 0
    for place in range(board["size"][pile]):
        card = board["cards"][pile, place]
        total += costs["pair"][under, card]
        is_break = ~game["joins"][under] >> card & 1
        blocked += is_break & (beneath & costs["lower"][card] != 0)
        buried += is_break * lowness
        stacked += is_break * breaks
        breaks += is_break
        lowness += costs["lowness"][card]
        beneath |= 1 << card
        under = card
    total += costs["block"] * blocked + (costs["burial"] * buried >> 4)
    return int(total + (costs["stack"] * stacked >> 2))


@kernel
def _talon_cost(game: Game, costs: Costs, board: Board) -> int:
    size = board["size"][TALON] if game["redeal"] else board["waste"]
    beneath = lowness = blocked = buried = 0
    for place in range(size):
        card = board["cards"][TALON, place]
        blocked += count_bits(beneath & costs["lower"][card])
        buried += lowness
        lowness += costs["lowness"][card]
        beneath |= 1 << card
    total = costs["talon_card"] * size + costs["talon_low"] * lowness
    return int(total + costs["talon_block"] * blocked + (costs["talon_burial"] * buried >> 4))
