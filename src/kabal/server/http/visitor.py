"""Who a request comes from."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Request, Response
from sqlalchemy import Connection, Engine

from kabal.app.clock import Clock
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.engine.errors import N_, KabalError
from kabal.server.http.site import is_loopback
from kabal.server.limits import NEW_PLAYERS, network_of
from kabal.server.store.players import create_player, find_player
from kabal.server.store.saves import SqlSaves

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


def known_saves(db: Connection, request: Request, *, lock: bool = False) -> SqlSaves | None:
    """Return the saves of the player whose cookie came with the request.

    With `lock`, their other locking requests wait for this one, on whichever server.
    """
    token = request.cookies.get(COOKIE)
    record = find_player(db, token, lock=lock) if token else None
    return SqlSaves(db, *record) if record else None


def required_saves(db: Connection, request: Request, *, lock: bool = False) -> SqlSaves:
    """Return the saves of the request's player, or refuse the request."""
    if saves := known_saves(db, request, lock=lock):
        return saves
    if COOKIE in request.cookies:
        raise UnknownPlayerError(
            N_("Your games are no longer stored here. Reload the page to start afresh.")
        )
    raise UnknownPlayerError(N_("Kabal needs its cookie to find your game. Reload the page."))


def welcome(db: Connection, request: Request, response: Response) -> SqlSaves:
    """Lock and return the request's saves, making a new player at a first visit."""
    token = renew_cookie(request, response)
    if saves := known_saves(db, request, lock=True):
        return saves
    NEW_PLAYERS.use(db, network(request))
    return SqlSaves(db, *create_player(db, token))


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
def as_player(
    request: Request, *, lock: bool = True, welcoming: Response | None = None
) -> Iterator[Player]:
    """Give the request's player, in a transaction that is committed on leaving.

    A stranger is refused, unless there is a response to welcome them with a cookie.
    """
    with database(request).begin() as db:
        saves = (
            welcome(db, request, welcoming) if welcoming else required_saves(db, request, lock=lock)
        )
        with request.app.state.cache.lend(saves.player_id) as cache:
            yield Player(saves, cache=cache)


@contextmanager
def as_visitor(request: Request, clock: Clock | None = None) -> Iterator[Player]:
    """Give the request's player for reading only. A stranger is one who has not played yet."""
    with database(request).connect() as db:
        yield Player(known_saves(db, request) or MemorySaves(), clock or Clock())
