"""A short cut for the request that is nearly all of a server's work: a move that fits.

It passes by routing, compression and transactions, which cost more than the move itself. Anything
out of the ordinary goes on to the route in `api.py`, which knows every case and every refusal.
"""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as QueueTimeoutError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kabal.app.batches import Batch, apply_if_it_fits
from kabal.engine.errors import KabalError
from kabal.games import GAMES
from kabal.server.http.problems import database_trouble
from kabal.server.http.visitor import COOKIE
from kabal.server.routes.table import Reply, reply
from kabal.server.store.database import PATIENCE_SECONDS, StandingConnections

_PATH = re.compile(f"/api/({'|'.join(GAMES)})/commands")
_REPLY = TypeAdapter(Reply)
# More would only take turns at the interpreter's lock.
_THREADS = 3


class Movers:
    """The threads that make moves, each with a connection of its own."""

    def __init__(self, database: Engine) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._connections = StandingConnections(database)

    async def answer(self, request: Request, game: str, body: bytes) -> bytes | None:
        """Apply a batch, and return the reply. None means that it is out of the ordinary."""
        loop, deadline = asyncio.get_running_loop(), time.monotonic() + PATIENCE_SECONDS
        return await loop.run_in_executor(
            self._threads, self._answer, request, game, body, deadline
        )

    def stop(self) -> None:
        """Finish the moves in hand."""
        self._threads.shutdown()
        self._connections.close()

    def _answer(self, request: Request, game: str, body: bytes, deadline: float) -> bytes | None:
        if time.monotonic() > deadline:
            # The page will ask again, and a queue of old requests would only grow.
            raise QueueTimeoutError("a move waited too long for its turn")
        token, cache = request.cookies.get(COOKIE, ""), request.app.state.games
        try:
            batch = Batch.model_validate_json(body)
            applied = apply_if_it_fits(self._connections.mine(), cache, token, game, batch)
        except (ValidationError, KabalError):
            return None
        except SQLAlchemyError as error:
            self._connections.drop_mine()
            # After a restart of the database, the ordinary route finds a live connection.
            if isinstance(error, DBAPIError) and error.connection_invalidated:
                return None
            raise
        return applied and _REPLY.dump_json(reply(request, *applied, with_previous=batch.leaps))


class Express:
    """Sends moves to the movers."""

    def __init__(self, app: ASGIApp, movers: Movers) -> None:
        self._app = app
        self._movers = movers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and (match := _PATH.fullmatch(scope["path"])):
            with suppress(ClientDisconnect):
                await self._move(Request(scope, receive), match[1], send)
        else:
            await self._app(scope, receive, send)

    async def _move(self, request: Request, game: str, send: Send) -> None:
        # The ordinary route measures a body of unknown length, and explains any other type.
        headers = request.headers
        if "content-length" not in headers or headers.get("content-type") != "application/json":
            return await self._app(request.scope, request.receive, send)
        body = await request.body()

        async def receive_again() -> Message:
            return {"type": "http.request", "body": body}

        try:
            answer = await self._movers.answer(request, game, body)
        except SQLAlchemyError as error:
            return await database_trouble(request, error)(request.scope, receive_again, send)
        handler = Response(answer, media_type="application/json") if answer else self._app
        return await handler(request.scope, receive_again, send)
