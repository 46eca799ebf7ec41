"""The boards that a search has expanded, and the steps from them that it has yet to try."""

from ctypes import Array, Structure, c_int16, c_int32, c_int64, sizeof
from typing import NamedTuple, TypeAlias

from kabal.solver.back_end import reserved
from kabal.solver.freecell.board import (
    Board,
    Layout,
    after,
    cards_left,
    list_steps,
    safe_cards,
    settled,
)
from kabal.solver.freecell.costs import Tolls, cost_of
from kabal.solver.freecell.table import CARD_SHIFT, TARGET, UP
from kabal.solver.freecell.weights import Weights
from kabal.solver.jit import kernel, scramble, wide, wrapping

NONE = -1
OPTIONS_PER_NODE = 4
_BUCKETS = 4096
_BUCKET_SHIFT = 3
_BELOW_ZERO = 256
"""Buckets for gains that outweigh the costs. Dearer or cheaper options share the last ones."""


class Node(Structure):
    """A board, the node and the step that led to it, and how many steps did not go up."""

    _fields_ = (
        *((name, c_int64) for name in Board._fields),
        ("parent", c_int32),
        ("step", c_int16),
        ("moves", c_int16),
    )


class Option(Structure):
    """A step from a node, and the next option in its bucket."""

    _fields_ = (("node", c_int32), ("step", c_int32), ("next", c_int32))


class Task(Structure):
    """How far a search has come."""

    _fields_ = (
        ("layout", Layout),
        ("tolls", Tolls),
        ("expanded", c_int64),
        ("attempts", c_int64),
        # How many nodes this attempt may have, and has.
        ("capacity", c_int64),
        ("size", c_int64),
        # The first node of a beam's layer.
        ("layer", c_int64),
        # How many options have been in use, and the first of those that are spare.
        ("options", c_int64),
        ("spare", c_int64),
        # The options by cost, and the first bucket that may have any.
        ("cheapest", c_int64),
        ("buckets", c_int32 * _BUCKETS),
    )


Nodes: TypeAlias = Array[Node]
Options: TypeAlias = Array[Option]
Slots: TypeAlias = Array[c_int32]
BYTES_PER_NODE = sizeof(Node) + OPTIONS_PER_NODE * sizeof(Option) + 2 * sizeof(c_int32)


class Store(NamedTuple):
    """The memory that grows with a search."""

    nodes: Nodes
    options: Options
    slots: Slots
    """An open hash table of the nodes."""


def new_store(capacity: int) -> Store:
    """Make room for so many nodes."""
    options = reserved(Option * (OPTIONS_PER_NODE * capacity))
    return Store(reserved(Node * capacity), options, reserved(c_int32 * (2 * capacity)))


@kernel
def begin(task: Task, store: Store, capacity: int, board: Board) -> None:
    """Forget all, and make a board the first node."""
    task.capacity, task.size = capacity, 0
    for slot in range(2 * capacity):
        store.slots[slot] = NONE
    drop_options(task)
    _add(task, store, board, wide(NONE), wide(UP))


@kernel
def drop_options(task: Task) -> None:
    """Empty the buckets."""
    task.options, task.spare, task.cheapest = 0, NONE, _BUCKETS
    for bucket in range(_BUCKETS):
        task.buckets[bucket] = NONE


@kernel
def board_at(store: Store, index: int) -> Board:
    """Read a node's board."""
    node = store.nodes[index]
    return Board(node.on_near, node.on_far, node.misfits, node.bases, node.cells, node.tops)


@kernel
def expand(task: Task, store: Store, weights: Weights, node: int) -> None:
    """Make an option of each step from a node. The caller sees to it that there is room."""
    layout, board, moves = task.layout, board_at(store, node), store.nodes[node].moves
    task.expanded += 1
    # A card that moves twice in a row could have gone there at once.
    parent, just_moved = wide(store.nodes[node].parent), wide(NONE)
    if parent != NONE and cards_left(board_at(store, parent)) == cards_left(board):
        just_moved = store.nodes[node].step >> CARD_SHIFT
    for index in range(list_steps(layout, board)):
        step = layout.steps[index]
        if step >> CARD_SHIFT == just_moved:
            continue
        child = after(layout, board, step)
        if safe_cards(child):  # Seldom, and asking is quicker than the call.
            child = settled(layout, child)
        cost = cost_of(layout, weights, task.tolls, child)
        cost += weights.move * (moves + (step & TARGET != UP))
        bucket = min(max((cost >> _BUCKET_SHIFT) + _BELOW_ZERO, 0), _BUCKETS - 1)
        place = task.spare
        if place == NONE:
            place = task.options
            task.options += 1
        else:
            task.spare = store.options[place].next
        option = store.options[place]
        option.node, option.step, option.next = node, step, task.buckets[bucket]
        task.buckets[bucket], task.cheapest = place, min(task.cheapest, bucket)


@kernel
def take(task: Task, store: Store) -> int:
    """Make a node of the cheapest option that leads to a new board. `NONE` if there is none."""
    bucket = task.cheapest
    while bucket < _BUCKETS:
        place = task.buckets[bucket]
        if place == NONE:
            bucket += 1
            continue
        option = store.options[place]
        task.buckets[bucket], option.next, task.spare = option.next, task.spare, place
        parent, step = wide(option.node), wide(option.step)
        board = settled(task.layout, after(task.layout, board_at(store, parent), step))
        node = _add(task, store, board, parent, step)
        if node != NONE:
            task.cheapest = bucket
            return node
    task.cheapest = bucket
    return NONE


@kernel
def _add(task: Task, store: Store, board: Board, parent: int, step: int) -> int:
    """Return a new node for the board, or `NONE` if it has one."""
    mixed = wrapping(board.on_near, 0x2545F4914F6CDD1D, board.tops)
    mixed = wrapping(board.on_far ^ board.bases << 7, 0x5851F42D4C957F2D, mixed ^ board.cells << 11)
    slot = (scramble(mixed) >> 17) * task.capacity >> 30
    while store.slots[slot] != NONE:
        if board_at(store, wide(store.slots[slot])) == board:
            return NONE
        slot = (slot or 2 * task.capacity) - 1
    index: int = task.size
    store.slots[slot], task.size, node = index, index + 1, store.nodes[index]
    node.on_near, node.on_far, node.misfits, node.bases, node.cells, node.tops = board
    node.parent, node.step = parent, step
    node.moves = 0 if parent == NONE else store.nodes[parent].moves + (step & TARGET != UP)
    return index
