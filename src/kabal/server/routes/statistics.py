"""The statistics page, and the buttons in its history."""

import asyncio
import time
from calendar import Calendar
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from functools import partial
from http import HTTPStatus
from math import ceil
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from babel.dates import format_date, format_skeleton
from babel.numbers import format_percent
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from kabal.app.links import Link
from kabal.app.options import Options
from kabal.app.statistics import Ledger
from kabal.engine.errors import N_, KabalError, quoted
from kabal.engine.rules import Rules
from kabal.games import VARIANTS, settings_of
from kabal.games.catalogue import grade_of
from kabal.locale import LANGUAGES
from kabal.page.statistics_chart import chart_of
from kabal.server.http.language import page_language, render
from kabal.server.http.player_clock import PlayerClock
from kabal.server.http.visitor import database, known_player, seated
from kabal.server.routes.pages import game_in_address
from kabal.server.store.games import GameRecord, seated_game
from kabal.server.store.history import past_games

router = APIRouter(include_in_schema=False)

GAMES_PER_PAGE = 15
_FIRST_MONTH = date(1900, 1, 1)
# Long histories counted side by side would crowd moves out of their turns at the interpreter.
_ONE_AT_A_TIME = ThreadPoolExecutor(1)


class Month(NamedTuple):
    """A page of the calendar, and its neighbours where there are any."""

    first: date
    weeks: list[list[date]]
    earlier: date | None
    later: date | None


@router.get("/{game}/statistics")
async def statistics_page(
    game: str, request: Request, month: str = "", page: str = ""
) -> HTMLResponse:
    """Show the statistics of the variant that the address names, or else of the one in play."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_ONE_AT_A_TIME, _statistics, game, request, month, page)


def _statistics(game: str, request: Request, month: str, page: str) -> HTMLResponse:
    link = Link.parse(game_in_address(game), request.query_params.multi_items())
    with database(request).connect() as db:
        player = known_player(db, request)
        on_table = seated_game(db, player.id, link.game) if player else None
        rules = link.rules(_usual_rules(link.game, on_table))
        games = past_games(db, player.id, rules) if player else []
    options, clock = player.options if player else Options(), PlayerClock.of(request)
    ledger = Ledger(games, on_table.id if on_table else None, options.scoring)
    page_count = max(1, ceil(len(ledger.games) / GAMES_PER_PAGE))
    page_number = min(_page_number(page.strip()), page_count)
    locale = LANGUAGES[page_language(request, options)].dates.replace("-", "_")
    return render(
        request,
        "statistics.html",
        options,
        game=link.game,
        settings=settings_of(rules),
        variants=[settings_of(variant) for variant in VARIANTS[link.game]],
        summary=ledger.summary(),
        chart=chart_of(ledger.events, clock),
        today=clock.today,
        clock_reading=clock.reading(time.time()),
        month=_month(month.strip(), clock.today),
        daily=ledger.daily_results(),
        history=ledger.newest((page_number - 1) * GAMES_PER_PAGE, GAMES_PER_PAGE),
        page=page_number,
        page_count=page_count,
        grade_of=partial(grade_of, rules),
        link=partial(_link, link),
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
    link = Link.parse(game_in_address(game), request.query_params.multi_items())
    with seated(request, link.game) as seat:
        (seat.replay if action == "replay" else seat.resume)(game_id)
    return RedirectResponse(_link(link, f"/{link.game}"), HTTPStatus.SEE_OTHER)


def _usual_rules(game: str, on_table: GameRecord | None) -> Rules:
    in_play = (on_table.draw, on_table.suits) if on_table else None
    variants = VARIANTS[game]
    return next((each for each in variants if (each.draw, each.suit_count) == in_play), variants[0])


def _link(asked: Link, path: str, **query: object) -> str:
    """Make an address that keeps a language which only the link asked for."""
    if asked.options.language != "auto":
        query.setdefault("lang", asked.options.language)
    return f"{path}?{urlencode(query)}" if query else path


def _page_number(text: str) -> int:
    if text and not (text.isdecimal() and len(text) < 10):
        raise KabalError(
            N_("“{name}” must be a small number, not “{text}”."), name="page", text=quoted(text)
        )
    return max(1, int(text or 1))


def _month(text: str, now: date) -> Month:
    try:
        asked = datetime.strptime(text, "%Y-%m").replace(tzinfo=UTC).date() if text else now
    except ValueError:
        raise KabalError(
            N_("“month” must be a month such as 2026-05, not “{text}”."), text=quoted(text)
        ) from None
    first = max(_FIRST_MONTH, min(asked, now)).replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    return Month(
        first,
        Calendar().monthdatescalendar(first.year, first.month),
        earlier=first - timedelta(days=1) if first > _FIRST_MONTH else None,
        later=following if following <= now else None,
    )


def _duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
