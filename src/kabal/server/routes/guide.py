"""The guide's page, and the routes that judge a move tried on it. None stores anything."""

from dataclasses import asdict
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from kabal.app.options import Options
from kabal.app.practice import Judgement, Practice, judge, judge_cards
from kabal.engine import scoring
from kabal.engine.notation import STOCK
from kabal.games import settings_of
from kabal.games.guides.index import GUIDES
from kabal.games.guides.marks import arrows, callout
from kabal.games.guides.parts import Step
from kabal.games.guides.picture import Picture
from kabal.games.guides.points import point_rows, time_rows
from kabal.locale import LANGUAGES
from kabal.locale.translations import explain, translate
from kabal.play.commands import Drop, Play, Tap
from kabal.server.http.language import browser_language, page_language, render
from kabal.server.routes.pages import NoSuchPageError, game_in_address, visitor_options
from kabal.server.routes.table import GameName

router = APIRouter()

_Spelling = Annotated[str, Field(min_length=1, max_length=16)]
_FOR_DRAWING: dict[str, Any] = {"arrows": arrows, "callout": callout, "STOCK": STOCK}


class _InStep(BaseModel):
    model_config = ConfigDict(extra="forbid")

    played: list[_Spelling] = Field(default=[], max_length=8)
    large_faces: bool = False


class Attempt(_InStep):
    """One of the table's commands, and the moves that the reader has already found."""

    command: Play | Tap | Drop = Field(discriminator="action")


class FirstReleaseAttempt(_InStep):
    """Cards that the reader puts on a pile, or taps if there is no target."""

    source: _Spelling
    size: int = 1
    target: _Spelling | None = None


@router.get("/{game}/rules", include_in_schema=False)
def guide_page(game: str, request: Request) -> HTMLResponse:
    """Show a game's guide."""
    guide, options = GUIDES[game_in_address(game)], visitor_options(request)
    language = page_language(request, options)
    # Links keep a language that only the address asked for.
    usual = options.language if options.language in LANGUAGES else browser_language(request)
    kept = {} if language == usual else {"lang": language}

    def link(path: str, **query: object) -> str:
        return f"{path}?{urlencode(query | kept)}".removesuffix("?")

    return render(
        request,
        "guide.html",
        options,
        guide=guide,
        large=bool(options.large_faces),
        point_rows=point_rows(guide.rules),
        time_rows=time_rows(),
        scoring=scoring,
        settings_of=settings_of,
        link=link,
        asdict=asdict,
        Picture=Picture,
        **_FOR_DRAWING,
    )


@router.post("/api/{game}/practice/{step}")
def try_command(game: GameName, step: str, attempt: Attempt, request: Request) -> dict[str, object]:
    """Judge a command on one of the guide's pictures. No game of the player's is touched."""
    judgement = judge(_step(game, step), attempt.played, attempt.command, large=attempt.large_faces)
    return _in_words(judgement, browser_language(request))


@router.post("/api/{game}/guide/{step}", deprecated=True)
def try_move(
    game: GameName, step: str, attempt: FirstReleaseAttempt, request: Request
) -> dict[str, object]:
    """Judge a move for a page of the first release, which is sent its picture as HTML."""
    tried, cards, large = _step(game, step), (attempt.source, attempt.size), attempt.large_faces
    judgement = judge_cards(tried, attempt.played, cards, attempt.target, large=large)
    words = _in_words(judgement, browser_language(request))
    practice = Practice.of(tried, judgement.played)
    values = {"practice": practice, "large": large, **_FOR_DRAWING}
    drawn = render(request, "guide_first_release.html", Options(), **values)
    return {
        "verdict": words["verdict"],
        "message": words["objection"] or words["prompt"],
        "played": words["played"],
        "picture": str(drawn.body, "utf-8"),
    }


def _step(game: str, name: str) -> Step:
    for step in GUIDES[game_in_address(game)].steps:
        if step.name == name:
            return step
    raise NoSuchPageError


def _in_words(judgement: Judgement, language: str) -> dict[str, object]:
    objection = judgement.objection and explain(language, judgement.objection)
    return vars(judgement) | {
        "prompt": translate(language, judgement.prompt),
        "objection": objection,
    }
