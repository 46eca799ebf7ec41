"""Worker processes that never outlive the process that wants their work."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Enough that the other workers stay busy while one is held up by a hard deal.
_ITEMS_AHEAD = 4096
# Python finishes these before it exits, even if nobody reads the results any more.
_UNFINISHED_PER_WORKER = 4


def usable_cores() -> int:
    """Count our cores. A container or a cluster may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """Map in `jobs` processes, or for 0 in one for each core. One job runs in this process."""
    cores = usable_cores()
    if (jobs := min(jobs or cores, cores)) == 1:
        yield from map(work, items)
        return
    with worker_pool(jobs) as pool:
        pending: deque[Future[Result]] = deque()
        unfinished: set[Future[Result]] = set()
        for item in items:
            with _ctrl_c_held():
                pending.append(pool.submit(work, item))
            unfinished.add(pending[-1])
            if len(unfinished) >= _UNFINISHED_PER_WORKER * jobs:
                unfinished = futures.wait(unfinished, return_when=futures.FIRST_COMPLETED).not_done
            while pending and (pending[0].done() or len(pending) > _ITEMS_AHEAD):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def worker_pool(size: int) -> Iterator[ProcessPoolExecutor]:
    """Give a pool whose workers stop at once when the block is left, or this process dies."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with lifeline, ProcessPoolExecutor(size, context, _obey, (lifeline,)) as pool, held:
        yield pool


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Block Ctrl-C for a moment. A worker started meanwhile is deaf to it from its first import."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _obey(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit when its end of the lifeline closes."""

    def exit_with_parent() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
