"""Who a request comes from."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Request, Response
from sqlalchemy import Connection, Engine

from kabal.app.limits import NEW_PLAYERS, network_of
from kabal.app.options import Player
from kabal.app.seating import Seat
from kabal.engine.errors import N_, KabalError
from kabal.games import rules_for
from kabal.server.http.site import is_loopback
from kabal.server.store.players import create_player, find_player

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


def known_player(db: Connection, request: Request, *, lock: bool = False) -> Player | None:
    """Return the player whose cookie came with the request.

    With `lock`, their other locking requests wait for this one, on whichever server.
    """
    token = request.cookies.get(COOKIE)
    record = find_player(db, token, lock=lock) if token else None
    return Player.of(record) if record else None


def required_player(db: Connection, request: Request, *, lock: bool = False) -> Player:
    """Return the request's player, or refuse the request."""
    player = known_player(db, request, lock=lock)
    if player:
        return player
    if COOKIE in request.cookies:
        raise UnknownPlayerError(
            N_("Your games are no longer stored here. Reload the page to start afresh.")
        )
    raise UnknownPlayerError(N_("Kabal needs its cookie to find your game. Reload the page."))


def welcome(db: Connection, request: Request, response: Response) -> Player:
    """Lock and return the request's player, making a new one at a first visit."""
    token = renew_cookie(request, response)
    if player := known_player(db, request, lock=True):
        return player
    NEW_PLAYERS.use(db, network(request))
    return Player.of(create_player(db, token))


def renew_cookie(request: Request, response: Response) -> str:
    """Return the browser's token, giving it one if it has none."""
    # Cookies ignore ports, so a token that is unknown here may be another Kabal's. Replacing it
    # would lose the player their games there.
    token = request.cookies.get(COOKIE, "")
    token = token if _TOKEN.fullmatch(token) else secrets.token_urlsafe(32)
    response.set_cookie(
        COOKIE,
        token,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
    return token


def network(request: Request) -> str:
    """Name the network that a request comes from, for the limits."""
    return network_of(request.client.host if request.client else "")


def address_for_others(request: Request, path: str) -> tuple[str, bool]:
    """Return the whole address of a path, and whether only this machine can open it."""
    url = request.url
    if is_loopback(url.hostname or "") and (lan_address := request.app.state.site.lan_address):
        url = url.replace(hostname=lan_address)
    return f"{url.scheme}://{url.netloc}{path}", is_loopback(url.hostname or "")


@contextmanager
def seated(request: Request, game: str, *, lock: bool = True) -> Iterator[Seat]:
    """Give the player's seat at a game, in a transaction that is committed on leaving."""
    with database(request).begin() as db:
        player = required_player(db, request, lock=lock)
        yield Seat(db, request.app.state.games, player, rules_for(game).game)
