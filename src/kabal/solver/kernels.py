"""Chooses the kernels that suit a game, and loads them when they are first needed."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Literal, Protocol, cast

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.solver.budget import Budget, Finding
from kabal.solver.coverage import general_covers, klondike_covers

Part = Literal["search", "fair"]


class Searcher(Protocol):
    """A search that sees every card."""

    def search(self, position: Position, budget: Budget) -> Finding:
        """Decide a position."""


class FairPlayer(Protocol):
    """A player for whom the unseen cards lie at random. Its answers are the same every time."""

    def plan(self, position: Position, stock_seen: bool) -> list[Move]:
        """Return moves that end by showing an unseen card, or in a win. None if it finds none."""

    def chance(self, position: Position, stock_seen: bool, samples: int, seed: int) -> float | None:
        """Estimate the chance of a win, from 0 to 1, by dealing the unseen cards many times."""


class _NoSolver:
    """Answers for rules that no package covers."""

    def search(self, *_: object, **__: object) -> Finding:
        return Finding("unknown", [], 0)

    def plan(self, *_: object, **__: object) -> list[Move]:
        return []

    def chance(self, *_: object, **__: object) -> None:
        return None


def has_solver(rules: Rules) -> bool:
    """Whether any search covers these rules. If not, there is no verdict, no plan and no chance."""
    return _package(rules) is not None


def searcher(rules: Rules) -> Searcher:
    """Load the search for these rules, compiling it the first time."""
    return cast("Searcher", _loaded(_package(rules), "search"))


def fair_player(rules: Rules) -> FairPlayer:
    """Load the fair player for these rules, compiling it the first time."""
    return cast("FairPlayer", _loaded(_package(rules), "fair"))


def is_compiled(rules: Rules, part: Part) -> bool:
    """Whether loading takes a moment, and not the many seconds of a compilation."""
    if (package := _package(rules)) is None:
        return True
    disk = _kernel_cache()
    return bool(disk.is_ready(disk.cache_folder(package), part))


@cache
def _package(rules: Rules) -> str | None:
    if klondike_covers(rules):
        return "klondike"
    return "general" if general_covers(rules) else None


def _kernel_cache() -> ModuleType:
    return import_module("kabal.solver.kernel_cache")


@cache
def _loaded(package: str | None, part: Part) -> object:
    if package is None:
        return _NoSolver()
    module = import_module(f"kabal.solver.{package}.{part}")
    module.warm_up()
    _kernel_cache().mark_ready(_kernel_cache().cache_folder(package), part)
    return module
