"""The threads that make moves, which are nearly all of a server's work."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as QueueTimeoutError

from kabal.app.player import Player
from kabal.app.playing import apply_if_it_fits
from kabal.app.replies import Reply
from kabal.app.requests import Batch
from kabal.engine.errors import KabalError
from kabal.games import GAMES
from kabal.server.cache import GameCache
from kabal.server.store.database import PATIENCE_SECONDS, StandingConnections
from kabal.server.store.saves import SqlSaves

# More would only take turns at the interpreter's lock.
_THREADS = 3


class MoveThreads:
    """Each has a connection of its own, as a transaction costs more than the move itself."""

    def __init__(self, database: Engine, cache: GameCache) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._connections = StandingConnections(database)
        self._cache = cache

    async def apply(self, token: str, game: str, batch: Batch) -> Reply[KabalError] | None:
        """Apply a batch with one read and one write. None means that it is out of the ordinary."""
        loop, deadline = asyncio.get_running_loop(), time.monotonic() + PATIENCE_SECONDS
        return await loop.run_in_executor(self._threads, self._apply, token, game, batch, deadline)

    def stop(self) -> None:
        """Finish the moves in hand."""
        self._threads.shutdown()
        self._connections.close()

    def _apply(
        self, token: str, game: str, batch: Batch, deadline: float
    ) -> Reply[KabalError] | None:
        if time.monotonic() > deadline:
            # The page will ask again, and a queue of old requests would only grow.
            raise QueueTimeoutError("a move waited too long for its turn")
        try:
            if game in GAMES and (
                saves := SqlSaves.at_table(self._connections.mine(), token, game)
            ):
                with self._cache.lend(saves.player_id) as cache:
                    return apply_if_it_fits(Player(saves, cache=cache).table(game), batch)
        except SQLAlchemyError as error:
            self._connections.drop_mine()
            # After a restart of the database, the ordinary way finds a live connection.
            if not (isinstance(error, DBAPIError) and error.connection_invalidated):
                raise
        return None
