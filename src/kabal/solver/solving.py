"""Hands a position to the search that suits it, and has the engine check every win."""

from dataclasses import dataclass
from functools import reduce

from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.solver.budget import Budget, Verdict
from kabal.solver.kernels import searcher


@dataclass(frozen=True, slots=True)
class Solution:
    """Whether a game can be won by a player who sees every card."""

    verdict: Verdict
    moves: list[Move]
    """Moves that win, checked by the engine. Empty unless the verdict is ``winnable``."""
    nodes: int
    """How many positions the search expanded."""
    ms: float
    """CPU time, start-up and compilation aside."""
    shortest: bool = False
    """Whether it is proved that no win has fewer moves. A draw counts as a move."""


def solve_position(position: Position, budget: Budget) -> Solution:
    """Decide a position. The budget's clock starts once the kernels are loaded."""
    search = searcher(position.rules).search
    budget = budget.restarted()
    verdict, moves, nodes, shortest = search(position, budget)
    if verdict == "winnable" and not reduce(apply, moves, position).is_won:
        raise AssertionError(f"The solver's moves do not win:\n{position}")
    return Solution(verdict, moves, nodes, round(1000 * budget.seconds_spent, 3), shortest)
