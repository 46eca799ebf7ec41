"""The clock by which searches are limited and timed."""

import time
from collections.abc import Callable

# A browser has no CPU clock, but there a worker has its thread to itself.
_clock: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)


def cpu_seconds() -> float:
    """Read the clock. Only the difference between two readings in one thread means anything."""
    return _clock()


def use_clock(clock: Callable[[], float]) -> None:
    """Let a host supply the clock."""
    global _clock  # noqa: PLW0603
    _clock = clock
