"""One sweep of a beam search, in stages, which can be paused and taken up again.

A stage holds the boards that have used the same amount of the stock, so that the evaluation only
compares like with like. Within a stage the beam goes one move deeper for each layer. A board
waits in a heap as its cost, its parent and its move, and is made only if it is chosen.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kabal.solver.general.board import (
    BOARD,
    PACKED_FIELDS,
    TALON,
    Board,
    Boards,
    cards_left,
    copy,
    pack,
    unpack,
)
from kabal.solver.general.evaluation import Costs, pile_cost
from kabal.solver.general.game import ANY_CARD, Game
from kabal.solver.general.heap import pop, push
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
from kabal.solver.jit import entry, kernel, wide

PAUSED, ENDED, FULL = -1, -2, -3
"""What `advance` returns when it has no win."""

_NODE_BITS = 24
_NODE_MASK = (1 << _NODE_BITS) - 1
_NODE = np.dtype(
    [*PACKED_FIELDS, ("parent", np.int32), ("move", np.int32), ("effort", np.int32)], align=True
)
_WAITING_PER_NODE = 2
_BYTES_PER_NODE = _NODE.itemsize + 8 * (3 * _WAITING_PER_NODE + 2)
_NO_RECORD = 1 << 40
_MOST_TRIES = 5000
"""Keeps a slice short where most boards turn out to have been met before."""

_PROGRESS = np.dtype(
    [
        ("width", np.int64),
        ("all_moves", np.int64),
        ("salt", np.int64),
        # Whether a board has been left unexpanded.
        ("is_cut", np.int64),
        ("nodes", np.int64),
        # The first node of this layer and of this stage.
        ("layer_start", np.int64),
        ("stage_start", np.int64),
        # The stage's least cost, and the node that had it.
        ("record", np.int64),
        ("record_node", np.int64),
        # Which heap is which.
        ("this_layer", np.int64),
        ("next_layer", np.int64),
        ("next_stage", np.int64),
        ("pile_costs", np.int64, TALON + 1),
    ]
)
Progress: TypeAlias = np.void


class Store(NamedTuple):
    """The memory that all sweeps of a search share. Pages are touched only as they are needed."""

    nodes: NDArray[np.void]
    heaps: NDArray[np.int64]
    boards: Boards
    moves: Moves


class Sweep(NamedTuple):
    """A sweep under way."""

    progress: Progress
    seen: NDArray[np.int64]
    """A hash table of this stage's nodes. An entry from an earlier stage counts as free."""


