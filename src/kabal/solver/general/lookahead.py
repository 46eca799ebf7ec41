"""Finds the best line to an unseen card, by a beam search that knows only the seen ones.

The search goes on past a turned card, which then blocks its column. A line is thus judged by all
that it is sure to gain, though it is played only as far as the first new card.

Hand-made costs steer the beam. Where there is a network, it chooses among the boards that are kept.
"""

from ctypes import Array, Structure, c_double, c_int64
from typing import NamedTuple

from kabal.solver.back_end import reserved, zeroed
from kabal.solver.general.board import STOCK, Board, Boards, cards_left
from kabal.solver.general.features import Features, count_unseen, describe
from kabal.solver.general.game import ANY_CARD, Game
from kabal.solver.general.heap import Heap, pop, push
from kabal.solver.general.hint_costs import UNSEEN, HintCosts, look_over, pile_cost
from kabal.solver.general.identity import fingerprint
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
from kabal.solver.general.network import Network, Units, log_odds
from kabal.solver.general.pruning import keep_promising
from kabal.solver.general.sequencing import hastened
from kabal.solver.jit import Numbers, copy, entry, kernel, wide

_MOST_LAYERS = 250
_NODE_BITS = 20
_STEP_MASK = (1 << _NODE_BITS + MOVE_BITS) - 1
_MOVE_MASK = (1 << MOVE_BITS) - 1
"""A step is a node and a move from it, in one number."""
_ROOT = -1
_LONG_REACH = 4
"""How much wider and more patient a second search is, where the first saw no way forward."""
_SLOTS_PER_WIDTH = 256
_NEVER = 1e9
_WIN = -1e6
_UNFILLED_GAP = 5000
_COST_OF_LOG_ODDS = 400
_MARGIN, _MARGIN_IN_WASTE_CARDS = 180, 5
"""How much more than the cheapest end a board may cost, and still be shown to the network."""


class _Node(Structure):
    """The step that led to a board, and the cost of all the moves to it."""

    _fields_ = (("step", c_int64), ("effort", c_double))


class _State(Structure):
    """How far a search has come."""

    _fields_ = (
        ("nodes", c_int64),
        # The boards judged by all searches in this room.
        ("work", c_int64),
        # Whether the stock has unseen cards, and whether gaps are being filled to deal them.
        ("has_stock", c_int64),
        ("is_filling", c_int64),
        # The best board of all, and the best at which a plan can end.
        ("best_cost", c_double),
        ("best_step", c_int64),
        ("end_cost", c_double),
        ("end_step", c_int64),
        ("end_turns", c_int64),
        # The end that the network likes best.
        ("choice_cost", c_double),
        ("choice_step", c_int64),
        ("choice_turns", c_int64),
        ("choice_log_odds", c_double),
        ("pile_costs", c_double * (STOCK + 1)),
    )


_VIEW, _CHILD, CHOICE, _LAYERS = 0, 1, 2, 3
"""What the boards are for. Two layers take turns in the rest."""


class Room(NamedTuple):
    """The memory of a search."""

    state: _State
    nodes: Array[_Node]
    boards: Boards
    heap: Heap
    seen: Numbers
    moves: Moves
    line: Moves
    features: Features
    units: Units


def new_room(width: int) -> Room:
    """Reserve enough for a beam of at most this width."""
    width *= _LONG_REACH
    return Room(
        zeroed(_State),
        reserved(_Node * (2 * _MOST_LAYERS * width + 2)),
        reserved(Board * (_LAYERS + 2 * width)),
        reserved(c_int64 * (width * MOST_MOVES + 1)),
        reserved(c_int64 * (width * _SLOTS_PER_WIDTH)),
        reserved(c_int64 * MOST_MOVES),
        reserved(c_int64 * (2 * _MOST_LAYERS + 1)),
        reserved(Features),
        reserved(Units),
    )


