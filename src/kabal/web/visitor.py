"""Who a request comes from."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Request, Response
from sqlalchemy import Connection, Engine

from kabal.engine.errors import N_, KabalError
from kabal.engine.rules import rules_for
from kabal.service.options import Player
from kabal.service.seating import Seat
from kabal.store.players import create_player, find_player

COOKIE = "kabal_player"
# Browsers keep no cookie longer than 400 days, so each visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600
_TOKEN = re.compile(r"[0-9A-Za-z_-]{43}")


class UnknownPlayerError(KabalError):
    """A request without a cookie of ours."""


def database(request: Request) -> Engine:
    """Return the application's database."""
    engine: Engine = request.app.state.database
    return engine


def known_player(db: Connection, request: Request) -> Player | None:
    """Return the player whose cookie came with the request."""
    token = request.cookies.get(COOKIE)
    record = find_player(db, token) if token else None
    return Player.of(record) if record else None


def required_player(db: Connection, request: Request) -> Player:
    """Return the request's player, or refuse the request."""
    player = known_player(db, request)
    if player is None:
        raise UnknownPlayerError(N_("Kabal needs its cookie to find your game. Reload the page."))
    return player


def welcome(db: Connection, request: Request, response: Response) -> Player:
    """Return the request's player, making a new one at a first visit."""
    player, token = known_player(db, request), request.cookies.get(COOKIE, "")
    if player is None:
        # Cookies ignore ports, so the token may be another Kabal's: replacing it would lose
        # the player their games there.
        token = token if _TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
        player = Player.of(create_player(db, token))
    response.set_cookie(
        COOKIE,
        token,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
    return player


@contextmanager
def seated(request: Request, game: str) -> Iterator[Seat]:
    """Give the player's seat at a game, in a transaction that is committed on leaving."""
    with database(request).begin() as db:
        yield Seat(db, request.app.state.games, required_player(db, request), rules_for(game).game)
