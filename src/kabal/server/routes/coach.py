"""The coach's routes. A search answers as a stream of events, and ends if its reader leaves."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterable, Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent
from sqlalchemy.exc import SQLAlchemyError

from kabal.app import coaching, sharing
from kabal.app.clock import Clock
from kabal.app.player import Player
from kabal.app.questions import Coach, Refusal, review_linked
from kabal.app.replies import Reply
from kabal.app.requests import Linked, LinkedSteps, PlayOn, Question
from kabal.app.searches import Job, Length, Searches, Waiting
from kabal.engine.errors import KabalError
from kabal.engine.rules import Rules
from kabal.locale.translations import explain, translate
from kabal.play.commands import MOST_MOVES
from kabal.server.http.bodies import Checked, CheckedLoosely
from kabal.server.http.language import browser_language
from kabal.server.http.visitor import (
    UnknownPlayerError,
    as_player,
    database,
    known_saves,
    network,
    required_saves,
)
from kabal.server.limits import HINT_MINUTES, SEARCH_MINUTES, Limit
from kabal.server.routes.table import GameId, GameName, explained
from kabal.server.store.trouble import trouble_of

router = APIRouter(prefix="/api")


def _add_stream(ask: Callable[[Coach], AsyncGenerator[object]], limit: Limit, events: str) -> None:
    """Give one of the coach's questions a route of the same name."""

    def asked(game: GameName, question: CheckedLoosely[Question], request: Request) -> Coach:
        return _coach(limit, game, question, request)

    @router.post(
        f"/{{game}}/{ask.__name__}",
        name=ask.__name__,
        description=f"{ask.__doc__} Events: Waiting, {events}, Refusal.",
        response_class=EventSourceResponse,
    )
    async def stream(
        coach: Annotated[Coach, Depends(asked)], request: Request
    ) -> AsyncIterable[ServerSentEvent]:
        async with aclosing(events_of(ask(coach), request)) as told:
            async for event in told:
                yield event


_add_stream(Coach.hint, HINT_MINUTES, "Hint")
_add_stream(Coach.outlook, SEARCH_MINUTES, "Outlook, WayBack")
_add_stream(Coach.review, SEARCH_MINUTES, "Review")


@router.get("/{game}/steps")
def steps(
    game: GameName,
    game_id: GameId,
    request: Request,
    first: Annotated[int, Query(ge=0, le=MOST_MOVES)] = 0,
) -> coaching.Steps:
    """Give the tables of one of the player's games, 200 at a time."""
    with as_player(request, lock=False) as player:
        loaded = player.table(game).find(game_id)
    return coaching.steps_of(loaded, first)


@router.post("/{game}/linked/steps")
def linked_steps(game: GameName, asked: Checked[LinkedSteps]) -> sharing.LinkedPart:
    """Give the tables of the game in a link, likewise."""
    return sharing.linked_steps(game, asked, Clock())


def _linked_review(
    game: GameName, asked: Checked[Linked], request: Request
) -> Callable[[], AsyncGenerator[object]]:
    # Looking makes nobody a player, so strangers share their network's allowance.
    with database(request).connect() as db:
        saves = known_saves(db, request)
        asker = saves.player_id if saves else f"network {network(request)}"
        SEARCH_MINUTES.check(db, asker)
    searches = partial(_metered, request, SEARCH_MINUTES, asker)
    linked = sharing.linked_game(game, asked.query, Clock()).game
    return partial(review_linked, linked, searches, partial(translate, browser_language(request)))


@router.post("/{game}/linked/review", response_class=EventSourceResponse)
async def linked_review(
    review: Annotated[Callable[[], AsyncGenerator[object]], Depends(_linked_review)],
    request: Request,
) -> AsyncIterable[ServerSentEvent]:
    """Review the game in a link. Events: Waiting, Review, Refusal."""
    async with aclosing(events_of(review(), request)) as told:
        async for event in told:
            yield event


@router.post("/{game}/play-on")
def play_on(game: GameName, asked: CheckedLoosely[PlayOn], request: Request) -> Reply[str]:
    """Put a game on the table at one of its steps."""
    with as_player(request) as player:
        return explained(request, coaching.play_on(player.table(game), asked.game_id, asked.step))


async def events_of(
    answers: AsyncGenerator[object], request: Request
) -> AsyncGenerator[ServerSentEvent]:
    """Name each answer by its type, and end with the refusal if there is one."""
    try:
        async with aclosing(answers):
            async for answer in answers:
                yield ServerSentEvent(event=type(answer).__name__, data=answer)
    except KabalError as error:
        refusal = Refusal(explain(browser_language(request), error))
        yield ServerSentEvent(event="Refusal", data=refusal)


def metered_searches(request: Request, limit: Limit) -> Searches:
    """Give the player's searches, unless their share of the hour is used up."""
    with database(request).connect() as db:
        player_id = required_saves(db, request).player_id
        limit.check(db, player_id)
    return partial(_metered, request, limit, player_id)


async def save_for(request: Request, change: Callable[[Player], None]) -> None:
    """Make a change in the middle of a stream, in a transaction of its own."""
    await run_in_threadpool(_save, request, change)


def _coach(limit: Limit, game: str, question: Question, request: Request) -> Coach:
    searches = metered_searches(request, limit)
    with as_player(request, lock=False) as player:
        loaded = coaching.game_as_shown(player.table(game), question)
    return Coach(
        loaded,
        searches=searches,
        save=lambda change: save_for(request, lambda player: change(player.table(game))),
        translate=partial(translate, browser_language(request)),
    )


async def _metered(  # noqa: PLR0913, PLR0917
    request: Request, limit: Limit, player_id: str, length: Length, rules: Rules, job: Job
) -> AsyncGenerator[object]:
    started = None
    try:
        async with aclosing(request.app.state.pool.run(length, rules, job, player_id)) as answers:
            async for answer in answers:
                if answer in (Waiting("starting"), Waiting("thinking")):
                    started = time.monotonic()
                yield answer
    finally:
        if started is not None:
            minutes = (time.monotonic() - started) / 60
            # Not awaited: a search that is cancelled has used its time too.
            loop = asyncio.get_running_loop()
            loop.run_in_executor(None, _charge, request, limit, player_id, minutes)


def _charge(request: Request, limit: Limit, player_id: str, minutes: float) -> None:
    with suppress(SQLAlchemyError), database(request).begin() as db:
        limit.add(db, player_id, minutes)


def _save(request: Request, change: Callable[[Player], None]) -> None:
    try:
        with suppress(UnknownPlayerError), as_player(request) as player:
            change(player)
    except SQLAlchemyError as error:
        raise trouble_of(error) from error
