"""Hands a position to the search that suits it, and has the engine check every win."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from importlib import import_module
from typing import Protocol, cast

from kabal.engine.cards import SUITS
from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import VARIANTS, Rules
from kabal.solver.budget import Budget, Finding, Verdict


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


class _Searcher(Protocol):
    def search(self, position: Position, budget: Budget) -> Finding: ...
    def warm_up(self) -> None: ...


_warm: dict[str, _Searcher] = {}


def is_klondike(rules: Rules) -> bool:
    """Whether these are Klondike's rules, or a miniature of them."""
    like_klondike = replace(rules, columns=(), top_rank=0)
    return rules.suits == SUITS and any(
        like_klondike == replace(known, columns=(), top_rank=0) for known in VARIANTS["klondike"]
    )


def warm_up(rules: Rules, on_compile: Callable[[], None] = lambda: None) -> _Searcher:
    """Load the kernels for these rules. Call `on_compile` first if they must be compiled."""
    name = "klondike" if is_klondike(rules) else "general"
    if name not in _warm:
        from kabal.solver.jit import announcing  # noqa: PLC0415 - Numba is slow to import

        with announcing(on_compile):
            searcher = cast("_Searcher", import_module(f"kabal.solver.{name}.search"))
            searcher.warm_up()
        _warm[name] = searcher
    return _warm[name]


def solve_position(position: Position, budget: Budget) -> Solution:
    """Decide a position. The budget's clock starts once the kernels are loaded."""
    searcher = warm_up(position.rules)
    budget = budget.restarted()
    verdict, moves, nodes = searcher.search(position, budget)
    if verdict == "winnable" and not reduce(apply, moves, position).is_won:
        raise AssertionError(f"The solver's moves do not win:\n{position}")
    return Solution(verdict, moves, nodes, round(1000 * budget.seconds_spent, 3))
