"""The coach's routes. A search answers as a stream of events, and ends if its reader leaves."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent
from sqlalchemy.exc import SQLAlchemyError

from kabal.app import coaching
from kabal.app.reading import Limits
from kabal.app.records import Loaded
from kabal.app.replies import Reply
from kabal.app.requests import Natural
from kabal.app.saves import ID_PATTERN, Identifier
from kabal.coach import jobs
from kabal.coach.hints import Arrow, reason_for
from kabal.engine.notation import Move
from kabal.locale.translations import explain, translate
from kabal.play.commands import MOST_MOVES
from kabal.server.http.bodies import CheckedLoosely
from kabal.server.http.language import browser_language
from kabal.server.http.visitor import UnknownPlayerError, as_player, database, required_saves
from kabal.server.limits import HINT_MINUTES, SEARCH_MINUTES, Limit
from kabal.server.routes.table import GameName, explained
from kabal.server.store.trouble import trouble_of
from kabal.server.workers.pool import CoachError, Waiting, WorkerPool
from kabal.server.workers.worker import Job

router = APIRouter(prefix="/api")


@dataclass(frozen=True, slots=True)
class Question:
    """Names a game as the player sees it."""

    game_id: Identifier
    revision: Natural


@dataclass(frozen=True, slots=True)
class PlayOn:
    """A wish to take a game up at one of its steps."""

    game_id: Identifier
    step: Annotated[int, Limits(minimum=0, maximum=MOST_MOVES)]


@dataclass(frozen=True, slots=True)
class Hint:
    """A move and its reason. Neither is there when no way forward is in sight."""

    arrow: Arrow | None = None
    why: str | None = None
    sees_all: bool = False


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a stream ends without its answer."""

    message: str


@dataclass(frozen=True, slots=True)
class Steps:
    """Part of a game's history."""

    revision: int
    last_step: int
    steps: list[coaching.Step]


def _asked_about(game: GameName, question: CheckedLoosely[Question], request: Request) -> Loaded:
    return _within(HINT_MINUTES, game, question, request)


def _peeked_at(game: GameName, question: CheckedLoosely[Question], request: Request) -> Loaded:
    return _within(SEARCH_MINUTES, game, question, request)


def _within(limit: Limit, game: str, question: Question, request: Request) -> Loaded:
    with database(request).connect() as db:
        request.state.player_id = required_saves(db, request).player_id
        limit.check(db, request.state.player_id)
    with as_player(request, lock=False) as player:
        return coaching.game_as_shown(player.table(game), question.game_id, question.revision)


@router.post("/{game}/hint", response_class=EventSourceResponse)
async def hint(
    loaded: Annotated[Loaded, Depends(_asked_about)], request: Request
) -> AsyncIterable[ServerSentEvent]:
    """Suggest a move, from the cards seen unless the game has had help.

    Events: Waiting, then Hint or Refusal.
    """
    if plan := coaching.rest_of_plan(loaded):
        yield _event(_hint_of(request, loaded, plan))
        return
    job = partial(jobs.hint, loaded.game.frame)
    if loaded.record.peeked_at is not None:
        job = partial(jobs.helped_hint, jobs.Packed.of(loaded.game))
    async with aclosing(_answers(request, "quick", loaded, job)) as answers:
        async for answer in answers:
            if isinstance(answer, list):
                await run_in_threadpool(_remember, request, loaded, answer)
                yield _event(_hint_of(request, loaded, answer))
            else:
                yield _event(answer)


@router.post("/{game}/outlook", response_class=EventSourceResponse)
async def outlook(
    loaded: Annotated[Loaded, Depends(_peeked_at)], request: Request
) -> AsyncIterable[ServerSentEvent]:
    """Say whether the game can be won. Events: Waiting, Outlook, after a no WayBack, Refusal."""
    job = partial(jobs.outlook, jobs.Packed.of(loaded.game))
    async with aclosing(_answers(request, "long", loaded, job)) as answers:
        async for answer in answers:
            yield _event(answer)


