"""Turns a card as soon as a line allows. A move that can wait is better chosen afterwards."""

from kabal.solver.general.board import FIRST_FOUNDATION, STOCK, Board, top_of
from kabal.solver.general.game import ANY_CARD, Game
from kabal.solver.general.hint_costs import UNSEEN
from kabal.solver.general.identity import fingerprint
from kabal.solver.general.moves import Moves, legal_moves, parts_of, play
from kabal.solver.jit import copy, kernel, wide

_NEXT_PLACE = 1 << 10


@kernel
def hastened(game: Game, start: Board, board: Board, line: Moves, size: int, moves: Moves) -> int:
    """Cut a line at its first turned card, without the moves that could as well come after it.

    Return the new length, or 0 if no card is turned. Cards still go up at once, as people expect.
    """
    length = _until_turned(game, start, board, line, size)
    if not length:
        return 0
    goal = fingerprint(game, board)
    end = length
    for index in range(length - 2, -1, -1):
        if parts_of(line[index])[1] >= FIRST_FOUNDATION:
            continue
        for later in range(index, length - 1):
            _swap(line, later)
        copy(start, board)
        is_same = _follows(game, board, line, end, moves) and fingerprint(game, board) == goal
        # A run that leaves turns a card only when its last part is added, in whatever order.
        if is_same and _until_turned(game, start, board, line, length - 1):
            length -= 1
        else:
            for later in range(length - 2, index - 1, -1):
                _swap(line, later)
    return length


@kernel
def _until_turned(game: Game, start: Board, board: Board, line: Moves, size: int) -> int:
    """Play a line until it turns a card. Return the number of moves, or 0 if it turns none."""
    copy(start, board)
    for index in range(size):
        play(game, board, line[index])
        for column in range(game.columns):
            if top_of(board, column) == UNSEEN:
                return index + 1
    return 0


@kernel
def _swap(line: Moves, index: int) -> None:
    """Exchange a move with the next. A card that leaves the stock shifts those after it."""
    first, second = line[index], line[index + 1]
    if parts_of(first)[0] == parts_of(second)[0] == STOCK:
        if parts_of(second)[2] >= parts_of(first)[2]:
            second += _NEXT_PLACE
        else:
            first -= _NEXT_PLACE
    line[index], line[index + 1] = second, first


@kernel
def _follows(game: Game, board: Board, line: Moves, size: int, moves: Moves) -> bool:
    """Play a line for as long as it is legal, and say whether all of it was."""
    for index in range(size):
        is_legal = False
        for listed in range(legal_moves(game, board, wide(ANY_CARD), moves)):
            is_legal |= moves[listed] == line[index]
        if not is_legal:
            return False
        play(game, board, line[index])
    return True
