"""Chooses the kernels that suit a game, and loads them when they are first needed."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Protocol, cast

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.solver.budget import Budget, Finding
from kabal.solver.kernel_cache import Part, cache_folder, is_ready, mark_ready


class Searcher(Protocol):
    """A search that sees every card."""

    def search(self, position: Position, budget: Budget) -> Finding:
        """Decide a position."""


class FairPlayer(Protocol):
    """A player for whom the unseen cards lie at random. Its answers are the same every time."""

    def plan(self, position: Position, stock_seen: bool) -> list[Move]:
        """Return moves that end by showing an unseen card, or in a win. None if it finds none."""

    def chance(self, position: Position, stock_seen: bool, samples: int, seed: int) -> float:
        """Estimate the chance of a win, from 0 to 1, by dealing the unseen cards many times."""


def searcher(rules: Rules) -> Searcher:
    """Load the search for these rules, compiling it the first time."""
    return cast("Searcher", _loaded(_package(rules), "search"))


def fair_player(rules: Rules) -> FairPlayer:
    """Load the fair player for these rules, compiling it the first time."""
    return cast("FairPlayer", _loaded(_package(rules), "fair"))


def is_compiled(rules: Rules, part: Part) -> bool:
    """Whether loading takes a moment, and not the many seconds of a compilation."""
    return is_ready(cache_folder(_package(rules)), part)


@cache
def _package(rules: Rules) -> str:
    return "klondike" if rules.game == "klondike" else "general"


@cache
def _loaded(package: str, part: Part) -> ModuleType:
    module = import_module(f"kabal.solver.{package}.{part}")
    module.warm_up()
    mark_ready(cache_folder(package), part)
    return module
