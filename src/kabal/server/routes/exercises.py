"""The page of puzzles and lessons, and its routes."""

from collections.abc import AsyncIterable
from contextlib import aclosing
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from kabal.app.exercises import forms
from kabal.app.exercises.playing import Exercises, Hearing
from kabal.app.exercises.tasks import Words
from kabal.app.player import Player
from kabal.app.requests import Dated
from kabal.app.searches import Searches
from kabal.locale.translations import translate, translate_count
from kabal.page.contents import exercise_contents
from kabal.server.http.bodies import Checked
from kabal.server.http.language import browser_language, render
from kabal.server.http.visitor import as_player, as_visitor
from kabal.server.limits import SEARCH_MINUTES
from kabal.server.routes.coach import events_of, metered_searches, save_for
from kabal.server.routes.pages import visitor_options

router = APIRouter()


@router.get("/puzzles", include_in_schema=False)
@router.get("/puzzles/", include_in_schema=False)
@router.get("/lessons", include_in_schema=False)
@router.get("/lessons/", include_in_schema=False)
def exercise_page(request: Request) -> HTMLResponse:
    """Show the page. Its script then asks for what the address names."""
    contents = exercise_contents(request.url.path.strip("/"))
    return render(request, "exercise.html", visitor_options(request), **contents)


@router.post("/api/exercises/puzzle")
def puzzle(
    wish: Checked[forms.PuzzleWish], request: Request, response: Response
) -> forms.ChosenPuzzle:
    """Choose a puzzle: by its key, today's, or one at the player's level."""
    with as_player(request, welcoming=response) as player:
        return _exercises(request, player).puzzle(wish)


@router.post("/api/exercises/level")
def level(asked: Checked[Dated], request: Request) -> forms.Level:
    """Say how far the player has come in the puzzles."""
    with as_player(request, lock=False) as player:
        return _exercises(request, player).level(asked)


@router.post("/api/exercises/lessons")
def lessons(wish: Checked[forms.CourseWish], request: Request) -> forms.Course:
    """List a game's lessons, or else those that are due."""
    with as_visitor(request) as player:
        return _exercises(request, player).lessons(wish)


@router.post("/api/exercises/begin")
def begin(subject: Checked[forms.Subject], request: Request) -> forms.Exercise:
    """Set up a puzzle or a lesson."""
    with as_player(request, lock=False) as player:
        return _exercises(request, player).begin(subject)


@router.post("/api/exercises/move")
def move(turn: Checked[forms.Turn], request: Request) -> forms.Standing:
    """Carry out one more command, after the moves so far."""
    with as_player(request) as player:
        return _exercises(request, player).move(turn)


@router.post("/api/exercises/answer")
def answer(subject: Checked[forms.Subject], request: Request) -> forms.Answer:
    """Show an answer. To ask for it before finding one counts as a miss."""
    with as_player(request) as player:
        return _exercises(request, player).answer(subject)


def _hearing(subject: Checked[forms.Subject], request: Request) -> tuple[Hearing, Searches]:
    searches = metered_searches(request, SEARCH_MINUTES)
    with as_player(request, lock=False) as player:
        return _exercises(request, player).hearing(subject), searches


@router.post("/api/exercises/judge", response_class=EventSourceResponse)
async def judge(
    asked: Annotated[tuple[Hearing, Searches], Depends(_hearing)], request: Request
) -> AsyncIterable[ServerSentEvent]:
    """Judge a try at a lesson. Events: Waiting, Judged, Refusal."""
    hearing, searches = asked
    async with aclosing(
        events_of(hearing.judge(searches, partial(save_for, request)), request)
    ) as events:
        async for event in events:
            yield event


def _exercises(request: Request, player: Player) -> Exercises:
    language = browser_language(request)
    words = Words(partial(translate, language), partial(translate_count, language))
    return Exercises(player, words)
