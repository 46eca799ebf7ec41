"""No card is unseen, so fair play is the search itself."""

from dataclasses import replace

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.freecell import search

ENTRIES = search.ENTRIES

_HINT = Budget(memory_mb=SMALL_MEMORY_MB)
"""Its memory is the limit, so the clock has no say."""


def plan(position: Position, stock_seen: bool) -> list[Move]:  # noqa: ARG001
    """Return a short win. Empty if it finds none."""
    return search.search(position, _HINT).moves


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:  # noqa: ARG001
    """Return 1 if following the hints wins, and else 0."""
    return float(search.search(position, replace(_HINT, shortens=False)).verdict == "winnable")
