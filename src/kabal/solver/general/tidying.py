"""Takes the detours out of a winning line.

A line is held as steps that say which card goes on which. They can be followed even after an
earlier step has been dropped and the cards lie elsewhere.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kabal.solver.general.board import (
    BOARD,
    FIRST_FOUNDATION,
    TALON,
    Board,
    Boards,
    cards_left,
    copy,
    top_of,
)
from kabal.solver.general.game import Game
from kabal.solver.general.moves import (
    CLICK,
    MOST_MOVES,
    Moves,
    card_moved,
    clicks_to_reach,
    legal_moves,
    parts_of,
    play,
)
from kabal.solver.jit import entry, kernel

Steps: TypeAlias = NDArray[np.void]

_STEP = np.dtype(
    [(name, np.int64) for name in ("move", "card", "base", "landing", "size", "clicks")]
)
_UP, _NOWHERE, _DROPPED = -1, -2, -3
"""The base of a move to a foundation, of a click, and of a step that is left out."""
_MOST_SKIPS = 3


def tidied(game: Game, start: Board, line: Moves) -> Steps:
    """Return a winning line from which no step can be dropped."""
    moves, boards = np.empty(MOST_MOVES, np.int64), np.zeros(2, BOARD)
    steps = np.zeros(len(line), _STEP)
    steps["move"] = line
    while True:
        boards[:] = start
        _shorten(game, boards, steps, steps.copy(), moves)
        kept: Steps = steps[steps["base"] != _DROPPED]
        if len(kept) == len(steps):
            return kept
        steps = kept


@entry
def _shorten(game: Game, boards: Boards, steps: Steps, trial: Steps, moves: Moves) -> None:
    """Fill the steps in. Then try to do without each, or to send its card straight on."""
    for index in range(len(steps)):
        _take(game, boards[1], steps[index], steps[index]["move"])
    for index in range(len(steps)):
        step = steps[index]
        for attempt in range(1 if parts_of(step["move"])[0] == TALON else 0, 2):
            base = _next_base(steps, index) if attempt else _DROPPED
            if step["base"] == _DROPPED or (attempt and base == _DROPPED):
                break
            copy(boards[0], boards[1])
            if _wins_sooner(game, boards[1], steps[index:], trial[index:], base, moves):
                for later in range(index, len(steps)):
                    steps[later] = trial[later]
        if step["base"] != _DROPPED:
            play(game, boards[0], step["move"])


@kernel
def _next_base(steps: Steps, index: int) -> int:
    """Return what a step's card goes on when it is next taken from where the step put it."""
    card, target = steps[index]["card"], parts_of(steps[index]["move"])[1]
    if target == TALON:
        return _DROPPED
    for later in range(index + 1, len(steps)):
        if steps[later]["card"] == card and parts_of(steps[later]["move"])[0] == target:
            return int(steps[later]["base"])
    return _DROPPED


@kernel
def _wins_sooner(
    game: Game, board: Board, steps: Steps, trial: Steps, first_base: int, moves: Moves
) -> bool:
    """Follow the steps with the first one changed, skipping a few that cannot be taken."""
    skips = 0
    for index in range(len(steps)):
        step = steps[index]
        base = step["base"] if index else first_base
        is_needless = base == _DROPPED or _is_done(board, step)
        move = -1 if is_needless else _closest(game, board, step, base, moves)
        if move >= 0:
            _take(game, board, trial[index], move)
            continue
        trial[index]["base"] = _DROPPED
        if step["base"] != _DROPPED:
            skips += 1
            if skips > _MOST_SKIPS or parts_of(step["move"])[0] == TALON:
                return False
    return skips > 0 and cards_left(board) == 0


@kernel
def _is_done(board: Board, step: np.void) -> bool:
    """Whether a step's cards lie where it would put them. Their twins must not move instead."""
    target, place = parts_of(step["move"])[1], step["landing"]
    if target >= TALON or board["size"][target] != place + step["size"]:
        return False
    return bool(board["cards"][target, place] == step["card"])


@kernel
def _closest(game: Game, board: Board, step: np.void, base: int, moves: Moves) -> int:
    """Return the legal move that puts a step's card on a base, by the same piles if possible."""
    source, target, _ = parts_of(step["move"])
    closest, most_alike = -1, -1
    for index in range(legal_moves(game, board, 1 << step["card"], moves)):
        move = moves[index]
        if source == TALON and (move ^ step["move"]) & ~(31 << 5):
            continue
        from_pile, to_pile, _ = parts_of(move)
        if (from_pile == TALON) != (source == TALON) or _base_of(board, move) != base:
            continue
        alike = 4 * (move == step["move"]) + 2 * (from_pile == source) + (to_pile == target)
        if alike > most_alike:
            closest, most_alike = move, alike
    return closest


@kernel
def _base_of(board: Board, move: int) -> int:
    target = parts_of(move)[1]
    if move == CLICK:
        return _NOWHERE
    return _UP if target >= FIRST_FOUNDATION else top_of(board, target)


@kernel
def _take(game: Game, board: Board, step: np.void, move: int) -> None:
    """Play a move, and write down what it did."""
    source, target, place = parts_of(move)
    step["landing"] = board["size"][min(target, TALON)]
    step["move"], step["card"], step["base"] = move, card_moved(board, move), _base_of(board, move)
    step["size"] = board["size"][source] - place if source < TALON else 1
    step["clicks"] = move == CLICK
    if source == TALON and game["redeal"]:
        step["clicks"] = clicks_to_reach(game, board, place)
    play(game, board, move)
