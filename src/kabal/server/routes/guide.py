"""The guide's page, and the route that judges a move tried on it. Neither stores anything."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from kabal.app.options import Options
from kabal.app.practice import OtherMoveError, Practice
from kabal.engine import scoring
from kabal.engine.errors import IllegalMoveError
from kabal.engine.notation import Move
from kabal.games import settings_of
from kabal.games.guides.index import GUIDES
from kabal.games.guides.points import point_rows, time_rows
from kabal.locale import LANGUAGES
from kabal.locale.translations import explain, translate
from kabal.page.guide_picture import Picture, card_name, pile_name
from kabal.server.http.language import browser_language, page_language, render
from kabal.server.routes.pages import NoSuchPageError, game_in_address, visitor_options
from kabal.server.routes.table import GameName

router = APIRouter()

_Spelling = Annotated[str, Field(min_length=1, max_length=16)]
Verdict = Literal["right", "done", "other", "illegal"]


class Attempt(BaseModel):
    """Cards that the reader puts on a pile, or taps if there is no target."""

    model_config = ConfigDict(extra="forbid")

    played: list[_Spelling] = Field(default=[], max_length=8)
    source: _Spelling
    size: int = 1
    target: _Spelling | None = None
    large_faces: bool = False


@dataclass(frozen=True, slots=True)
class Judgement:
    """What came of an attempt."""

    verdict: Verdict
    message: str
    played: list[str]
    picture: str
    """The step's picture as it now stands, in HTML."""


@router.get("/{game}/rules", include_in_schema=False)
def guide_page(game: str, request: Request) -> HTMLResponse:
    """Show a game's guide."""
    guide, options = GUIDES[game_in_address(game)], visitor_options(request)
    language = page_language(request, options)
    # Links keep a language that only the address asked for.
    usual = options.language if options.language in LANGUAGES else browser_language(request)
    kept = {} if language == usual else {"lang": language}
    large = bool(options.large_faces)

    def link(path: str, **query: object) -> str:
        return f"{path}?{urlencode(query | kept)}".removesuffix("?")

    return render(
        request,
        "guide.html",
        options,
        guide=guide,
        pictures=[Picture.of_practice(Practice.of(s), large_faces=large) for s in guide.steps],
        picture_of=partial(Picture.of_figure, large_faces=large),
        point_rows=point_rows(guide.rules),
        time_rows=time_rows(),
        scoring=scoring,
        settings_of=settings_of,
        link=link,
        card_name=card_name,
        pile_name=pile_name,
    )


@router.post("/api/{game}/guide/{step}")
def try_move(game: GameName, step: str, attempt: Attempt, request: Request) -> Judgement:
    """Judge a move on one of the guide's pictures. No game of the player's is touched."""
    steps = {each.name: each for each in GUIDES[game_in_address(game)].steps}
    if step not in steps:
        raise NoSuchPageError
    language = browser_language(request)
    practice = Practice.of(steps[step], [Move.parse(move) for move in attempt.played])
    verdict: Verdict
    try:
        if attempt.target is None:
            practice = practice.tap(attempt.source, attempt.size)
        else:
            practice = practice.play(Move(attempt.source, attempt.target, attempt.size))
    except IllegalMoveError as error:
        verdict, message = "illegal", explain(language, error)
    except OtherMoveError as error:
        verdict, message = "other", explain(language, error)
    else:
        verdict = "right" if practice.wanted else "done"
        message = translate(language, practice.prompt)
    picture = Picture.of_practice(practice, large_faces=attempt.large_faces)
    drawn = render(
        request,
        "guide_board.html",
        Options(),
        picture=picture,
        card_name=card_name,
        pile_name=pile_name,
    )
    return Judgement(verdict, message, list(map(str, practice.played)), str(drawn.body, "utf-8"))
