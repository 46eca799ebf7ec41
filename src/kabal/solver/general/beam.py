"""One sweep of a beam search, in stages, which can be paused and taken up again.

A stage holds the boards that have used the same amount of the stock, so that the evaluation only
compares like with like. Within a stage the beam goes one move deeper for each layer. A board
waits in a heap as its cost, its parent and its move, and is made only if it is chosen.

For a short win, all boards of a layer have also taken equally many moves. Those that enter a stage
are then held back until the layers have caught up with them.
"""

from ctypes import Array, Structure, c_int32, c_int64, sizeof
from typing import NamedTuple, TypeAlias

from kabal.solver.back_end import reserved, zeroed
from kabal.solver.general.board import (
    PACKED_FIELDS,
    STOCK,
    Board,
    Boards,
    cards_left,
    pack,
    unpack,
)
from kabal.solver.general.finder_costs import FinderCosts, pile_cost
from kabal.solver.general.game import ANY_CARD, Game
from kabal.solver.general.heap import Heap, pop, push
from kabal.solver.general.identity import fingerprint, is_equivalent, mix
from kabal.solver.general.moves import (
    CLICK,
    MOST_MOVES,
    MOVE_BITS,
    Moves,
    clicks_to_reach,
    legal_moves,
    parts_of,
    play,
)
from kabal.solver.general.pruning import keep_promising
from kabal.solver.jit import Numbers, copy, entry, kernel, wide

PAUSED, ENDED, FULL = -1, -2, -3
"""What `advance` returns when it has no win."""

_NODE_BITS = 24
_NODE_MASK = (1 << _NODE_BITS) - 1
_MOVE_MASK = (1 << MOVE_BITS) - 1
_WAITING_PER_NODE = 2
_NO_RECORD = _NO_LENGTH = 1 << 40
_MOST_TRIES = 5000
"""Keeps a slice short where most boards turn out to have been met before."""


class Progress(Structure):
    """How far a sweep has come."""

    _fields_ = (
        ("width", c_int64),
        ("all_moves", c_int64),
        ("salt", c_int64),
        # Whether a board has been left unexpanded.
        ("is_cut", c_int64),
        ("nodes", c_int64),
        # The first node of this layer and of this stage.
        ("layer_start", c_int64),
        ("stage_start", c_int64),
        # The stage's least cost, and the node that had it.
        ("record", c_int64),
        ("record_node", c_int64),
        # How many boards are held back, and how many moves those of this layer have taken.
        ("held", c_int64),
        ("length", c_int64),
        # Which heap is which.
        ("this_layer", c_int64),
        ("next_layer", c_int64),
        ("next_stage", c_int64),
        ("pile_costs", c_int64 * (STOCK + 1)),
    )


class _Node(Structure):
    _fields_ = (*PACKED_FIELDS, ("parent", c_int32), ("move", c_int32), ("effort", c_int32))


class _Entrant(Structure):
    _fields_ = (("waiting", c_int64), ("length", c_int64))


Nodes: TypeAlias = Array[_Node]
Entrants: TypeAlias = Array[_Entrant]
Heaps: TypeAlias = tuple[Heap, Heap, Heap]
_BYTES_PER_NODE = sizeof(_Node) + 8 * (3 * _WAITING_PER_NODE + 2) + 1
"""Itself, its share of the heaps and the table, and a byte for the entrants."""


class Store(NamedTuple):
    """The memory that all sweeps of a search share. Pages are touched only as they are needed."""

    nodes: Nodes
    boards: Boards
    moves: Moves
    entrants: Entrants
    heaps: Heaps


class Sweep(NamedTuple):
    """A sweep under way."""

    progress: Progress
    seen: Numbers
    """A hash table of this stage's nodes. An entry from an earlier stage counts as free."""


