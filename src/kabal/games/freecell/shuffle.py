"""The shuffle behind Microsoft's deal numbers. Shared links depend on it, so it never changes."""

from collections.abc import Sequence

from kabal.engine.cards import Card
from kabal.engine.shuffle import shuffled

MICROSOFT_NUMBERS = 1 << 31
"""The numbers below this one are Microsoft's."""
FACTOR, ADDEND = 214013, 2531011


def microsoft_shuffled(pack: Sequence[Card], number: int) -> list[Card]:
    """Return the pack in Microsoft's order for this number, or in ours if it has none."""
    if number >= MICROSOFT_NUMBERS:
        return shuffled(pack, number)
    left = sorted(pack, key=lambda card: (card.rank, card.suit))
    state, dealt = number, []
    while left:
        state = (state * FACTOR + ADDEND) % MICROSOFT_NUMBERS
        index = (state >> 16) % len(left)
        left[index], left[-1] = left[-1], left[index]
        dealt.append(left.pop())
    return dealt
