"""Chooses the kernels that suit a game, and loads them when they are first needed."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.solver.back_end import Part, back_end
from kabal.solver.budget import Budget, Finding, Verdict
from kabal.solver.jit import ENTRIES

PACKAGES = ("klondike", "freecell", "clearing", "general.thieves", "general")
"""The first that covers the rules is used."""

SURVEYS = {"klondike": "klondike.survey", "freecell": "freecell"}
"""Where a package has its `quick_verdicts`."""

PlainDeal = int | list[str] | None
"""A deal's number, or the codes of a whole pack in dealing order, or None for neither."""
QuickVerdicts = Callable[[Rules, Iterable[PlainDeal], Budget], Iterable[Verdict | None]]
"""Decides many deals in compiled code, which also deals them and checks their wins.

Those that it gives None are left to the ordinary search.
"""


class Searcher(Protocol):
    """A search that sees every card."""

    def search(self, position: Position, budget: Budget) -> Finding:
        """Decide a position."""


class FairPlayer(Protocol):
    """A player for whom the unseen cards lie at random. Its answers are the same every time."""

    def plan(self, position: Position, stock_seen: bool) -> list[Move]:
        """Return moves that end by showing an unseen card, or in a win. Empty if it finds none."""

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
    return cast("Searcher", _driver(rules, "search"))


def quick_verdicts(rules: Rules) -> QuickVerdicts | None:
    """Load the `quick_verdicts` for these rules, if their search has any."""
    searcher(rules)
    package = SURVEYS.get(_package(rules) or "")
    return getattr(package and load(package, "search"), "quick_verdicts", None)


def fair_player(rules: Rules) -> FairPlayer:
    """Load the fair player for these rules, compiling it the first time."""
    return cast("FairPlayer", _driver(rules, "fair"))


def quick_planner(rules: Rules) -> Callable[[Position, bool], list[Move]]:
    """Load the fair player's `quick_plan`, or its `plan` if it has no quicker one."""
    player = fair_player(rules)
    return getattr(player, "quick_plan", player.plan)


def is_compiled(rules: Rules, part: Part, *, surveys: bool = False) -> bool:
    """Whether Numba can load in a moment, and needs no seconds for compiling."""
    if (package := _package(rules)) is None:
        return True
    disk = import_module("kabal.solver.kernel_cache")  # It needs more than the standard library.
    needed = {package, SURVEYS.get(package, package)} if surveys else {package}
    return all(disk.is_ready(disk.cache_folder(each), part) for each in needed)


@cache
def _package(rules: Rules) -> str | None:
    coverage = {name: import_module(f"kabal.solver.{name}.coverage") for name in PACKAGES}
    return next((name for name in PACKAGES if coverage[name].covers(rules)), None)


@cache
def load(package: str, part: Part) -> object:
    """Import a package's driver, and have the back end make its entries ready."""
    driver = import_module(f"kabal.solver.{package}.{part}")
    back_end().load(package, part, [ENTRIES[call] for call in driver.ENTRIES])
    return driver


def _driver(rules: Rules, part: Part) -> object:
    return load(package, part) if (package := _package(rules)) else _NoSolver()
