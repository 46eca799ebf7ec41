"""The positions that a search has met, and those that it has yet to expand."""

from ctypes import Array, Structure, c_int32, c_int64, sizeof
from typing import NamedTuple, TypeAlias

from kabal.solver.back_end import reserved, zeroed
from kabal.solver.jit import Numbers, count_bits, entry, kernel, lowest_bit, scramble, wide
from kabal.solver.klondike.state import Layout, has_no_worse_cursor, without_cursor

NONE = -1
LAST_RESORT = 53
LEVELS = LAST_RESORT + 1


class Node(Structure):
    """A position, the node that led to it, and the next in its queue."""

    _fields_ = (("key", c_int64), ("parent", c_int32), ("next", c_int32))


class Queues(Structure):
    """How many nodes there are, and the ends of each level's queue."""

    _fields_ = (
        ("size", c_int64),
        ("levels_in_use", c_int64),
        ("first", c_int32 * LEVELS),
        ("last", c_int32 * LEVELS),
    )


Nodes: TypeAlias = Array[Node]
BYTES_PER_NODE = sizeof(Node) + 2 * 8


class Frontier(NamedTuple):
    """Nodes in the order they were met. Unexpanded ones wait in one queue for each level."""

    nodes: Nodes
    seen: Numbers
    """An open hash table of whole keys, inverted so that zero means empty."""
    queues: Queues


def new_frontier(capacity: int) -> Frontier:
    """Make an empty frontier. The capacity must be a power of two."""
    return Frontier(reserved(Node * capacity), zeroed(c_int64 * (2 * capacity)), zeroed(Queues))


def grown(frontier: Frontier, capacity: int) -> Frontier:
    """Move a frontier to more room."""
    larger = new_frontier(capacity)._replace(queues=frontier.queues)
    copy_nodes(frontier.nodes, frontier.queues.size, larger.nodes, larger.seen)
    return larger


@entry
def copy_nodes(source: Nodes, count: int, target: Nodes, seen: Numbers) -> None:
    """Copy nodes, and enter them in a new table."""
    for node in range(count):
        target[node] = source[node]
        _remember(seen, source[node].key, wide(0))


@kernel
def _remember(seen: Numbers, key: int, limited_draw: int) -> bool:
    # Keys that differ only in the cursor begin at one slot, so each meets all the earlier ones.
    mask, cards = len(seen) - 1, without_cursor(key)
    slot = scramble(cards) & mask
    while seen[slot]:
        met = ~seen[slot]
        if without_cursor(met) == cards and (
            has_no_worse_cursor(met, key, limited_draw) if limited_draw else met == key
        ):
            return False
        slot = slot + 1 & mask
    seen[slot] = ~key
    return True


@kernel
def add(layout: Layout, frontier: Frontier, key: int, parent: int) -> int:
    """Return a new node for the key, or `NONE` if it, or a better one, has been met before."""
    if not _remember(frontier.seen, key, layout.draw if layout.passes else 0):
        return NONE
    node: int = frontier.queues.size
    frontier.queues.size += 1
    frontier.nodes[node].key = key
    frontier.nodes[node].parent = parent
    return node


@kernel
def postpone(frontier: Frontier, node: int, level: int) -> None:
    """Put a node last in its level's queue."""
    queues = frontier.queues
    frontier.nodes[node].next = NONE
    if queues.levels_in_use >> level & 1:
        frontier.nodes[queues.last[level]].next = node
    else:
        queues.first[level] = node
        queues.levels_in_use |= 1 << level
    queues.last[level] = node


@kernel
def take(frontier: Frontier, chance: int) -> int:
    """Take the oldest node of a random level, so that no part of the game gets all the time."""
    queues = frontier.queues
    levels = queues.levels_in_use & ~(1 << LAST_RESORT) or 1 << LAST_RESORT
    for _ in range(chance % count_bits(levels)):
        levels &= levels - 1
    level = lowest_bit(levels)
    node: int = queues.first[level]
    queues.first[level] = frontier.nodes[node].next
    if queues.first[level] == NONE:
        queues.levels_in_use ^= 1 << level
    return node
