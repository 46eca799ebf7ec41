"""Counts the columns that freed cards need, however they are arranged.

A card is ``16 * suit + rank - 1`` here, so that one operation on a mask works on all four suits.
Its parents are the two cards that it may lie on.
"""

from typing import TypeAlias

from kabal.solver.jit import count_bits, kernel

Cards: TypeAlias = tuple[int, int]
"""The masks of the cards that are there at least once, and twice."""

ACES = 0x0001_0001_0001_0001
_GUARDS = ACES << 14
"""A spare bit in each suit, which stops a borrow and catches a carry."""


@kernel
def plus(cards: Cards, card: int) -> Cards:
    """Add a card."""
    return cards[0] | 1 << card, cards[1] | cards[0] & 1 << card


@kernel
def minus(cards: Cards, card: int) -> Cards:
    """Take a card away."""
    return cards[0] & (cards[1] | ~(1 << card)), cards[1] & ~(1 << card)


@kernel
def joined(cards: Cards, others: Cards) -> Cards:
    """Add other cards."""
    return cards[0] | others[0], cards[1] | others[1] | cards[0] & others[0]


@kernel
def from_aces(mask: int) -> int:
    """Keep the cards that follow an ace without a break, and so could be on a foundation."""
    return mask & ~(mask + ACES)


@kernel
def columns_needed(homeless: Cards, bases: Cards, freed: Cards) -> int:
    """Count the homeless cards for which no base is left, nor a foundation built of freed cards."""
    both = homeless[1] & ~(bases[0] >> 1)
    either = homeless[0] & ~(bases[0] >> 1) | homeless[1] & ~(bases[1] >> 1)
    # Each foundation saves one. The one that cannot be built as high takes the lowest.
    low = either & from_aces(freed[1])
    first = low & ~((low | _GUARDS) - ACES)
    second = (((either ^ first) | both) & from_aces(freed[0])) + _GUARDS - ACES & _GUARDS
    return count_bits(either ^ first) + count_bits(both) - count_bits(second)


@kernel
def has_room_for(card: int, homeless: Cards, bases: Cards, freed: Cards, columns: int) -> bool:
    """Whether one more card can be freed with so many open columns. The bases do not include it."""
    if columns_needed(homeless, bases, freed) > columns:
        return False
    # It arrives uncovered, so only on a foundation can it have a lower card to its name.
    if (from_aces(freed[0]) << 1 | ACES) >> card & 1:
        bases = plus(bases, card)
    return columns_needed(plus(homeless, card), bases, plus(freed, card)) <= columns
