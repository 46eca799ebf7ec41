"""What a line costs in the player's moves: the draws and swaps that a key forgets, too.

A *tie* says which of two twins the loose cards of the pair below lie on. Of that pair's two bits,
the low one is set if each lies on the card four bits higher, and the high one if they lie
crosswise. Neither is set where both twins were free, as that choice can wait until it matters.
"""

from itertools import pairwise

from kabal.engine.position import Position
from kabal.solver.jit import count_bits, kernel, lowest_bit
from kabal.solver.klondike.cardsets import card_index
from kabal.solver.klondike.state import Layout, Table, stock_places, waste_size


def ties_of(position: Position) -> int:
    """Return the ties of the face-up cards as they lie."""
    ties = 0
    for cards, hidden in zip(position.columns, position.hidden, strict=True):
        for base, card in pairwise(map(card_index, cards[hidden:])):
            ties |= 1 << (card & ~1 | (card ^ base) & 1)
    return ties


@kernel
def _tie(card: int, base: int) -> int:
    return 1 << (card & ~1 | (card ^ base) & 1)


@kernel
def ties_after(table: Table, ties: int, move: int) -> tuple[int, int]:
    """Return the ties after a legal move, and how many swaps it takes: one, or none."""
    card, face_up = move >> 1, table.locked | table.loose
    pair = 3 << (card & ~1)
    if not table.loose >> (card ^ 1) & 1:
        ties &= ~pair
        bases = face_up & pair << 4
        if not move & 1 and count_bits(bases) == 1:
            ties |= _tie(card, lowest_bit(bases))
    if move & 1 and face_up >> card & 1 and table.loose & pair >> 4:
        rider = lowest_bit(table.loose & pair >> 4)
        return ties & ~(pair >> 4) | _tie(rider, card ^ 1), count_bits(ties & _tie(rider, card))
    return ties, 0


@kernel
def draws_for(layout: Layout, key: int, following: int) -> int:
    """Count the draws that bring up the stock card which has left between two keys, if one has."""
    if stock_places(key) == stock_places(following):
        return 0
    size, waste, wanted = count_bits(stock_places(key)), waste_size(key), waste_size(following) + 1
    if wanted == size or (wanted >= waste and is_in_step(layout, wanted - waste)):
        return draws_to_turn(layout, wanted - waste)
    return draws_to_turn(layout, size - waste) + draws_to_turn(layout, wanted)


@kernel
def draws_to_turn(layout: Layout, cards: int) -> int:
    """Count the draws that turn so many cards."""
    return (cards + 2) // 3 if layout.draw == 3 else cards


@kernel
def is_in_step(layout: Layout, cards: int) -> bool:
    """Whether full draws can turn just so many cards."""
    draw: int = layout.draw
    return draw == 1 or cards % 3 == 0
