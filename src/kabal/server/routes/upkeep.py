"""The health route, the watch for damage, and the hourly sweep."""

import asyncio
import logging
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Literal

from fastapi import APIRouter, FastAPI, HTTPException, Request
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from kabal.server.http.visitor import database
from kabal.server.store.database import find_damage
from kabal.server.store.players import find_player
from kabal.server.store.sweep import sweep

logger = logging.getLogger(__name__)
router = APIRouter()

_SWEEP_SECONDS = 3600
_WATCH_SECONDS = 60
# A large file is checked more seldom, so that checking takes a hundredth of the time at most.
_REST_PER_CHECK = 100


@router.get("/health")
@router.head("/health", include_in_schema=False)
def health(request: Request) -> dict[str, Literal["ok"]]:
    """Answer 200 if the database can be read and no damage is known, and else 503."""
    if request.app.state.damage:
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "The database file is damaged.")
    with database(request).connect() as db:
        find_player(db, "nobody")
    return {"status": "ok"}


async def watch_for_ever(app: FastAPI) -> None:
    """Look for damage in the background, as that is too slow for the health route."""
    seconds = 0.0
    while True:
        await asyncio.sleep(max(_WATCH_SECONDS, _REST_PER_CHECK * seconds))
        started = time.monotonic()
        with suppress(SQLAlchemyError):
            app.state.damage = await asyncio.to_thread(find_damage, app.state.database)
        seconds = time.monotonic() - started
        if app.state.damage:
            logger.error("The database is damaged, and must be restored: %s", app.state.damage)


async def sweep_for_ever(engine: Engine) -> None:
    """Sweep now, and every hour."""
    while True:
        await asyncio.to_thread(_sweep, engine)
        await asyncio.sleep(_SWEEP_SECONDS)


def _sweep(engine: Engine) -> None:
    try:
        with engine.begin() as db:
            if visitors := sweep(db, time.time()):
                logger.info("Forgot %d visitors who made no move", visitors)
    except SQLAlchemyError as error:
        logger.warning("The sweep failed, and is tried again later: %s", error)
