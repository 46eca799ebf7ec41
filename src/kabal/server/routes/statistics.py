"""The statistics page, and the buttons in its history."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from typing import Literal

from babel.dates import format_date, format_skeleton
from babel.numbers import format_percent
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from kabal.games import VARIANTS, settings_of
from kabal.games.catalogue import grade_of
from kabal.locale import LANGUAGES
from kabal.server.http.browser_clock import browser_clock, reading_of
from kabal.server.http.language import page_language, place_of, render
from kabal.server.http.visitor import as_player, as_visitor
from kabal.server.routes.pages import game_in_address

router = APIRouter(include_in_schema=False)

# Long histories counted side by side would crowd moves out of their turns at the interpreter.
_ONE_AT_A_TIME = ThreadPoolExecutor(1)


@router.get("/{game}/statistics")
async def statistics_page(game: str, request: Request) -> HTMLResponse:
    """Show the statistics of the variant that the address names, or else of the one in play."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_ONE_AT_A_TIME, _statistics, game, request)


def _statistics(game: str, request: Request) -> HTMLResponse:
    game, query, clock = game_in_address(game), str(request.query_params), browser_clock(request)
    with as_visitor(request, clock) as player:
        link, statistics = player.link(game, query), player.statistics(game, query)
    options, rules = player.options, statistics.rules
    locale = LANGUAGES[page_language(request, options)].dates.replace("-", "_")
    return render(
        request,
        "statistics.html",
        options,
        game=link.game,
        settings=settings_of(rules),
        variants=[settings_of(variant) for variant in VARIANTS[link.game]],
        **vars(statistics),
        clock_reading=reading_of(clock),
        grade_of=partial(grade_of, rules),
        link=partial(place_of(request).link, link.language),
        local_time=clock.time_of,
        duration=_duration,
        percent=partial(format_percent, locale=locale),
        dated=partial(format_skeleton, locale=locale),
        spelled=partial(format_date, locale=locale),
    )


@router.post("/{game}/statistics/{game_id}/{action}")
def take_up(
    game: str, game_id: str, action: Literal["replay", "resume"], request: Request
) -> RedirectResponse:
    """Put a game from the history on the table, from its start or where it was left."""
    game = game_in_address(game)
    with as_player(request) as player:
        link = player.link(game, str(request.query_params))
        player.take_up(game, game_id, replay=action == "replay")
    return RedirectResponse(place_of(request).link(link.language, game), HTTPStatus.SEE_OTHER)


def _duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
