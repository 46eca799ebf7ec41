"""The queue in which devices' changes are stored."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as QueueTimeoutError

from kabal.server.store.database import PATIENCE_SECONDS, open_engine

T = TypeVar("T")

_THREADS = 3
_RETRY_SECONDS = 0.001


def sync_queue(database: Engine) -> "_OnLoop | _InThreads":
    """Return the queue that suits a database."""
    return _OnLoop(database) if database.dialect.name == "sqlite" else _InThreads(database)


class _OnLoop:
    """SQLite has one lock for all writers, so the work is done where nothing interrupts it.

    A thread would hold that lock while it waits for the interpreter's, and SQLite's own way of
    waiting sleeps for up to 100 ms at a time.
    """

    def __init__(self, database: Engine) -> None:
        self._database = open_engine(database.url, waits=False)
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Do some work in a transaction."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        async with self._turn:
            with self._database.begin() as db:
                while not _begins_writing(db):
                    _check(deadline)
                    await asyncio.sleep(_RETRY_SECONDS)
                return work(db)

    def stop(self) -> None:
        """Close the connection."""
        self._database.dispose()


class _InThreads:
    def __init__(self, database: Engine) -> None:
        self._database = database
        self._threads = ThreadPoolExecutor(_THREADS)

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Do some work in a transaction."""
        loop, deadline = asyncio.get_running_loop(), time.monotonic() + PATIENCE_SECONDS
        return await loop.run_in_executor(self._threads, self._run, work, deadline)

    def stop(self) -> None:
        """Finish the work in hand."""
        self._threads.shutdown()

    def _run(self, work: Callable[[Connection], T], deadline: float) -> T:
        _check(deadline)
        with self._database.begin() as db:
            return work(db)


def _begins_writing(db: Connection) -> bool:
    try:
        db.exec_driver_sql("BEGIN IMMEDIATE")
    except OperationalError as error:
        if not getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise
        return False
    return True


def _check(deadline: float) -> None:
    if time.monotonic() > deadline:
        # The device will ask again, and a queue of old requests would only grow.
        raise QueueTimeoutError("an exchange waited too long for its turn")