def new_store(memory_mb: int) -> Store:
    """Reserve as much as fits, with a sweep's table, in so many megabytes."""
    capacity = min(max((memory_mb << 20) * 9 // 10 // _BYTES_PER_NODE, 2), _NODE_MASK)
    heaps = np.empty((3, _WAITING_PER_NODE * capacity + MOST_MOVES), np.int64)
    return Store(
        np.empty(capacity, _NODE), heaps, np.zeros(2, BOARD), np.empty(MOST_MOVES, np.int64)
    )


def new_sweep(store: Store, start: Board, width: int, salt: int, *, all_moves: bool) -> Sweep:
    """Begin a sweep that expands `width` boards in a layer."""
    progress = np.zeros(1, _PROGRESS)[0]
    progress["width"], progress["salt"], progress["all_moves"] = width, salt, all_moves
    progress["next_layer"], progress["next_stage"] = 1, 2
    store.heaps[:, 0] = 0
    store.boards[0] = start
    slots = min(512 * (width + 8), 2 * len(store.nodes))
    return Sweep(progress, np.zeros(1 << slots.bit_length() - 1, np.int64))


@entry
def advance(
    game: Game,
    costs: Costs,
    progress: Progress,
    seen: NDArray[np.int64],
    nodes: NDArray[np.void],
    heaps: NDArray[np.int64],
    boards: Boards,
    moves: Moves,
    limit: int,
) -> int:
    """Go on, to at most `limit` nodes. Return the node of a win, or why there is none."""
    board = boards[0]
    for _ in range(_MOST_TRIES):
        node, parent, move, effort = progress["nodes"], 0, 0, wide(0)
        if node == limit:
            break
        most_waiting = max(heaps[0, 0], heaps[1, 0], heaps[2, 0])
        if node == len(nodes) or most_waiting + MOST_MOVES >= heaps.shape[1]:
            return FULL
        if node:
            if not _find_layer(costs, progress, heaps, len(seen)):
                return ENDED
            waiting = pop(heaps[progress["this_layer"]])
            parent, move = waiting >> MOVE_BITS & _NODE_MASK, waiting & (1 << MOVE_BITS) - 1
            unpack(nodes[parent], board)
            effort = nodes[parent]["effort"] + _effort(game, costs, board, move)
            play(game, board, move)
        if not _is_new(game, progress, seen, nodes, boards):
            continue
        pack(board, nodes[node])
        nodes[node]["parent"], nodes[node]["move"], nodes[node]["effort"] = parent, move, effort
        progress["nodes"] += 1
        if cards_left(board) == 0:
            return int(node)
        _expand(game, costs, progress, heaps, boards, moves, effort)
    return PAUSED


@kernel
def _find_layer(costs: Costs, progress: Progress, heaps: NDArray[np.int64], slots: int) -> bool:
    """Go to the next layer or stage if it is time. Return whether any board is left to choose."""
    node, layer = progress["nodes"], progress["this_layer"]
    is_crowded = 2 * (node - progress["stage_start"]) >= slots
    is_stale = node - progress["record_node"] > costs["patience"] * progress["width"]
    if heaps[layer, 0] and node - progress["layer_start"] < progress["width"] and not is_crowded:
        return True
    progress["is_cut"] |= heaps[layer, 0] > 0
    heaps[layer, 0], progress["layer_start"] = 0, node
    following = progress["next_layer"]
    if heaps[following, 0] and not (is_stale or is_crowded):
        progress["this_layer"], progress["next_layer"] = following, layer
        return True
    progress["is_cut"] |= heaps[following, 0] > 0
    heaps[following, 0] = 0
    progress["this_layer"], progress["next_stage"] = progress["next_stage"], layer
    progress["stage_start"], progress["record"], progress["record_node"] = node, _NO_RECORD, node
    return bool(heaps[progress["this_layer"], 0] > 0)


@kernel
def _is_new(
    game: Game, progress: Progress, seen: NDArray[np.int64], nodes: NDArray[np.void], boards: Boards
) -> bool:
    """Enter the first board in the table, unless it is there. A proof does not trust the hash."""
    hashed = fingerprint(game, boards[0])
    slot, mark = hashed & len(seen) - 1, hashed >> 10
    while seen[slot] & _NODE_MASK > progress["stage_start"]:
        if seen[slot] >> _NODE_BITS == mark:
            if not progress["all_moves"]:
                return False
            unpack(nodes[(seen[slot] & _NODE_MASK) - 1], boards[1])
            if is_equivalent(game, boards[0], boards[1]):
                return False
        slot = slot + 1 & len(seen) - 1
    seen[slot] = mark << _NODE_BITS | progress["nodes"] + 1
    return True


@kernel
def _effort(game: Game, costs: Costs, board: Board, move: int) -> int:
    """Charge for a move and the draws before it, so that short lines are preferred."""
    source, _, place = parts_of(move)
    clicks = clicks_to_reach(game, board, place) if source == TALON and game["redeal"] else 0
    return int(costs["move"] + costs["click"] * clicks)


@kernel
def _expand(
    game: Game,
    costs: Costs,
    progress: Progress,
    heaps: NDArray[np.int64],
    boards: Boards,
    moves: Moves,
    effort: int,
) -> None:
    """Queue the children of the newest node, which is the first board."""
    board, child, node = boards[0], boards[1], progress["nodes"] - 1
    pile_costs, total = progress["pile_costs"], effort
    for pile in range(TALON + 1):
        pile_costs[pile] = pile_cost(game, costs, board, pile)
        total += pile_costs[pile]
    if node == 0 or total < progress["record"]:
        progress["record"], progress["record_node"] = total, node
    count = legal_moves(game, board, wide(ANY_CARD), moves)
    if not progress["all_moves"]:
        count = keep_promising(game, board, moves, count)
    for index in range(count):
        move = moves[index]
        copy(board, child)
        play(game, child, move)
        cost = total + _effort(game, costs, board, move)
        source, target, _ = parts_of(move)
        changed = -1 if move == CLICK and not game["draw"] else 1 << source | 1 << target
        for pile in range(TALON + 1):
            if changed >> pile & 1:
                cost += pile_cost(game, costs, child, pile) - pile_costs[pile]
        waiting = node << MOVE_BITS | move
        cost += (mix(waiting ^ progress["salt"] << 41) & 255) * costs["noise"] >> 8
        uses_stock = move == CLICK or (source == TALON and game["redeal"])
        heap = progress["next_stage"] if uses_stock else progress["next_layer"]
        push(heaps[heap], cost << _NODE_BITS + MOVE_BITS | waiting)


def line_to(store: Store, node: int) -> Moves:
    """Return the moves that lead to a node."""
    parents, moves, line = store.nodes["parent"], store.nodes["move"], []
    while node:
        line.append(moves[node])
        node = parents[node]
    return np.array(line[::-1], np.int64)
