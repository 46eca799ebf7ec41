"""Makes moves, which are nearly all of a server's work."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as QueueTimeoutError

from kabal.app.player import Player
from kabal.app.playing import apply_if_it_fits, builds_on
from kabal.app.replies import Reply
from kabal.app.requests import Batch
from kabal.engine.errors import KabalError
from kabal.games import GAMES
from kabal.server.cache import GameCache
from kabal.server.store.database import PATIENCE_SECONDS, StandingConnections, open_engine
from kabal.server.store.saves import SqlSaves

# More would only take turns at the interpreter's lock.
_THREADS = 3

_Answer = Reply[KabalError] | None


class Mover:
    """Uses no transaction, as that costs more than the move itself.

    On SQLite a single move is first tried on the event loop. A thread would hold the lock that all
    writers share while it waits for the interpreter's.
    """

    def __init__(self, database: Engine, cache: GameCache) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._connections = StandingConnections(database)
        self._cache = cache
        self._unwaiting: StandingConnections | None = None
        if database.dialect.name == "sqlite":
            self._unwaiting = StandingConnections(open_engine(database.url, waits=False))

    async def apply(self, token: str, game: str, batch: Batch) -> _Answer:
        """Apply a batch with one read and one write. None means that it is out of the ordinary."""
        if game not in GAMES:
            return None
        if self._unwaiting and len(batch.commands) <= 1:
            # The thread waits for a lock, and reports any other failure.
            with suppress(SQLAlchemyError):
                db = self._unwaiting.mine()
                if reply := self._apply(db, token, game, batch, may_replay=False):
                    return reply
        loop, deadline = asyncio.get_running_loop(), time.monotonic() + PATIENCE_SECONDS
        return await loop.run_in_executor(self._threads, self._wait, token, game, batch, deadline)

    def stop(self) -> None:
        """Finish the moves in hand."""
        self._threads.shutdown()
        self._connections.close()
        if self._unwaiting:
            self._unwaiting.close()

    def _wait(self, token: str, game: str, batch: Batch, deadline: float) -> _Answer:
        if time.monotonic() > deadline:
            # The page will ask again, and a queue of old requests would only grow.
            raise QueueTimeoutError("a move waited too long for its turn")
        try:
            return self._apply(self._connections.mine(), token, game, batch, may_replay=True)
        except SQLAlchemyError as error:
            self._connections.drop_mine()
            # After a restart of the database, the ordinary way finds a live connection.
            if not (isinstance(error, DBAPIError) and error.connection_invalidated):
                raise
        return None

    def _apply(
        self, db: Connection, token: str, game: str, batch: Batch, *, may_replay: bool
    ) -> _Answer:
        if saves := SqlSaves.at_table(db, token, game):
            with self._cache.lend(saves.player_id) as cache:
                if may_replay or ((cached := cache.get(game)) and builds_on(batch, cached)):
                    return apply_if_it_fits(Player(saves, cache=cache).table(game), batch)
        return None
