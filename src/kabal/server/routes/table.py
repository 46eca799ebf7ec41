"""The JSON routes that the page talks to."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from kabal.app.daily import Calendar, RunOfDays
from kabal.app.options import Options
from kabal.app.replies import Reply
from kabal.app.requests import (
    Batch,
    ChooseScoring,
    Dated,
    NewGame,
    OpenGame,
    ResumeGame,
    Shared,
    Watched,
)
from kabal.app.saves import ID_PATTERN
from kabal.app.vegas import RunningTotal
from kabal.app.victory import Victory
from kabal.engine.errors import KabalError
from kabal.games import GAMES
from kabal.locale.translations import explain
from kabal.server.http.bodies import Checked, CheckedLoosely
from kabal.server.http.language import browser_language
from kabal.server.http.visitor import COOKIE, address_for_others, as_player, as_visitor

router = APIRouter(prefix="/api")

GameId = Annotated[str, Query(pattern=ID_PATTERN)]
GameName = Annotated[str, Path(json_schema_extra={"enum": list(GAMES)})]
_SOME_OPTIONS = Body(json_schema_extra={"allOf": [{"$ref": "#/components/schemas/Options"}]})


@dataclass(frozen=True, slots=True)
class Share:
    """A link to a deal, a result or a game."""

    path: str
    address: str
    """The whole link."""
    only_here: bool
    """No other device can open it."""


def explained(request: Request, reply: Reply[KabalError]) -> Reply[str]:
    """Put a reply's messages in the page's language."""
    return reply.explained(lambda error: explain(browser_language(request), error))


@router.post("/{game}/commands")
async def run_commands(game: GameName, batch: Checked[Batch], request: Request) -> Reply[str]:
    """Apply commands once and in order. A refused one changes nothing, and gets a message."""
    reply = await request.app.state.moves.apply(request.cookies.get(COOKIE, ""), game, batch)
    return explained(request, reply or await run_in_threadpool(_commands, game, batch, request))


def _commands(game: str, batch: Batch, request: Request) -> Reply[KabalError]:
    # Unlike a move, this needs the lock: it deals anew if the game is damaged.
    with as_player(request) as player:
        return player.commands(game, batch)


@router.post("/{game}/open")
def open_game(
    game: GameName, asked: Checked[OpenGame], request: Request, response: Response
) -> Reply[str]:
    """Resume the game in progress, or start the one that a link asks for."""
    with as_player(request, welcoming=response) as player:
        return explained(request, player.open(game, asked))


@router.post("/{game}/new")
def new_game(game: GameName, asked: Checked[NewGame], request: Request) -> Reply[str]:
    """Deal a new game, or the same deal again."""
    with as_player(request) as player:
        return explained(request, player.new(game, asked))


@router.post("/{game}/resume")
def resume_game(game: GameName, asked: CheckedLoosely[ResumeGame], request: Request) -> Reply[str]:
    """Put an earlier game back on the table."""
    with as_player(request) as player:
        return explained(request, player.resume(game, asked))


@router.post("/{game}/scoring")
def choose_scoring(game: GameName, asked: Checked[ChooseScoring], request: Request) -> Reply[str]:
    """Take up Vegas scoring at a table, with a new deal if it needs one, or leave it."""
    with as_player(request) as player:
        return explained(request, player.scoring(game, asked))


@router.get("/{game}/total")
def running_total(game: GameName, request: Request) -> RunningTotal:
    """Give the running total of Vegas scoring. It reads the history, so no move carries it."""
    with as_player(request) as player:
        return player.total(game)


@router.get("/{game}/victory")
def victory(game: GameName, game_id: GameId, request: Request) -> Victory:
    """Say what was special about a win. This too reads the history."""
    with as_player(request, lock=False) as player:
        return player.victory(game, game_id)


@router.post("/{game}/reset-total")
def reset_total(game: GameName, request: Request) -> RunningTotal:
    """Start the running total at zero."""
    with as_player(request) as player:
        return player.reset_total(game)


@router.get("/{game}/share")
def share_deal(
    game: GameName,
    request: Request,
    what: Shared = "deal",
    game_id: Annotated[str | None, Query(pattern=ID_PATTERN)] = None,
) -> Share:
    """Give a link, by default to the deal on the table. It may spell out the cards."""
    with as_player(request) as player:
        path = player.share(game, what, game_id)
    return Share(path, *address_for_others(request, path))


@router.post("/{game}/watched")
def watched(game: GameName, asked: Checked[Watched], request: Request) -> dict[str, str]:
    """Count it as help that the player has seen a game's deal played."""
    with as_player(request) as player:
        player.watched(game, asked)
    return {}


@router.post("/days")
def run_of_days(asked: Checked[Dated], request: Request) -> RunOfDays:
    """Give the run of days on which a deal of the day is won."""
    with as_visitor(request) as player:
        return player.days(asked.today)


@router.post("/calendar")
def calendar(asked: Checked[Dated], request: Request) -> Calendar:
    """Give the results of the deals of the day, in all games."""
    with as_visitor(request) as player:
        return player.calendar(asked.today)


@router.get("/origin")
def origin(request: Request) -> dict[str, str | bool]:
    """Say where other devices find this server, for the links that a device makes."""
    return dict(zip(("origin", "only_here"), address_for_others(request, ""), strict=True))


@router.post("/options")
def set_options(changes: Annotated[dict[str, Any], _SOME_OPTIONS], request: Request) -> Options:
    """Change the options that are given."""
    with as_player(request) as player:
        return player.set_options(changes)