def new_store(memory_mb: int) -> Store:
    """Reserve as much as fits, with a sweep's table, in so many megabytes."""
    capacity = min(max((memory_mb << 20) * 7 // 8 // _BYTES_PER_NODE, 2), _NODE_MASK)
    heap = c_int64 * (_WAITING_PER_NODE * capacity + MOST_MOVES)
    heaps = reserved(heap), reserved(heap), reserved(heap)
    nodes, moves = reserved(_Node * capacity), reserved(c_int64 * MOST_MOVES)
    entrants = reserved(_Entrant * (capacity // sizeof(_Entrant) + 1))
    return Store(nodes, zeroed(Board * 2), moves, entrants, heaps)


def new_sweep(store: Store, start: Board, width: int, salt: int, *, all_moves: bool) -> Sweep:
    """Begin a sweep that expands `width` boards in a layer."""
    progress = zeroed(Progress)
    progress.width, progress.salt, progress.all_moves = width, salt, all_moves
    progress.next_layer, progress.next_stage = 1, 2
    for heap in store.heaps:
        heap[0] = 0
    copy(start, store.boards[0])
    slots = min(512 * (width + 8), 2 * len(store.nodes))
    return Sweep(progress, zeroed(c_int64 * (1 << slots.bit_length() - 1)))


@entry
def advance(
    game: Game,
    costs: FinderCosts,
    progress: Progress,
    seen: Numbers,
    nodes: Nodes,
    boards: Boards,
    moves: Moves,
    entrants: Entrants,
    first_heap: Heap,
    second_heap: Heap,
    third_heap: Heap,
    limit: int,
) -> int:
    """Go on, to at most `limit` nodes. Return the node of a win, or why there is none."""
    board, heaps = boards[0], (first_heap, second_heap, third_heap)
    for _ in range(_MOST_TRIES):
        node, parent, move, effort = progress.nodes, 0, 0, wide(0)
        if node == limit:
            break
        most_waiting = max(heaps[0][0], heaps[1][0], heaps[2][0])
        if node == len(nodes) or most_waiting + progress.held + MOST_MOVES >= len(first_heap):
            return FULL
        if node:
            if not _find_layer(costs, progress, heaps, entrants, len(seen)):
                return ENDED
            if costs.entrants and progress.length == _NO_LENGTH:
                _hold_back(game, costs, progress, heaps, entrants, nodes, board)
            waiting = pop(heaps[progress.this_layer])
            parent, move = waiting >> MOVE_BITS & _NODE_MASK, waiting & _MOVE_MASK
            effort = _recall(game, costs, nodes, waiting, board)
            play(game, board, move)
        if not _is_new(game, progress, seen, nodes, boards):
            continue
        pack(board, nodes[node])
        nodes[node].parent, nodes[node].move, nodes[node].effort = parent, move, effort
        progress.nodes += 1
        if cards_left(board) == 0:
            return int(node)
        _expand(game, costs, progress, heaps, boards, moves, effort)
    return PAUSED


@kernel
def _find_layer(
    costs: FinderCosts, progress: Progress, heaps: Heaps, entrants: Entrants, slots: int
) -> bool:
    """Go to the next layer or stage if it is time. Return whether any board is left to choose."""
    node, layer = progress.nodes, progress.this_layer
    is_crowded = 2 * (node - progress.stage_start) >= slots
    is_stale = node - progress.record_node > costs.patience * progress.width
    if heaps[layer][0] and node - progress.layer_start < progress.width and not is_crowded:
        return True
    progress.is_cut |= heaps[layer][0] > 0
    heaps[layer][0], progress.layer_start = 0, node
    following = progress.next_layer
    if progress.held:
        is_stale = False
        progress.length += 1
        _let_in(progress, entrants, heaps[following])
    if heaps[following][0] and not (is_stale or is_crowded):
        progress.this_layer, progress.next_layer = following, layer
        return True
    progress.is_cut |= heaps[following][0] > 0
    heaps[following][0], progress.held, progress.length = 0, 0, _NO_LENGTH
    progress.this_layer, progress.next_stage = progress.next_stage, layer
    progress.stage_start, progress.record, progress.record_node = node, _NO_RECORD, node
    return bool(heaps[progress.this_layer][0] > 0)


@kernel
def _hold_back(
    game: Game,
    costs: FinderCosts,
    progress: Progress,
    heaps: Heaps,
    entrants: Entrants,
    nodes: Nodes,
    board: Board,
) -> None:
    """Choose the boards that enter a new stage, and begin it with those of the fewest moves."""
    heap = heaps[progress.this_layer]
    while heap[0] and progress.held < min(costs.entrants * progress.width, len(entrants)):
        entrant = entrants[progress.held]
        entrant.waiting = pop(heap)
        effort = _recall(game, costs, nodes, entrant.waiting, board)
        entrant.length = effort // costs.move
        progress.held, progress.length = progress.held + 1, min(progress.length, entrant.length)
    progress.is_cut |= heap[0] > 0
    heap[0] = 0
    _let_in(progress, entrants, heap)


@kernel
def _let_in(progress: Progress, entrants: Entrants, heap: Heap) -> None:
    """Add the boards whose turn has come to a layer. If it stays empty, go on to the next turn."""
    while True:
        for index in range(progress.held - 1, -1, -1):
            if entrants[index].length == progress.length:
                push(heap, entrants[index].waiting)
                progress.held -= 1
                entrants[index] = entrants[progress.held]
        if heap[0]:
            return
        progress.length += 1


@kernel
def _recall(game: Game, costs: FinderCosts, nodes: Nodes, waiting: int, board: Board) -> int:
    """Unpack a waiting board's parent, and return the effort up to and with its move."""
    parent = nodes[waiting >> MOVE_BITS & _NODE_MASK]
    unpack(parent, board)
    return int(parent.effort + _effort(game, costs, board, waiting & _MOVE_MASK))


@kernel
def _is_new(game: Game, progress: Progress, seen: Numbers, nodes: Nodes, boards: Boards) -> bool:
    """Enter the first board in the table, unless it is there. A proof does not trust the hash."""
    hashed = fingerprint(game, boards[0])
    slot, mark = hashed & len(seen) - 1, hashed >> 10
    while seen[slot] & _NODE_MASK > progress.stage_start:
        if seen[slot] >> _NODE_BITS == mark:
            if not progress.all_moves:
                return False
            unpack(nodes[(seen[slot] & _NODE_MASK) - 1], boards[1])
            if is_equivalent(game, boards[0], boards[1]):
                return False
        slot = slot + 1 & len(seen) - 1
    seen[slot] = mark << _NODE_BITS | progress.nodes + 1
    return True


@kernel
def _effort(game: Game, costs: FinderCosts, board: Board, move: int) -> int:
    """Charge for a move and the draws before it, so that short lines are preferred."""
    source, _, place = parts_of(move)
    clicks = clicks_to_reach(game, board, place) if source == STOCK and game.redeal else 0
    return int(costs.move + costs.click * clicks)


@kernel
def _expand(
    game: Game,
    costs: FinderCosts,
    progress: Progress,
    heaps: Heaps,
    boards: Boards,
    moves: Moves,
    effort: int,
) -> None:
    """Queue the children of the newest node, which is the first board."""
    board, child, node = boards[0], boards[1], progress.nodes - 1
    pile_costs, total = progress.pile_costs, effort
    for pile in range(STOCK + 1):
        pile_costs[pile] = pile_cost(game, costs, board, pile)
        total += pile_costs[pile]
    merit = total - effort * costs.lenience // 100
    if node == 0 or merit < progress.record:
        progress.record, progress.record_node = merit, node
    count = legal_moves(game, board, wide(ANY_CARD), moves)
    if not progress.all_moves:
        count = keep_promising(game, board, moves, count)
    for index in range(count):
        move = moves[index]
        copy(board, child)
        play(game, child, move)
        cost = total + _effort(game, costs, board, move)
        source, target, _ = parts_of(move)
        changed = -1 if move == CLICK and not game.draw else 1 << source | 1 << target
        for pile in range(STOCK + 1):
            if changed >> pile & 1:
                cost += pile_cost(game, costs, child, pile) - pile_costs[pile]
        waiting = node << MOVE_BITS | move
        cost += (mix(waiting ^ progress.salt << 41) & 255) * costs.noise >> 8
        uses_stock = move == CLICK or (source == STOCK and game.redeal)
        heap = progress.next_stage if uses_stock else progress.next_layer
        push(heaps[heap], cost << _NODE_BITS + MOVE_BITS | waiting)


def line_to(store: Store, node: int) -> list[int]:
    """Return the moves that lead to a node."""
    line = []
    while node:
        line.append((last := store.nodes[node]).move)
        node = last.parent
    return line[::-1]