@entry
def play_on(
    game: Game,
    costs: HintCosts,
    network: Network,
    board: Board,
    state: _State,
    nodes: Array[_Node],
    boards: Boards,
    heap: Heap,
    seen: Numbers,
    moves: Moves,
    line: Moves,
    features: Features,
    units: Units,
    width: int,
    patience: int,
    plans: int,
) -> int:
    """Make and follow so many plans, or until the game is won.

    Return the length of the last, which is left in `line`, or 0 if no way forward was found.
    A search ends when `patience` layers in a row have brought nothing better.
    """
    room = Room(state, nodes, boards, heap, seen, moves, line, features, units)
    size, reach = wide(0), wide(1)
    while plans and cards_left(board):
        _begin(game, board, room)
        if network.trust:
            count_unseen(game, board, features)
        step = wide(_ROOT)
        while True:
            _sweep(game, costs, network, room, step, width * reach, patience * reach)
            if state.is_filling or not state.has_stock:
                break
            if state.end_cost == state.best_cost:
                break
            step = _begin_filling(game, room)
        if state.end_cost == _NEVER:
            if reach == _LONG_REACH:
                return 0
            reach = _LONG_REACH
            continue
        size = _write_line(room, _last_step(state))
        turning = hastened(game, boards[_VIEW], boards[_CHILD], line, size, moves)
        line[size] = CLICK
        size = turning or size + state.has_stock
        for index in range(size):
            play(game, board, line[index])
        plans, reach = plans - 1, 1
    return size


@kernel
def _begin(game: Game, board: Board, room: Room) -> None:
    """Blank the face-down cards, and leave out a stock that is gone through only once."""
    state, view = room.state, room.boards[_VIEW]
    copy(board, view)
    for column in range(game.columns):
        for place in range(view.hidden[column]):
            view.cards[column][place] = UNSEEN
    if not game.redeal:
        view.size[STOCK] = view.waste
    state.has_stock = view.size[STOCK] < board.size[STOCK]
    state.nodes, state.is_filling, state.end_cost = 0, 0, _NEVER
    state.choice_cost, state.choice_log_odds = _NEVER, -_NEVER
    copy(view, room.boards[_LAYERS])


@kernel
def _begin_filling(game: Game, room: Room) -> int:
    """Go on from the best board, whose gaps stop a row from being dealt. Return its step."""
    start, step = room.boards[_LAYERS], room.state.best_step
    copy(room.boards[_VIEW], start)
    for index in range(_write_line(room, step)):
        play(game, start, room.line[index])
    # With a card to deal, the pruning lets runs be split to fill gaps.
    start.size[STOCK], start.cards[STOCK][0], room.state.is_filling = 1, UNSEEN, 1
    return wide(step)


@kernel
def _sweep(
    game: Game, costs: HintCosts, network: Network, room: Room, step: int, width: int, patience: int
) -> None:
    """Search from the first board of the layers, which `step` leads to."""
    state, nodes, boards, heap = room.state, room.nodes, room.boards, room.heap
    margin = _MARGIN + _MARGIN_IN_WASTE_CARDS * costs.stock_card
    seen, slots = room.seen, width * _SLOTS_PER_WIDTH
    for slot in range(slots):
        seen[slot] = 0
    first, here, there = state.nodes, wide(_LAYERS), _LAYERS + width
    effort = 0.0 if step == _ROOT else nodes[step >> MOVE_BITS].effort + costs.move
    nodes[first].step, nodes[first].effort = step, effort
    state.nodes, state.best_cost, stale = first + 1, _NEVER, 0
    _is_new(game, boards[here], seen, slots)
    cost = effort + _cost_of_piles(game, costs, state, boards[here])
    cost = _judge(game, costs, state, boards[here], cost, step)
    if network.trust:
        _consider(game, costs, network, room, boards[here], cost, first)
    for _ in range(_MOST_LAYERS):
        heap[0], end, record = 0, state.nodes, state.best_cost
        for node in range(first, end):
            _expand(game, costs, room, boards[here + node - first], node)
        stale = 0 if state.best_cost < record else stale + 1
        if stale == patience or heap[0] == 0 or state.end_cost < _WIN / 2:
            return
        while heap[0] and state.nodes - end < width:
            queued, node = pop(heap), state.nodes
            step, cost = queued & _STEP_MASK, float(queued >> _NODE_BITS + MOVE_BITS)
            parent, move, board = step >> MOVE_BITS, step & _MOVE_MASK, boards[there + node - end]
            copy(boards[here + parent - first], board)
            effort = nodes[parent].effort + _effort(game, costs, board, move)
            play(game, board, move)
            if _is_new(game, board, seen, slots):
                nodes[node].step, nodes[node].effort = step, effort
                state.nodes += 1
                if network.trust and cost <= state.end_cost + margin:
                    _consider(game, costs, network, room, board, cost, node)
        first, here, there = end, there, here


@kernel
def _is_new(game: Game, board: Board, seen: Numbers, slots: int) -> bool:
    """Enter a board in the table. It may push another out, which costs only a little time."""
    hashed = fingerprint(game, board)
    slot = hashed % slots
    is_new, seen[slot] = seen[slot] != hashed, hashed
    return bool(is_new)


