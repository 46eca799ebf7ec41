"""The statistics page, and the buttons in its history."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from kabal.page.addresses import game_in_address
from kabal.page.statistics import statistics_contents
from kabal.server.http.browser_clock import browser_clock, reading_of
from kabal.server.http.language import place_of, render
from kabal.server.http.visitor import as_player, as_visitor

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
        contents = statistics_contents(player, game, query, place_of(request))
    contents["clock_reading"] = reading_of(clock)
    return render(request, "statistics.html", player.options, **contents)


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
