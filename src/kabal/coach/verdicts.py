"""Whether a game can still be won, and when it last could. This sees every card."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kabal.engine.notation import Move
from kabal.play.game import Frame, Game
from kabal.solver.budget import Budget
from kabal.solver.solving import Solution, solve_position

Cancelled = Callable[[], bool]

VERDICT_SECONDS = 5.0
_MEMORY_MB = 256


class Boundary(NamedTuple):
    """What is proven of a game's steps: winnable up to one, and lost from another."""

    last_winnable: int | None = None
    first_lost: int | None = None
    moves: tuple[Move, ...] = ()
    """A win from the last winnable step."""


def solve_step(game: Game, step: int, seconds: float, cancelled: Cancelled) -> Solution:
    """Decide the position after a step."""
    return solve_frame(game.frames[step], seconds, cancelled)


def solve_frame(frame: Frame, seconds: float, cancelled: Cancelled) -> Solution:
    """Decide a frame's position. A win is left as it was found."""
    return _solve(frame, Budget(seconds, None, _MEMORY_MB, cancelled, shortens=False))


def solve_to_play(
    frame: Frame, seconds: float, cancelled: Cancelled, *, watched: bool = False
) -> Solution:
    """Decide a position whose win will be shown: all of it if `watched`, or else as a hint."""
    return _solve(frame, Budget(seconds, None, _MEMORY_MB, cancelled, watched=watched))


def _solve(frame: Frame, budget: Budget) -> Solution:
    try:
        return solve_position(frame.position, budget)
    except MemoryError:
        # A phone may have less to give than the budget allows.
        return Solution("unknown", [], 0, 1000 * budget.seconds_spent)


def narrow(game: Game, known: Boundary, seconds: float, cancelled: Cancelled) -> Iterator[Boundary]:
    """Close in on the step that lost the game, yielding after each search.

    A position before a winnable one is winnable, and one after a lost one is lost, so halving
    works. Steps that stay unknown are closed in on from both sides.
    """
    unknown: list[int] = []
    while not cancelled():
        low = -1 if known.last_winnable is None else known.last_winnable
        high = game.cursor + 1 if known.first_lost is None else known.first_lost
        walls = [low, *sorted(step for step in unknown if low < step < high), high]
        gaps = [(a, b) for a, b in (walls[:2], walls[-2:]) if b - a > 1]
        if not gaps:
            return
        step = sum(gaps[0]) // 2
        solution = solve_step(game, step, seconds, cancelled)
        if solution.verdict == "winnable":
            known = known._replace(last_winnable=step, moves=tuple(solution.moves))
        elif solution.verdict == "unwinnable":
            known = known._replace(first_lost=step)
        else:
            unknown.append(step)
        yield known
