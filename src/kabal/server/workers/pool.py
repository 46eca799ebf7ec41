"""Shares a few workers among all players, off the event loop."""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from functools import partial
from queue import LifoQueue
from typing import TypeVar, cast

from kabal.app.searches import CoachError, Job, Length, Waiting
from kabal.coach import jobs
from kabal.coach.verdicts import Cancelled
from kabal.engine.errors import N_, KabalError
from kabal.engine.rules import Rules
from kabal.games import all_rules
from kabal.server.workers.worker import Worker, WorkerDiedError
from kabal.solver.kernels import is_compiled
from kabal.solver.parallel import usable_cores

logger = logging.getLogger(__name__)

T = TypeVar("T")

MOST_WAITING = 16
MOST_EACH = 4
_COMPILE_POLL_SECONDS = 0.2
_FINISHED = object()


class Lane:
    """Workers with one queue."""

    def __init__(self, size: int, *, only_when_idle: bool = False) -> None:
        self._workers = [Worker(only_when_idle=only_when_idle) for _ in range(size)]
        # The worker that was used last is the likeliest to be awake.
        self._free: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._free.put(worker)
        self._threads = ThreadPoolExecutor(size)
        self._jobs: dict[threading.Event, str] = {}

    async def run(self, job: Job, asker: str = "") -> AsyncGenerator[object]:
        """Yield a job's answers, and what it waits for. Closing this cancels the job."""
        ahead = len(self._jobs) - len(self._workers)
        if ahead >= MOST_WAITING:
            message = N_("The coach has {limit} questions waiting. Try again in a moment.")
            raise CoachError(message, limit=MOST_WAITING)
        if asker and list(self._jobs.values()).count(asker) >= MOST_EACH:
            message = N_("You have {limit} questions waiting already. Try again in a moment.")
            raise CoachError(message, limit=MOST_EACH)
        answers: asyncio.Queue[object] = asyncio.Queue()
        loop, cancelled = asyncio.get_running_loop(), threading.Event()

        def tell(answer: object) -> None:
            if not cancelled.is_set():
                loop.call_soon_threadsafe(answers.put_nowait, answer)

        self._jobs[cancelled] = asker
        work = self._threads.submit(self._relay, job, tell, cancelled)
        # A cancelled job holds its worker until it notices, and the next must be told so.
        work.add_done_callback(lambda _: self._jobs.pop(cancelled))
        try:
            if ahead >= 0:
                yield Waiting("busy")
            while (answer := await answers.get()) is not _FINISHED:
                yield answer
            await asyncio.wrap_future(work)
        finally:
            cancelled.set()
            work.cancel()

    def stop(self) -> None:
        """Cancel every job, and end the workers."""
        for cancelled in list(self._jobs):
            cancelled.set()
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def _relay(self, job: Job, tell: Callable[[object], None], cancelled: threading.Event) -> None:
        """Run a job on a free worker, and once more on a new one if that dies."""
        worker = self._free.get()
        try:
            tell(Waiting("thinking" if worker.is_awake else "starting"))
            for _ in range(2):
                with suppress(WorkerDiedError):
                    for answer in worker.run(job, cancelled.is_set):
                        tell(answer)
                    return
                if cancelled.is_set():
                    return
                logger.warning("A solver process died in the middle of a job.")
                tell(Waiting("restarting"))
            raise CoachError(N_("The coach broke down twice on this. Your game is safe."))
        finally:
            self._free.put(worker)
            tell(_FINISHED)


class WorkerPool:
    """A lane for each kind of work, so that a hint never waits for a review."""

    def __init__(self, pools_on_machine: int = 1) -> None:
        size = max(1, usable_cores() // (4 * pools_on_machine))
        # On a site, moves come before searches. At home, any busy program would starve the coach.
        searches = partial(Lane, size, only_when_idle=pools_on_machine > 1)
        self._lanes = {"quick": searches(), "long": searches(), "replays": Lane(1)}
        self._compiler = Worker()
        self._compiling = threading.Thread(target=self._compile_all, daemon=True)

    def start(self) -> None:
        """Compile, in the background, the kernels that are not on disk yet."""
        self._compiling.start()

    def stop(self) -> None:
        """End all workers."""
        self._compiler.stop()
        for lane in self._lanes.values():
            lane.stop()

    async def run(
        self, length: Length, rules: Rules, job: Job, asker: str
    ) -> AsyncGenerator[object]:
        """Yield a job's answers, and what it waits for. Closing this cancels the job."""
        while self._compiling.is_alive() and not _is_ready(rules):
            yield Waiting("compiling")
            await asyncio.sleep(_COMPILE_POLL_SECONDS)
        async with aclosing(self._lanes[length].run(job, asker)) as answers:
            async for answer in answers:
                yield answer

    async def call(self, asker: str, work: Callable[[], T]) -> T:
        """Call a function in a worker, and return its result or raise its `KabalError`."""
        job = partial(_calling, work)
        *_, result = [answer async for answer in self._lanes["replays"].run(job, asker)]
        if isinstance(result, KabalError):
            raise result
        return cast("T", result)

    def _compile_all(self) -> None:
        # If this fails, the lanes' workers compile what they need.
        with suppress(WorkerDiedError):
            for rules in all_rules():
                if not _is_ready(rules):
                    list(self._compiler.run(partial(jobs.load, rules), lambda: False))
        self._compiler.stop()


def _is_ready(rules: Rules) -> bool:
    return is_compiled(rules, "search") and is_compiled(rules, "fair")


def _calling(work: Callable[[], object], _cancelled: Cancelled) -> Iterator[object]:
    try:
        yield work()
    except KabalError as error:
        yield error
