"""Takes the detours out of a line, be it a win or a hint's plan.

A line is held as steps that say which card goes on which. They can be followed even after an
earlier step has been dropped and the cards lie elsewhere.
"""

from ctypes import Array, Structure, c_int64
from typing import TypeAlias

from kabal.solver.back_end import reserved
from kabal.solver.general.board import (
    FIRST_FOUNDATION,
    STOCK,
    Board,
    Boards,
    top_of,
)
from kabal.solver.general.game import Game
from kabal.solver.general.identity import fingerprint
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
from kabal.solver.jit import copy, entry, kernel, wide


class Step(Structure):
    """A move, the first card that it takes, where that goes, and the draws before it."""

    _fields_ = tuple(
        (name, c_int64) for name in ("move", "card", "base", "landing", "size", "clicks")
    )


Steps: TypeAlias = Array[Step]

_UP, _NOWHERE, _DROPPED = -1, -2, -3
"""The base of a move to a foundation, of a click, and of a step that is left out."""
_NO_AIM = 0
_MOST_SKIPS = 3


def tidied(game: Game, start: Board, line: list[int]) -> Steps:
    """Return a line to the same end from which no step can be dropped."""
    moves, boards = reserved(c_int64 * MOST_MOVES), reserved(Board * 2)
    while True:
        steps = reserved(Step * len(line))
        for step, move in zip(steps, line, strict=True):
            step.move = move
        shorten(game, start, boards, steps, reserved(type(steps)), moves)
        line = [step.move for step in steps if step.base != _DROPPED]
        if len(line) == len(steps):
            return steps


@entry
def shorten(
    game: Game, start: Board, boards: Boards, steps: Steps, trial: Steps, moves: Moves
) -> None:
    """Fill the steps in. Then try to do without each, or to send its card straight on."""
    copy(start, boards[0])
    copy(start, boards[1])
    for index in range(len(steps)):
        _take(game, boards[1], steps[index], steps[index].move)
    end = fingerprint(game, boards[1])
    for index in range(len(steps)):
        step = steps[index]
        for attempt in range(1 if parts_of(step.move)[0] == STOCK else 0, 2):
            aim = _next_lift(steps, index) if attempt else wide(_NO_AIM)
            if step.base == _DROPPED or (attempt and aim == _NO_AIM):
                break
            copy(boards[0], boards[1])
            is_shorter = _skips_some(game, boards[1], steps[index:], trial[index:], aim, moves)
            if is_shorter and fingerprint(game, boards[1]) == end:
                for later in range(index, len(steps)):
                    steps[later] = trial[later]
        if step.base != _DROPPED:
            play(game, boards[0], step.move)


@kernel
def _next_lift(steps: Steps, index: int) -> int:
    """Count the steps until a step's card is taken from where it was put, or return `_NO_AIM`."""
    card, target = steps[index].card, parts_of(steps[index].move)[1]
    if target != STOCK:
        for later in range(index + 1, len(steps)):
            step = steps[later]
            is_lift = step.card == card and parts_of(step.move)[0] == target
            if is_lift and step.base != _DROPPED:
                return later - index
    return _NO_AIM


@kernel
def _skips_some(
    game: Game, board: Board, steps: list[Step], trial: list[Step], aim: int, moves: Moves
) -> bool:
    """Follow the steps, skipping a few that cannot be taken. Say whether that shortened them.

    The first is left out, or aimed where a later one goes.
    """
    skips = 0
    for index in range(len(steps)):
        step, goal = steps[index], steps[index or aim]
        is_needless = index == aim == _NO_AIM or step.base == _DROPPED or _is_done(board, step)
        move = -1 if is_needless else _closest(game, board, step, goal, moves)
        if move >= 0:
            _take(game, board, trial[index], move)
            continue
        trial[index].base = _DROPPED
        if step.base != _DROPPED:
            skips += 1
            if skips > _MOST_SKIPS or parts_of(step.move)[0] == STOCK:
                return False
    return skips > 0


@kernel
def _is_done(board: Board, step: Step) -> bool:
    """Whether a step's cards lie where it would put them. Their twins must not move instead."""
    target, place = parts_of(step.move)[1], step.landing
    if target >= STOCK or board.size[target] != place + step.size:
        return False
    return bool(board.cards[target][place] == step.card)


@kernel
def _closest(game: Game, board: Board, step: Step, goal: Step, moves: Moves) -> int:
    """Return the legal move most like a step's, but to the goal's base; -1 if there is none."""
    source, target = parts_of(step.move)[0], parts_of(goal.move)[1]
    closest, most_alike = -1, -1
    for index in range(legal_moves(game, board, 1 << step.card, moves)):
        move = moves[index]
        from_pile, to_pile, place = parts_of(move)
        if source == STOCK and place != parts_of(step.move)[2]:
            continue
        if (from_pile == STOCK) != (source == STOCK) or _base_of(board, move) != goal.base:
            continue
        # A whole column to a gap is no short cut.
        if max(from_pile, to_pile) < STOCK and place == 0 and board.size[to_pile] == 0:
            continue
        alike = 2 * (from_pile == source) + (to_pile == target)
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
def _take(game: Game, board: Board, step: Step, move: int) -> None:
    """Play a move, and write down what it did."""
    source, target, place = parts_of(move)
    step.landing = board.size[min(target, STOCK)]
    step.move, step.card, step.base = move, card_moved(board, move), _base_of(board, move)
    step.size = board.size[source] - place if source < STOCK else 1
    step.clicks = move == CLICK
    if source == STOCK and game.redeal:
        step.clicks = clicks_to_reach(game, board, place)
    play(game, board, move)
