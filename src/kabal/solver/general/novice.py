"""A casual player, whose results grade the deals.

It sees the face-up cards alone, remembers nothing and never looks ahead. It makes the move that
looks best, misjudges a little, and now and then overlooks one.
"""

from ctypes import c_int64
from typing import NamedTuple

from kabal.engine.deals import Deal
from kabal.solver.back_end import reserved
from kabal.solver.general.board import (
    FIRST_FOUNDATION,
    STOCK,
    Board,
    board_of,
    cards_left,
    top_of,
)
from kabal.solver.general.game import ANY_CARD, Game, game_of
from kabal.solver.general.moves import (
    CLICK,
    MOST_MOVES,
    Moves,
    card_moved,
    legal_moves,
    parts_of,
    play,
)
from kabal.solver.jit import copy, entry, kernel, scramble, wide

_OVERLOOKS_ONE_IN = 16
_MISJUDGEMENT = 24
_IDLE_PASSES = 3
_POINTLESS = -1000
_NO_MOVE = -1


class Results(NamedTuple):
    """How a deal went. An easier one compares as greater."""

    win_rate: float
    progress: float
    """The mean share of the work done: of the cards to send up and the cards to turn."""


def results_of(deal: Deal, tries: int) -> Results:
    """Play a deal many times, with the same outcome on every call."""
    position = deal.start()
    start, board, moves = board_of(position), board_of(position), reserved(c_int64 * MOST_MOVES)
    game, work = game_of(deal.rules), len(deal.cards) + sum(position.hidden)
    passes = deal.rules.passes or 0
    left = [work_left(game, start, board, moves, passes, seed) for seed in range(tries)]
    return Results(left.count(0) / tries, 1 - sum(left) / (tries * work))


@entry
def work_left(game: Game, start: Board, board: Board, moves: Moves, passes: int, seed: int) -> int:
    """Play to the end, and count the cards that are not up and those still face down."""
    copy(start, board)
    idle_passes = 0
    while idle_passes < _IDLE_PASSES:
        seed = scramble(seed + 1)
        move = _choose(game, board, moves, seed)
        if move != _NO_MOVE:
            play(game, board, move)
            idle_passes = 0
        elif board.waste < board.size[STOCK]:
            if not game.draw:
                _fill_gaps(game, board)
            play(game, board, wide(CLICK))
        else:
            # After the last pass, this is one more look at the table.
            idle_passes, passes = idle_passes + 1, passes - 1
            board.waste = 0 if game.redeal or passes > 0 else board.waste
    left = cards_left(board)
    for column in range(game.columns):
        left += board.hidden[column]
    return left


@kernel
def _choose(game: Game, board: Board, moves: Moves, seed: int) -> int:
    best, best_appeal = wide(_NO_MOVE), 0
    for index in range(legal_moves(game, board, wide(ANY_CARD), moves)):
        move = moves[index]
        whim = scramble(seed + move)
        appeal = _appeal(game, board, move) + (whim >> 8) % _MISJUDGEMENT
        if whim % _OVERLOOKS_ONE_IN and appeal > best_appeal:
            best, best_appeal = move, appeal
    return best


@kernel
def _appeal(game: Game, board: Board, move: int) -> int:
    """Say how good a move looks. Each that is not pointless gains ground, so play cannot loop."""
    source, target, place = parts_of(move)
    is_buried = source == STOCK and place != board.waste - 1
    if move == CLICK or source >= FIRST_FOUNDATION or is_buried:
        return _POINTLESS
    if target >= FIRST_FOUNDATION:
        return 70
    card, to_gap = card_moved(board, move), board.size[target] == 0
    joins = game.joins[top_of(board, target)] >> card & 1
    appeal = 1 if to_gap else 20 + 20 * joins + card // 4
    if source == STOCK:
        return int(appeal)
    if place == 0:
        return _POINTLESS if to_gap else int(appeal) + 10
    if place == board.hidden[source]:
        return int(appeal) + 15 + place
    under = board.cards[source][place - 1]
    if game.takes[under] >> card & 1 and (not joins or game.joins[under] >> card & 1):
        return _POINTLESS
    return int(appeal)


@kernel
def _fill_gaps(game: Game, board: Board) -> None:
    """Put a card in each empty column, if there are enough, so that a row can be dealt."""
    sizes, in_columns = board.size, cards_left(board) - board.size[STOCK]
    for gap in range(game.columns if in_columns >= game.columns else 0):
        if sizes[gap] == 0:
            longest = wide(0)
            for column in range(game.columns):
                longest = column if sizes[column] > sizes[longest] else longest
            play(game, board, longest | gap << 5 | sizes[longest] - 1 << 10)
