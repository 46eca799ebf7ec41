"""Does the slow part of an export, import or join where it holds nobody up.

Replaying goes to a worker in short turns. So a small job never waits long for a large one, and a
job ends with its turn once the browser has gone.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from kabal.app.saves import GameRecord
from kabal.app.searches import CoachError
from kabal.engine.errors import N_
from kabal.server.http.visitor import network
from kabal.server.workers.pool import WorkerPool

T = TypeVar("T")
_Arguments = tuple[Any, ...]

# Replaying more than this in the server's own process would hold up other players' moves.
QUICK_BYTES = 30_000
TURN_BYTES = 60_000


async def do(request: Request, size: int, work: Callable[[], T]) -> T:
    """Call a function that works through so many bytes. The request's body must have been read."""
    if size <= QUICK_BYTES:
        return await run_in_threadpool(work)
    return await _in_worker(request, work)


async def replay(
    request: Request, work: Callable[..., T], records: list[GameRecord], *more: Iterable[object]
) -> list[T]:
    """Map a function over games, and over any more arguments, some games at a time."""
    turns = await run_in_threadpool(list, _turns(zip(records, *more, strict=False)))
    if len(turns) == 1:
        return await do(request, sum(map(_size, records)), _job(work, turns[0]))
    answers = [await _in_worker(request, _job(work, turn)) for turn in turns]
    return [each for answer in answers for each in answer]


async def _in_worker(request: Request, work: Callable[[], T]) -> T:
    pool: WorkerPool = request.app.state.pool
    try:
        result = await pool.call(network(request), work)
    except CoachError as error:
        raise CoachError(N_("The server has too much to do just now. Try again later.")) from error
    if await request.is_disconnected():
        raise ClientDisconnect
    return result


def _job(work: Callable[..., T], calls: list[_Arguments]) -> Callable[[], list[T]]:
    """Built-in functions alone, so that the worker need not import the server."""
    return partial(list, map(work, *zip(*calls, strict=True))) if calls else list


def _turns(calls: Iterable[_Arguments]) -> Iterator[list[_Arguments]]:
    turn: list[_Arguments] = []
    size = 0
    for arguments in calls:
        if size >= TURN_BYTES:
            yield turn
            turn, size = [], 0
        turn.append(arguments)
        size += _size(arguments[0])
    yield turn


def _size(record: GameRecord) -> int:
    # A damaged row can hold anything.
    return len(str(record.cards)) + len(str(record.steps))
