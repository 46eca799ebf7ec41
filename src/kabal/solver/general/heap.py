"""A binary heap of numbers in an array, least first. Element 0 counts them."""

from typing import TypeAlias

from kabal.solver.jit import Numbers, kernel

Heap: TypeAlias = Numbers


@kernel
def push(heap: Heap, value: int) -> None:
    """Add a number. The caller sees to it that there is room."""
    heap[0] += 1
    place = heap[0]
    while place > 1 and heap[place >> 1] > value:
        heap[place] = heap[place >> 1]
        place >>= 1
    heap[place] = value


@kernel
def pop(heap: Heap) -> int:
    """Remove and return the least number."""
    least: int = heap[1]
    last, size = heap[heap[0]], heap[0] - 1
    heap[0], place = size, 1
    while 2 * place <= size:
        child = 2 * place
        child += child < size and heap[child + 1] < heap[child]
        if last <= heap[child]:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return least
