"""What a search may spend, and what it answers."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, Literal, NamedTuple

from kabal.engine.notation import Move
from kabal.solver.back_end import back_end

Verdict = Literal["winnable", "unwinnable", "unknown"]

DEFAULT_SECONDS = 10.0
SURVEY_SECONDS = 1.0
DEFAULT_MEMORY_MB = 512
SMALL_MEMORY_MB = 64
"""What a phone can spare. Fair play keeps within it everywhere, so that hints are the same."""
LEAST_MEMORY_MB = 16
# A larger search is slower for each node, as its tables outgrow the cache.
_NODE_MARGIN, _TIME_MARGIN = 0.95, 0.75

# A browser has no CPU clock, but there a worker has its thread to itself.
cpu_seconds: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)


class Finding(NamedTuple):
    """A search's answer, before the engine has checked it."""

    verdict: Verdict
    moves: list[Move]
    nodes: int
    shortest: bool = False
    """Whether it is proved that no win has fewer moves."""


@dataclass(frozen=True)
class Budget:
    """Limits on one search. A search works in slices of a few milliseconds, and asks between them.

    What a slice does never depends on the clock, so a limit on nodes alone gives the same answer
    every time.
    """

    seconds: float | None = None
    """CPU time of the searching thread, from when the budget was made."""
    nodes: int | None = None
    memory_mb: int = DEFAULT_MEMORY_MB
    cancelled: Callable[[], bool] | None = None
    started: float = field(default_factory=cpu_seconds)
    shortens: bool = True
    """Whether a win is worth more work to make it shorter. Not where only the verdict counts."""
    shortest: bool = False
    """Whether all that is left after the first win goes to finding a shorter one."""
    watched: bool = False
    """Whether a player will watch the win, which makes it worth a fixed number of nodes more."""

    @staticmethod
    def checked(seconds: float | None, nodes: int | None, memory_mb: int, usual: float) -> "Budget":
        """Make a budget of a user's limits, with the usual seconds if they give none."""
        if seconds is not None and not seconds > 0:
            raise ValueError(f"seconds must be more than 0, not {seconds:g}.")
        if nodes is not None and nodes < 1:
            raise ValueError(f"nodes must be at least 1, not {nodes}.")
        if memory_mb < LEAST_MEMORY_MB:
            raise ValueError(f"a search needs at least {LEAST_MEMORY_MB} MB, not {memory_mb}.")
        if nodes is None:
            return Budget(usual if seconds is None else seconds, None, int(memory_mb))
        # People write 1e6, and the kernels take only whole numbers.
        return Budget(seconds, int(min(nodes, sys.maxsize)), int(memory_mb))

    def restarted(self) -> "Budget":
        """Return the same limits, counted from now."""
        # `replace` would take a twentieth of a survey's typical deal.
        limits: dict[str, Any] = vars(self) | {"started": cpu_seconds()}
        return Budget(**limits)

    @property
    def usable_mb(self) -> int:
        """The memory that both the budget and the back end allow."""
        return min(self.memory_mb, back_end().most_memory_mb)

    @property
    def seconds_spent(self) -> float:
        """The CPU time since the budget was made."""
        return cpu_seconds() - self.started

    def times_left(self, spent: int, nodes: int, seconds: float) -> float:
        """Say how many times more a piece of work can be afforded, with a margin."""
        by_nodes = inf if self.nodes is None else _NODE_MARGIN * (self.nodes - spent) / nodes
        if self.seconds is None or seconds <= 0:
            return by_nodes
        return min(by_nodes, _TIME_MARGIN * (self.seconds - self.seconds_spent) / seconds)

    def allowance(self, spent: int, wanted: int) -> int:
        """Say how many of the wanted nodes the next slice may have: 0 when it is time to stop."""
        out_of_time = self.seconds is not None and self.seconds_spent >= self.seconds
        if out_of_time or (self.cancelled is not None and self.cancelled()):
            return 0
        return wanted if self.nodes is None else max(0, min(wanted, self.nodes - spent))
