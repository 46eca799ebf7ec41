"""The guide's page, and the routes that judge a move tried on it. None stores anything."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from kabal.app.options import Options
from kabal.app.practice import Attempt, FirstReleaseAttempt, Judgement, Practice, Verdict, judge
from kabal.engine.errors import KabalError
from kabal.games.guides.index import GUIDES
from kabal.games.guides.parts import Step
from kabal.locale import LANGUAGES
from kabal.locale.translations import explain, translate
from kabal.page.addresses import NoSuchPageError, game_in_address
from kabal.page.contents import FOR_DRAWING, guide_contents
from kabal.server.http.bodies import Checked
from kabal.server.http.language import browser_language, page_language, place_of, render
from kabal.server.routes.pages import visitor_options
from kabal.server.routes.table import GameName

router = APIRouter()


@dataclass(frozen=True, slots=True)
class DrawnJudgement:
    """How a step stands, with its picture as HTML."""

    verdict: Verdict
    message: str
    played: list[str]
    picture: str


@router.get("/{game}/rules", include_in_schema=False)
def guide_page(game: str, request: Request) -> HTMLResponse:
    """Show a game's guide."""
    game, options = game_in_address(game), visitor_options(request)
    language = page_language(request, options)
    # Links keep a language that only the address asked for.
    usual = options.language if options.language in LANGUAGES else browser_language(request)
    kept = None if language == usual else language
    contents = guide_contents(
        game, place_of(request), face=_face(large=options.large_indices), kept_language=kept
    )
    return render(request, "guide.html", options, **contents)


@router.post("/api/{game}/practice/{step}")
def try_command(
    game: GameName, step: str, attempt: Checked[Attempt], request: Request
) -> Judgement[str]:
    """Judge a command on one of the guide's pictures. No game of the player's is touched."""
    return _in_words(judge(_step(game, step), attempt), request)


@router.post("/api/{game}/guide/{step}", deprecated=True)
def try_move(
    game: GameName, step: str, attempt: Checked[FirstReleaseAttempt], request: Request
) -> DrawnJudgement:
    """Judge a move for a page of the first release, which is sent its picture as HTML."""
    judgement = _in_words(judge(_step(game, step), attempt), request)
    practice = Practice.of(_step(game, step), judgement.played)
    values = {"practice": practice, "face": _face(large=attempt.large_faces), **FOR_DRAWING}
    drawn = render(request, "guide_first_release.html", Options(), **values)
    message = judgement.objection or judgement.prompt
    return DrawnJudgement(judgement.verdict, message, judgement.played, str(drawn.body, "utf-8"))


def _face(*, large: bool) -> str:
    return "large" if large else "classic"


def _step(game: str, name: str) -> Step:
    for step in GUIDES[game_in_address(game)].steps:
        if step.name == name:
            return step
    raise NoSuchPageError


def _in_words(judgement: Judgement[KabalError], request: Request) -> Judgement[str]:
    language = browser_language(request)
    return judgement.in_words(partial(translate, language), partial(explain, language))