@router.post("/{game}/review", response_class=EventSourceResponse)
async def review(
    loaded: Annotated[Loaded, Depends(_peeked_at)], request: Request
) -> AsyncIterable[ServerSentEvent]:
    """Review a game. Events: Waiting, an ever more complete Review, Refusal."""
    job = partial(jobs.look_back, jobs.Packed.of(loaded.game))
    async with aclosing(_answers(request, "long", loaded, job)) as answers:
        async for answer in answers:
            yield _event(answer)


@router.get("/{game}/steps")
def steps(
    game: GameName,
    game_id: Annotated[str, Query(pattern=ID_PATTERN)],
    request: Request,
    first: Annotated[int, Query(ge=0, le=MOST_MOVES)] = 0,
) -> Steps:
    """Give the tables of one of the player's games, 200 at a time."""
    with as_player(request, lock=False) as player:
        record, played = player.table(game).find(game_id)
    return Steps(record.revision, played.cursor, coaching.steps_of(played, first))


@router.post("/{game}/play-on")
def play_on(game: GameName, asked: CheckedLoosely[PlayOn], request: Request) -> Reply[str]:
    """Put a game on the table at one of its steps."""
    with as_player(request) as player:
        return explained(request, coaching.play_on(player.table(game), asked.game_id, asked.step))


async def _answers(
    request: Request, lane: Literal["quick", "long"], loaded: Loaded, job: Job
) -> AsyncGenerator[object]:
    pool: WorkerPool = request.app.state.pool
    player_id, started = request.state.player_id, None
    # Only an answer costs the player their records: a refusal or a wait does not.
    is_unmarked = lane == "long"
    try:
        async with aclosing(pool.run(lane, loaded.game.deal.rules, job, player_id)) as answers:
            async for answer in answers:
                if answer in (Waiting("starting"), Waiting("thinking")):
                    started = time.monotonic()
                if is_unmarked and not isinstance(answer, Waiting):
                    await run_in_threadpool(_mark, request, loaded)
                    is_unmarked = False
                yield answer
    except CoachError as error:
        yield Refusal(explain(browser_language(request), error))
    except SQLAlchemyError as error:
        yield Refusal(explain(browser_language(request), trouble_of(error)))
    finally:
        if started is not None:
            limit = HINT_MINUTES if lane == "quick" else SEARCH_MINUTES
            minutes = (time.monotonic() - started) / 60
            # Not awaited: a search that is cancelled has used its time too.
            loop = asyncio.get_running_loop()
            loop.run_in_executor(None, _charge, request, limit, player_id, minutes)


def _mark(request: Request, loaded: Loaded) -> None:
    with suppress(UnknownPlayerError), as_player(request) as player:
        coaching.note_peek(player.table(loaded.game.deal.rules.game), loaded)


def _charge(request: Request, limit: Limit, player_id: str, minutes: float) -> None:
    with suppress(SQLAlchemyError), database(request).begin() as db:
        limit.add(db, player_id, minutes)


def _event(answer: object) -> ServerSentEvent:
    return ServerSentEvent(event=type(answer).__name__, data=answer)


def _hint_of(request: Request, loaded: Loaded, plan: list[Move]) -> Hint:
    if not plan:
        return Hint()
    reason = reason_for(loaded.game.frame, plan)
    why = translate(browser_language(request), reason.template, card=reason.card)
    return Hint(Arrow.of(loaded.game.position, plan[0]), why, loaded.record.peeked_at is not None)


def _remember(request: Request, loaded: Loaded, plan: list[Move]) -> None:
    # The hint is good even if its plan cannot be stored.
    with suppress(SQLAlchemyError, UnknownPlayerError), as_player(request, lock=False) as player:
        player.saves.change_game(loaded.record.id, {"plan": coaching.spell_plan(loaded.game, plan)})
