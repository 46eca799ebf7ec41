"""The positions that a search has met, and those that it has yet to expand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kabal.solver.jit import count_bits, entry, kernel, lowest_bit, scramble

NONE = -1
LAST_RESORT = 53
LEVELS = LAST_RESORT + 1
NODE = np.dtype([("key", np.int64), ("parent", np.int32), ("next", np.int32)])
BYTES_PER_NODE = NODE.itemsize + 2 * 8
QUEUES = np.dtype(
    [
        ("size", np.int64),
        ("levels_in_use", np.int64),
        ("first", np.int32, LEVELS),
        ("last", np.int32, LEVELS),
    ]
)


class Frontier(NamedTuple):
    """Nodes in the order they were met. Unexpanded ones wait in one queue for each level."""

    nodes: NDArray[np.void]
    seen: NDArray[np.int64]
    """An open hash table of whole keys, inverted so that zero means empty."""
    queues: np.void


def new_frontier(capacity: int) -> Frontier:
    """Make an empty frontier. The capacity must be a power of two."""
    return Frontier(
        np.empty(capacity, NODE), np.zeros(2 * capacity, np.int64), np.zeros(1, QUEUES)[0]
    )


def grown(frontier: Frontier, capacity: int) -> Frontier:
    """Move a frontier to more room."""
    larger = new_frontier(capacity)._replace(queues=frontier.queues)
    _copy(frontier, larger)
    return larger


@entry
def _copy(source: Frontier, target: Frontier) -> None:
    for node in range(source.queues["size"]):
        target.nodes[node] = source.nodes[node]
        _remember(target.seen, source.nodes[node]["key"])


@kernel
def _remember(seen: NDArray[np.int64], key: int) -> bool:
    mask = len(seen) - 1
    slot = scramble(key) & mask
    while seen[slot]:
        if seen[slot] == ~key:
            return False
        slot = slot + 1 & mask
    seen[slot] = ~key
    return True


@kernel
def add(frontier: Frontier, key: int, parent: int) -> int:
    """Return a new node for the key, or `NONE` if it has been met before."""
    if not _remember(frontier.seen, key):
        return NONE
    node: int = frontier.queues["size"]
    frontier.queues["size"] += 1
    frontier.nodes[node]["key"] = key
    frontier.nodes[node]["parent"] = parent
    return node


@kernel
def postpone(frontier: Frontier, node: int, level: int) -> None:
    """Put a node last in its level's queue."""
    queues = frontier.queues
    frontier.nodes[node]["next"] = NONE
    if queues["levels_in_use"] >> level & 1:
        frontier.nodes[queues["last"][level]]["next"] = node
    else:
        queues["first"][level] = node
        queues["levels_in_use"] |= 1 << level
    queues["last"][level] = node


@kernel
def take(frontier: Frontier, chance: int) -> int:
    """Take the oldest node of a random level, so that no part of the game gets all the time."""
    queues = frontier.queues
    levels = queues["levels_in_use"] & ~(1 << LAST_RESORT) or 1 << LAST_RESORT
    for _ in range(chance % count_bits(levels)):
        levels &= levels - 1
    level = lowest_bit(levels)
    node: int = queues["first"][level]
    queues["first"][level] = frontier.nodes[node]["next"]
    if queues["first"][level] == NONE:
        queues["levels_in_use"] ^= 1 << level
    return node
