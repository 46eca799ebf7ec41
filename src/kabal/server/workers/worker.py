"""A process that does one job at a time, at low priority, and is replaced if it dies."""

import contextlib
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from kabal.app.searches import Job
from kabal.coach.verdicts import Cancelled

# An idle worker gives its memory back.
_IDLE_SECONDS = 600
_POLL_SECONDS = 0.02
# No job takes this long to notice that it is cancelled, even one that compiles.
_STUCK_SECONDS = 90
_END = "end"
_CANCEL = "cancel"


class WorkerDiedError(Exception):
    """The process ended in the middle of a job."""


class Worker:
    """The server's handle on a worker process, which starts with the first job."""

    def __init__(self, *, only_when_idle: bool = False) -> None:
        self._only_when_idle = only_when_idle
        self._running: tuple[BaseProcess, Connection] | None = None
        self._last_used = 0.0

    @property
    def is_awake(self) -> bool:
        """Whether the process is there, and not about to leave for lack of work."""
        is_wanted = time.monotonic() - self._last_used < 0.9 * _IDLE_SECONDS
        return self._running is not None and self._running[0].is_alive() and is_wanted

    def run(self, job: Job, cancelled: Cancelled) -> Iterator[object]:
        """Yield a job's answers, blocking until each comes. Must be run to its end."""
        pipe = self._running[1] if self._running and self.is_awake else self._start()
        try:
            pipe.send(job)
            yield from _answers(pipe, cancelled)
        except (EOFError, OSError) as error:
            self.stop()
            raise WorkerDiedError from error
        self._last_used = time.monotonic()

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()

    def _start(self) -> Connection:
        self.stop()
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._only_when_idle), daemon=True)
        with theirs:
            process.start()
        self._running = process, ours
        return ours


def _answers(pipe: Connection, cancelled: Cancelled) -> Iterator[object]:
    cancelled_at = None
    while True:
        if cancelled_at is None and cancelled():
            cancelled_at = time.monotonic()
            pipe.send(_CANCEL)
        if cancelled_at is not None and time.monotonic() - cancelled_at > _STUCK_SECONDS:
            raise TimeoutError
        if pipe.poll(_POLL_SECONDS):
            if (answer := pipe.recv()) == _END:
                return
            yield answer


def _serve(pipe: Connection, only_when_idle: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux" and only_when_idle:
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    # Anything in the pipe cancels a job: a word from the server, or the server's end.
    with contextlib.suppress(EOFError, ConnectionError):
        while pipe.poll(_IDLE_SECONDS):
            if (job := pipe.recv()) != _CANCEL:
                for answer in job(pipe.poll):
                    pipe.send(answer)
                pipe.send(_END)
