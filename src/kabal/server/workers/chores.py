"""Does the slow part of an export, import or join where it holds nobody up.

Replaying goes to a worker in short turns. So a small job never waits long for a large one, and a
job ends with its turn once the browser has gone.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from kabal.engine.errors import N_
from kabal.server.http.visitor import network
from kabal.server.store.games import GameRecord
from kabal.server.workers.pool import CoachError, WorkerPool

T = TypeVar("T")

# Replaying more than this in the server's own process would hold up other players' moves.
QUICK_BYTES = 30_000
TURN_BYTES = 60_000


async def do(request: Request, size: int, work: Callable[[], T]) -> T:
    """Call a function that works through so many bytes. The request's body must have been read."""
    if size <= QUICK_BYTES:
        return await run_in_threadpool(work)
    return await _in_worker(request, work)


async def replay(
    request: Request, work: Callable[[list[GameRecord]], list[T]], records: list[GameRecord]
) -> list[T]:
    """Call a function on all the games, some at a time, and join its answers."""
    turns = await run_in_threadpool(list, _turns(records))
    if len(turns) == 1:
        return await do(request, sum(map(_size, records)), partial(work, records))
    return [each for turn in turns for each in await _in_worker(request, partial(work, turn))]


async def _in_worker(request: Request, work: Callable[[], T]) -> T:
    pool: WorkerPool = request.app.state.pool
    try:
        result = await pool.do_chore(network(request), work)
    except CoachError as error:
        raise CoachError(N_("The server has too much to do just now. Try again later.")) from error
    if await request.is_disconnected():
        raise ClientDisconnect
    return result


def _turns(records: list[GameRecord]) -> Iterator[list[GameRecord]]:
    turn: list[GameRecord] = []
    size = 0
    for record in records:
        if size >= TURN_BYTES:
            yield turn
            turn, size = [], 0
        turn.append(record)
        size += _size(record)
    yield turn


def _size(record: GameRecord) -> int:
    # A damaged row can hold anything.
    return len(str(record.cards)) + len(str(record.steps))
