"""The health route, and the hourly sweep."""

import asyncio
import logging
import time
from typing import Literal

from fastapi import APIRouter, Request
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from kabal.store.players import find_player
from kabal.store.sweep import sweep
from kabal.web.visitor import database

logger = logging.getLogger(__name__)
router = APIRouter()

_SWEEP_SECONDS = 3600


@router.get("/health")
@router.head("/health", include_in_schema=False)
def health(request: Request) -> dict[str, Literal["ok"]]:
    """Answer 200 if the database can be read, and else 503."""
    with database(request).connect() as db:
        find_player(db, "nobody")
    return {"status": "ok"}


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
