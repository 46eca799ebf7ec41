"""An easier game of pairs, in which all of the stock is always within reach.

There the stock matters only by its count of each rank. Where it has too few partners for a rank,
so many pairs are owed by the places themselves, and all other cards leave when they are free. The
game is won if the debts can be paid in some order. A task is the places and, above them, the debts.
"""

from ctypes import Structure, c_int64

from kabal.solver.clearing.layout import MOST_MOVES, MOST_PLACES, PLACES, Layout
from kabal.solver.jit import count_bits, kernel, lowest_bit, scramble, wide

_SLOTS = 1 << 12
_DEBT_BITS = 3


class Memo(Structure):
    """Tasks that are decided, each with a last bit for "won", and those that wait."""

    _fields_ = (("known", c_int64 * _SLOTS), ("stack", c_int64 * (MOST_PLACES * MOST_MOVES // 4)))


@kernel
def debts_of(layout: Layout, state: int) -> int:
    """Count, for each sum, the pairs that must come from two places."""
    debts = 0
    for index in range(layout.top_rank // 2):
        low, high = layout.of_rank[index + 1], layout.of_rank[layout.top_rank - index - 1]
        low, high = low & state, high & state
        fewest = min(count_bits(low), count_bits(high))
        debts |= max(0, count_bits((low | high) & PLACES) - fewest) << _DEBT_BITS * index
    return debts


@kernel
def is_hopeless(layout: Layout, memo: Memo, state: int) -> bool:
    """Whether even the easier game is lost."""
    stack, size = memo.stack, 1
    stack[0] = state & PLACES | debts_of(layout, state) << MOST_PLACES
    while size:
        size -= 1
        task = stack[size]
        # A task stays on the stack, inverted, until all that it leads to is lost.
        if task < 0:
            memo.known[scramble(~task) % _SLOTS] = ~task << 1
            continue
        known = memo.known[scramble(task) % _SLOTS]
        if task <= PLACES or known == task << 1 | 1:
            for index in range(size):
                if stack[index] < 0:
                    memo.known[scramble(~stack[index]) % _SLOTS] = ~stack[index] << 1 | 1
            return False
        if known != task << 1:
            stack[size] = ~task
            size = _add_payments(layout, memo, task, wide(size + 1))
    return True


@kernel
def _add_payments(layout: Layout, memo: Memo, task: int, size: int) -> int:
    """Stack up the tasks after an owed pair and all that lay on it. None, if a debt is too big."""
    end = size
    for index in range(layout.top_rank // 2):
        shift = MOST_PLACES + _DEBT_BITS * index
        debt, first = task >> shift & 7, end
        lows = layout.of_rank[index + 1] & task & PLACES if debt else 0
        while lows:
            low = lowest_bit(lows)
            lows &= lows - 1
            highs = layout.of_rank[layout.top_rank - index - 1] & task & PLACES
            while highs:
                high = lowest_bit(highs)
                highs &= highs - 1
                pair, burden = 1 << low | 1 << high, layout.burden[low] | layout.burden[high]
                if not pair & burden:
                    memo.stack[end] = (task & ~(pair | burden)) - (1 << shift)
                    end += 1
        if end - first < debt:
            return size
    return end
