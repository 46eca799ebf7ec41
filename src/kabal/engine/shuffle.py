"""The shuffle behind deal numbers. Shared links depend on it, so it never changes.

The deal number seeds SplitMix64. Then, for ``i`` from the last index of the pack down to 1,
card ``i`` is swapped with card ``x % (i + 1)``, where ``x`` is the next output that is below
the largest multiple of ``i + 1`` not above 2**64 (Fisher-Yates, without modulo bias).
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_RANGE = 1 << 64
_MASK = _RANGE - 1


def shuffled(pack: Sequence[T], number: int) -> list[T]:
    """Return the pack in the order that this number gives."""
    cards = list(pack)
    outputs = _split_mix_64(number)
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        unbiased_limit = _RANGE - _RANGE % choices
        while (output := next(outputs)) >= unbiased_limit:
            pass
        other = output % choices
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def _split_mix_64(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        yield mixed ^ (mixed >> 31)