@kernel
def _cost_of_piles(game: Game, costs: HintCosts, state: _State, board: Board) -> float:
    total = 0.0
    for index in range(game.columns + 1):
        pile = index if index < game.columns else STOCK
        state.pile_costs[pile] = pile_cost(game, costs, board, pile)
        total += state.pile_costs[pile]
    return total


@kernel
def _effort(game: Game, costs: HintCosts, board: Board, move: int) -> float:
    """Charge for a move. Else the many ways to swap parts of runs would crowd the beam."""
    source, _, place = parts_of(move)
    effort: float = costs.move
    if source == STOCK and game.redeal:
        effort += costs.click * clicks_to_reach(game, board, place)
    elif source < STOCK and place:
        under, card = board.cards[source][place - 1], board.cards[source][place]
        effort += costs.split * (game.joins[under] >> card & 1)
    return effort


@kernel
def _expand(game: Game, costs: HintCosts, room: Room, board: Board, node: int) -> None:
    """Judge and queue a node's children."""
    state, child, moves = room.state, room.boards[_CHILD], room.moves
    total = room.nodes[node].effort + _cost_of_piles(game, costs, state, board)
    count = keep_promising(game, board, moves, legal_moves(game, board, wide(ANY_CARD), moves))
    state.work += count
    for index in range(count):
        move = moves[index]
        if move == CLICK:
            continue
        copy(board, child)
        play(game, child, move)
        cost, step = total + _effort(game, costs, board, move), node << MOVE_BITS | move
        source, target, _ = parts_of(move)
        for pile in (source, target):
            if pile <= STOCK:
                cost += pile_cost(game, costs, child, pile) - state.pile_costs[pile]
        cost = _judge(game, costs, state, child, cost, step)
        push(room.heap, int(cost) << _NODE_BITS + MOVE_BITS | step)


@kernel
def _judge(
    game: Game, costs: HintCosts, state: _State, board: Board, cost: float, step: int
) -> float:
    """Complete the cost of a board's piles, and note the board if it is the best so far."""
    shared, gaps, is_turned = look_over(game, costs, board)
    cost += shared
    is_end = is_turned or _may_draw(game, state, board, gaps)
    if state.has_stock:
        cost += _UNFILLED_GAP * gaps * (state.is_filling and not is_end)
    elif gaps == game.columns and board.size[STOCK] == 0:
        cost, is_end = cost + _WIN, True
    if cost < state.best_cost:
        state.best_cost, state.best_step = cost, step
    if is_end and cost < state.end_cost:
        state.end_cost, state.end_step, state.end_turns = cost, step, is_turned
    return cost


@kernel
def _may_draw(game: Game, state: _State, board: Board, gaps: int) -> bool:
    """Gaps are filled under any rules, as the costs would count them as kept through the deal."""
    if not state.has_stock:
        return False
    return bool(game.draw > 0 or gaps == 0 or cards_left(board) - board.size[STOCK] < game.columns)


@kernel
def _consider(
    game: Game, costs: HintCosts, network: Network, room: Room, board: Board, cost: float, node: int
) -> None:
    """Show the network a board at which a plan can end, and note it if it is the best so far."""
    state, (_, gaps, is_turned) = room.state, look_over(game, costs, board)
    if is_turned or _may_draw(game, state, board, gaps):
        describe(game, board, room.features)
        odds = log_odds(network, room.features, room.units)
        cost += network.trust * (room.nodes[node].effort - _COST_OF_LOG_ODDS * odds - cost)
        if cost < state.choice_cost:
            state.choice_cost, state.choice_step = cost, room.nodes[node].step
            state.choice_turns, state.choice_log_odds = is_turned, odds
            copy(board, room.boards[CHOICE])


@kernel
def _last_step(state: _State) -> int:
    """Follow the network, but not past a win, nor to a draw where the cheapest end turns a card."""
    has_choice = state.choice_cost < _NEVER and state.choice_turns >= state.end_turns
    return wide(state.choice_step if has_choice and state.end_cost > _WIN / 2 else state.end_step)


@kernel
def _write_line(room: Room, last: int) -> int:
    """Write the moves up to and with a step, and return their number."""
    size, step = wide(0), last
    while step != _ROOT:
        size, step = size + 1, room.nodes[step >> MOVE_BITS].step
    step = last
    for index in range(size - 1, -1, -1):
        room.line[index], step = step & _MOVE_MASK, room.nodes[step >> MOVE_BITS].step
    return size
