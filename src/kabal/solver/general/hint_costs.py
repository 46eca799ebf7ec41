"""How good a board looks to a player who has not seen all its cards, as a cost."""

from ctypes import Structure, c_double, c_int64
from functools import lru_cache

from kabal.engine.rules import Rules
from kabal.games.weights import HintWeights
from kabal.solver.back_end import zeroed
from kabal.solver.general.board import STOCK, Board, top_of
from kabal.solver.general.game import CODES, LOWER, NO_CARD, Game, game_of, lowness_of
from kabal.solver.jit import copy, count_bits, kernel, wide

UNSEEN = 1
"""Stands for a card that has not been seen. It fits nowhere, and nothing fits on it."""


class HintCosts(Structure):
    """The hint's weights, and tables made from them."""

    _fields_ = (
        *((name, c_double) for name in HintWeights._fields),
        # By the card beneath and the card on it.
        ("pair", c_double * CODES * CODES),
        # By card: how many ranks are above it, and the lower cards of its suit.
        ("lowness", c_int64 * CODES),
        ("lower", c_int64 * CODES),
    )


_HALF_EASE = 200
"""The disorder at which a column has lost half of its `ease`."""


@lru_cache(maxsize=16)
def hint_costs_of(rules: Rules, weights: HintWeights) -> HintCosts:
    """Lay weights out for the kernels."""
    game, lowness = game_of(rules), lowness_of(rules)

    def on(under: int, card: int) -> float:
        low = lowness[card]
        if game.joins[under] >> card & 1:
            return 0
        if under == NO_CARD:
            return weights.base + weights.low_base * low if low else weights.king_base
        if game.takes[under] >> card & 1:
            return weights.loose + weights.low_loose * low
        misfit = weights.misfit + weights.low_misfit * low + weights.king_misfit * (low == 0)
        if under == UNSEEN:
            return misfit + weights.on_hidden
        return misfit + weights.rising * (card // 4 > under // 4)

    costs = zeroed(HintCosts)
    copy(HintCosts(*weights, lowness=lowness, lower=LOWER), costs)
    for under, row in enumerate(costs.pair):
        row[:] = [on(under, card) for card in range(CODES)]
    return costs


@kernel
def pile_cost(game: Game, costs: HintCosts, board: Board, pile: int) -> float:
    """Return the cost of a column or the stock."""
    size = board.size[pile]
    if pile == STOCK:
        return _stock_cost(costs, board) if game.draw else 0.0
    if size == 0:
        return -float(costs.ease)
    is_turned = top_of(board, pile) == UNSEEN
    unseen = board.hidden[pile] + is_turned
    under = wide(UNSEEN if unseen else NO_CARD)
    beneath = lowness = blocked = buried = breaks = run = length = wide(0)
    disorder = unseen * costs.hidden + costs.turned * is_turned
    for place in range(unseen, size):
        card = wide(board.cards[pile][place])
        disorder += costs.pair[under][card]
        is_break = ~game.joins[under] >> card & 1
        blocked += is_break & (beneath & costs.lower[card] != 0)
        buried += is_break * lowness
        breaks += is_break
        run = 0 if is_break else run + 1
        length += run
        lowness += costs.lowness[card]
        beneath |= 1 << card
        under = card
    total = disorder - costs.ease * _HALF_EASE / (_HALF_EASE + max(disorder, 0))
    total += costs.card * size + costs.block * blocked + costs.burial * buried
    total += costs.stack * breaks * breaks - costs.length * length
    if unseen:
        total += costs.unopened + unseen * (costs.deep * unseen + costs.cover * breaks)
    return float(total)


@kernel
def _stock_cost(costs: HintCosts, board: Board) -> float:
    size = board.size[STOCK]
    beneath = lowness = blocked = buried = twins = wide(0)
    for place in range(size):
        card = wide(board.cards[STOCK][place])
        blocked += count_bits(beneath & costs.lower[card])
        buried += lowness
        lowness += costs.lowness[card]
        twins += beneath >> card & 1
        beneath |= 1 << card
    total = costs.stock_card * size + costs.stock_low * lowness
    total += costs.stock_twins * twins
    return float(total + costs.stock_block * blocked + costs.stock_burial * buried)


@kernel
def look_over(game: Game, costs: HintCosts, board: Board) -> tuple[float, int, bool]:
    """Return the cost that no one pile has, the number of gaps, and whether a card is turned."""
    wanted = gaps = wide(0)
    is_turned = False
    for column in range(game.columns):
        top = top_of(board, column)
        wanted |= game.takes[top] if top != NO_CARD else 0
        gaps += top == NO_CARD
        is_turned |= top == UNSEEN
    lag = wide(0)
    for foundation in range(game.foundations):
        to_go = costs.lowness[board.tops[foundation]]
        lag += to_go * to_go
    gain = costs.gap * gaps + costs.first_gap * (gaps > 0) + costs.news * is_turned
    gain += costs.place * count_bits(wanted)
    return costs.lag * lag - gain, gaps, is_turned
