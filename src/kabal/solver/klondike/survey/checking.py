"""Plays a search's win before the referee, with the draws and swaps that a key forgets."""

from kabal.solver.jit import entry, kernel, wide
from kabal.solver.klondike.frontier import NONE, Nodes
from kabal.solver.klondike.line import move_between
from kabal.solver.klondike.state import STOCK_SIZE, Layout
from kabal.solver.klondike.survey.referee import (
    FIRST_COLUMN,
    FIRST_FOUNDATION,
    WASTE,
    Piles,
    carry,
    click_stock,
    is_won,
    top_card,
)


@entry
def wins(piles: Piles, layout: Layout, nodes: Nodes, last: int) -> int:
    """Play to a node, and then send all up. Say whether the referee saw the game won."""
    # The search is over, so its queues' links can lead the way forwards.
    node = last
    while nodes[node].parent != NONE:
        nodes[nodes[node].parent].next = node
        node = wide(nodes[node].parent)
    while node != last:
        key, node = nodes[node].key, wide(nodes[node].next)
        if not _play(piles, move_between(layout, key, nodes[node].key)):
            return False
    for card in range(4 * piles.top_rank):
        if not FIRST_FOUNDATION <= piles.pile_of[card] < FIRST_COLUMN:
            _play(piles, 2 * card + 1)
    return is_won(piles)


@kernel
def _play(piles: Piles, move: int) -> bool:
    card, goes_up = move >> 1, move & 1
    if piles.pile_of[card] < FIRST_FOUNDATION and not _draw_to(piles, card):
        return False
    source, size = wide(piles.pile_of[card]), wide(1)
    while piles.cards[source][piles.size[source] - size] != card:
        size += 1
    if goes_up and size > 1 and carry(piles, source, wide(piles.pile_of[card ^ 1]), size - 1):
        size = wide(1)
    target, end = (FIRST_FOUNDATION, FIRST_COLUMN) if goes_up else (FIRST_COLUMN, piles.count)
    while target < end and not carry(piles, source, wide(target), size):
        target += 1
    return target < end


@kernel
def _draw_to(piles: Piles, card: int) -> bool:
    for _ in range(2 * STOCK_SIZE):
        if top_card(piles, wide(WASTE)) == card or not click_stock(piles):
            break
    return top_card(piles, wide(WASTE)) == card
