"""Klondike's rules on ordinary piles. It shares nothing with the search but the cards' numbers."""

from ctypes import Structure, c_int64, c_uint8

from kabal.solver.jit import kernel, wide
from kabal.solver.klondike.cardsets import suit_of
from kabal.solver.klondike.state import COLUMNS

CARDS = 52
STOCK, WASTE, FIRST_FOUNDATION, FIRST_COLUMN = 0, 1, 2, 6
PILES = FIRST_COLUMN + COLUMNS
NO_CARD = -1


class Piles(Structure):
    """A game's settings, and its piles with the top card last."""

    _fields_ = (
        ("top_rank", c_int64),
        ("draw", c_int64),
        # Zero if there is no limit.
        ("passes", c_int64),
        ("count", c_int64),
        ("turnovers", c_int64),
        ("size", c_int64 * PILES),
        ("hidden", c_int64 * PILES),
        ("cards", c_uint8 * CARDS * PILES),
        ("pile_of", c_uint8 * CARDS),
    )


@kernel
def top_card(piles: Piles, pile: int) -> int:
    """Return a pile's last card, or `NO_CARD`."""
    return wide(piles.cards[pile][piles.size[pile] - 1]) if piles.size[pile] else NO_CARD


@kernel
def put(piles: Piles, card: int, pile: int) -> None:
    """Lay a card on a pile, whatever the rules say."""
    piles.cards[pile][piles.size[pile]], piles.pile_of[card] = card, pile
    piles.size[pile] += 1


@kernel
def _turn(piles: Piles, source: int, target: int, count: int) -> None:
    for _ in range(min(count, piles.size[source])):
        put(piles, top_card(piles, source), target)
        piles.size[source] -= 1


@kernel
def click_stock(piles: Piles) -> bool:
    """Click on the stock, if the rules allow it."""
    stock, waste = wide(STOCK), wide(WASTE)
    if not piles.size[stock]:
        if not piles.size[waste] or piles.turnovers + 1 == piles.passes:
            return False
        _turn(piles, waste, stock, piles.size[waste])
        piles.turnovers += 1
    _turn(piles, stock, waste, piles.draw)
    return True


@kernel
def _takes(piles: Piles, pile: int, card: int) -> bool:
    base, rank = top_card(piles, pile), card // 4 + 1
    base_rank, top_rank = base // 4 + 1, wide(piles.top_rank)
    if pile < FIRST_COLUMN:
        return rank == base_rank + 1 and (base == NO_CARD or suit_of(card) == suit_of(base))
    if base == NO_CARD:
        return rank == top_rank
    return rank == base_rank - 1 and suit_of(card) // 2 != suit_of(base) // 2


@kernel
def carry(piles: Piles, source: int, target: int, size: int) -> bool:
    """Move a pile's last cards, if the rules allow it. A column's face-up cards are a run."""
    first = piles.size[source] - size
    if source == STOCK or target < FIRST_FOUNDATION or size < 1 or first < piles.hidden[source]:
        return False
    if size > 1 and min(source, target) < FIRST_COLUMN:
        return False
    if source == target or (source != WASTE and max(source, target) < FIRST_COLUMN):
        return False
    if not _takes(piles, target, wide(piles.cards[source][first])):
        return False
    for place in range(first, first + size):
        put(piles, wide(piles.cards[source][place]), target)
    piles.size[source] = first
    piles.hidden[source] = min(piles.hidden[source], max(first - 1, 0))
    return True


@kernel
def is_won(piles: Piles) -> bool:
    """Whether every foundation is full."""
    missing: int = 4 * piles.top_rank
    for pile in range(FIRST_FOUNDATION, FIRST_COLUMN):
        missing -= piles.size[pile]
    return missing == 0
