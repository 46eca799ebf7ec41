"""What the play-outs' player thinks of a move and of a table, by weights that it has learned.

Both are sums over facts about cards. `games/klondike/weights.py` names the rows and the columns.
"""

from ctypes import Structure, c_int64
from functools import cache

from kabal.games.klondike.weights import HABITS
from kabal.solver.back_end import zeroed
from kabal.solver.jit import count_bits, kernel, lowest_bit, wide
from kabal.solver.klondike.cardsets import (
    next_up,
    pairs_touched,
    pairs_within,
    predecessors,
    twins,
    with_higher,
    with_lower,
)
from kabal.solver.klondike.moves import wanted_as_place, with_a_place
from kabal.solver.klondike.state import (
    MOST_DEALT,
    STOCK_SIZE,
    Layout,
    Table,
    read,
    size_in_place,
    stock_places,
    within_reach,
)
from kabal.solver.klondike.turning import covering

Reasons = tuple[int, int, int, int, int, int, int]

_UP_TO_THREE, _UP_TO_SEVEN = (1 << 4 * 3) - 1, (1 << 4 * 7) - 1
_DEEP = 3


class Policy(Structure):
    """A variant's `Habits`, as the kernels read them."""

    _fields_ = (
        ("costs", c_int64 * 7 * 5),
        ("cards", c_int64 * 9 * 8),
        ("hidden_beneath", c_int64 * MOST_DEALT),
        ("playable_stock", c_int64 * 3),
        ("later_in_stock", c_int64),
        ("another_turn", c_int64),
        ("turn_upward", c_int64),
        ("move", c_int64),
        ("nodes", c_int64),
    )


@cache
def policy_of(draw: int) -> Policy:
    """Lay a variant's habits out."""
    policy = zeroed(Policy)
    for name, value in HABITS[draw]._asdict().items():
        setattr(policy, name, value)
    return policy


@kernel
def reasons_to_move(layout: Layout, key: int, table: Table, waiting: int, hidden: int) -> Reasons:
    """Return the cards that each column of `costs` is true of, while some cards wait to move."""
    helpers, places = table.stock | table.up, with_a_place(layout, table)
    wanted = wanted_as_place(layout, table, waiting, helpers)
    needs_a_gap = (waiting | wanted) & layout.kings & ~places != 0
    if needs_a_gap:
        wanted |= wanted_as_place(layout, table, table.locked & ~layout.kings, helpers)
    in_the_way = twins(waiting | wanted & table.stock) & table.loose
    return (
        -1,
        wanted | with_higher(wanted & table.up) & table.up,
        with_lower((waiting | in_the_way) & ~with_higher(hidden)) & ~table.up,
        predecessors(within_reach(layout, key, table) | table.locked),
        -1 if needs_a_gap else 0,
        pairs_touched(table.stock & ~places) << 4,
        twins(table.stock | table.locked),
    )


@kernel
def cost_of(policy: Policy, table: Table, reasons: Reasons, move: int) -> int:
    """Say how unlikely a move is to be on a good way to the next card."""
    card, goes_up, cost = move >> 1, move & 1, 0
    kind = 4 - goes_up
    if table.stock >> card & 1:
        kind = goes_up
    elif table.locked >> card & 1:
        kind = 2
    for index in range(len(reasons)):
        cost += policy.costs[kind][index] * (reasons[index] >> card & 1)
    return cost


@kernel
def worth_of(layout: Layout, policy: Policy, key: int, move: int, size: int) -> int:
    """Judge the key after a line that ends by turning a card, before that card is seen."""
    column = layout.home[move >> 1]
    beneath = size_in_place(layout, key, column)
    locked, loose, up, stock, gaps = read(layout, key)
    locked &= ~layout.last[column][beneath]
    table, cover = Table(locked, loose, up, stock, gaps), covering(layout, key, wide(1)) & locked
    reach, places, rising = (
        within_reach(layout, key, table),
        with_a_place(layout, table),
        next_up(up),
    )
    hidden = layout.pack & ~(locked | loose | up | stock)
    deep = covering(layout, key, wide(_DEEP)) & locked
    groups = hidden, cover, deep, locked & ~cover, reach, stock & ~reach, loose, up
    facts = (
        layout.pack,
        _UP_TO_THREE,
        _UP_TO_SEVEN,
        layout.kings,
        places,
        rising,
        twins(loose),
        pairs_touched(reach & places) >> 4 & ~places,
        pairs_within(locked | loose | up) >> 4 & ~places,
    )
    worth = policy.hidden_beneath[beneath] + policy.move * size
    worth += policy.turn_upward * (move & 1) + policy.another_turn * (
        cover & (places | rising) != 0
    )
    playable = reach & (places | rising)
    worth += policy.playable_stock[min(count_bits(playable), 2)]
    worth += policy.later_in_stock * count_bits(stock_places(key) >> _first_place(layout, playable))
    for row in range(len(groups)):
        for index in range(len(facts)):
            worth += policy.cards[row][index] * count_bits(groups[row] & facts[index])
    return wide(worth)


@kernel
def _first_place(layout: Layout, cards: int) -> int:
    first = STOCK_SIZE
    while cards:
        first = min(first, layout.home[lowest_bit(cards)])
        cards &= cards - 1
    return first
