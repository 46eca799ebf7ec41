"""How far the win finder takes a board to be from a win, as a sum of costs over its piles."""

from ctypes import Structure, c_int16, c_int64
from functools import cache

from kabal.engine.rules import Rules
from kabal.games.weights import FinderWeights, weights_of
from kabal.solver.back_end import zeroed
from kabal.solver.general.board import STOCK, Board, columns_keep_places
from kabal.solver.general.game import CODES, LOWER, NO_CARD, Game, game_of, lowness_of
from kabal.solver.jit import copy, count_bits, kernel


class FinderCosts(Structure):
    """The win finder's weights, and tables made from them."""

    _fields_ = (
        *((name, c_int64) for name in FinderWeights._fields),
        # By the card beneath and the card on it.
        ("pair", c_int16 * CODES * CODES),
        # By card: how many ranks are above it, and the lower cards of its suit.
        ("lowness", c_int64 * CODES),
        ("lower", c_int64 * CODES),
    )


@cache
def finder_costs_of(rules: Rules, weights: FinderWeights | None = None) -> FinderCosts:
    """Lay weights out for the kernels: by default, the variant's for finding any win."""
    game, weights, lowness = game_of(rules), weights or weights_of(rules).finder, lowness_of(rules)

    def on(under: int, card: int) -> int:
        if game.joins[under] >> card & 1:
            return 0
        if under == NO_CARD:
            base = weights.column + weights.low_base * lowness[card]
            return base if lowness[card] else weights.king_column
        cost = weights.loose if game.takes[under] >> card & 1 else weights.misfit
        return cost + weights.rising * (card // 4 > under // 4) + weights.low_break * lowness[card]

    costs = zeroed(FinderCosts)
    copy(FinderCosts(*weights, lowness=lowness, lower=LOWER), costs)
    for under, row in enumerate(costs.pair):
        row[:] = [weights.card + on(under, card) for card in range(CODES)]
    return costs


@kernel
def pile_cost(game: Game, costs: FinderCosts, board: Board, pile: int) -> int:
    """Return the cost of a column or the stock. It looks at face-down cards too."""
    if pile == STOCK:
        return _stock_cost(game, costs, board)
    if board.size[pile] == 0:
        return int(costs.gap_before_deal * columns_keep_places(game, board))
    hidden = board.hidden[pile]
    total = hidden * (costs.hidden + hidden * costs.deep)
    under = beneath = lowness = blocked = buried = breaks = stacked = 0
    for place in range(board.size[pile]):
        card = board.cards[pile][place]
        total += costs.pair[under][card]
        is_break = ~game.joins[under] >> card & 1
        blocked += is_break & (beneath & costs.lower[card] != 0)
        buried += is_break * lowness
        stacked += is_break * breaks
        breaks += is_break
        lowness += costs.lowness[card]
        beneath |= 1 << card
        under = card
    if costs.on_hidden:
        for place in range(hidden):
            joins = game.joins[board.cards[pile][place]] >> board.cards[pile][place + 1] & 1
            total += costs.on_hidden * joins
    if costs.welcome and pile < board.size[STOCK]:
        total += costs.welcome * (game.joins[under] >> board.cards[STOCK][pile] & 1)
    total += costs.block * blocked + (costs.burial * buried >> 4)
    return int(total + (costs.stack * stacked >> 2))


@kernel
def _stock_cost(game: Game, costs: FinderCosts, board: Board) -> int:
    size = board.size[STOCK] if game.redeal else board.waste
    beneath = lowness = blocked = buried = 0
    for place in range(size):
        card = board.cards[STOCK][place]
        blocked += count_bits(beneath & costs.lower[card])
        buried += lowness
        lowness += costs.lowness[card]
        beneath |= 1 << card
    total = costs.stock_card * size + costs.stock_low * lowness
    return int(total + costs.stock_block * blocked + (costs.stock_burial * buried >> 4))
