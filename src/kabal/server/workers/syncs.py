"""The threads that store devices' changes."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import TimeoutError as QueueTimeoutError

from kabal.server.store.database import PATIENCE_SECONDS

T = TypeVar("T")


class SyncThreads:
    """SQLite gets only one, as writers that meet at its lock sleep instead of queueing."""

    def __init__(self, database: Engine) -> None:
        self._database = database
        self._threads = ThreadPoolExecutor(1 if database.dialect.name == "sqlite" else 3)

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Do some work in a transaction."""
        loop, deadline = asyncio.get_running_loop(), time.monotonic() + PATIENCE_SECONDS
        return await loop.run_in_executor(self._threads, self._run, work, deadline)

    def stop(self) -> None:
        """Finish the work in hand."""
        self._threads.shutdown()

    def _run(self, work: Callable[[Connection], T], deadline: float) -> T:
        if time.monotonic() > deadline:
            # The device will ask again, and a queue of old requests would only grow.
            raise QueueTimeoutError("an exchange waited too long for its turn")
        with self._database.begin() as db:
            return work(db)
