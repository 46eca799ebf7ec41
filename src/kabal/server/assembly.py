"""Assembles the web application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from sqlalchemy import Engine

from kabal.server.cache import GameCache
from kabal.server.http.files import serve_files
from kabal.server.http.gate import Gate
from kabal.server.http.problems import handle_problems
from kabal.server.http.site import Site
from kabal.server.routes import (
    coach,
    data,
    exercises,
    guide,
    pages,
    statistics,
    sync,
    table,
    upkeep,
)
from kabal.server.workers.moves import Mover
from kabal.server.workers.pool import WorkerPool
from kabal.server.workers.syncs import sync_queue

_SMALLEST_COMPRESSED = 300


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.pool.start()
    sweeping = asyncio.create_task(upkeep.sweep_for_ever(app.state.database))
    watching = asyncio.create_task(upkeep.watch_for_ever(app))
    yield
    watching.cancel()
    sweeping.cancel()
    close_app(app)


def create_app(database: Engine, site: Site) -> FastAPI:
    """Make the application that serves the games in this database."""
    # FastAPI's documentation pages load scripts from another host.
    app = FastAPI(title="Kabal", docs_url=None, redoc_url=None, lifespan=_lifespan)
    app.state.database = database
    app.state.damage = None
    app.state.site = site
    app.state.cache = GameCache()
    app.state.pool = WorkerPool(site.workers)
    app.state.moves = Mover(database, app.state.cache)
    app.state.syncs = sync_queue(database)
    app.add_middleware(GZipMiddleware, minimum_size=_SMALLEST_COMPRESSED, compresslevel=6)
    app.add_middleware(Gate, site=site)
    serve_files(app, site.version)
    # The pages come last, as /{game} fits any name.
    for module in (sync, table, coach, exercises, data, upkeep, guide, statistics, pages):
        app.include_router(module.router)
    handle_problems(app)
    return app


def close_app(app: FastAPI) -> None:
    """Finish the moves in hand, end the workers, and close the database."""
    app.state.moves.stop()
    app.state.syncs.stop()
    app.state.pool.stop()
    app.state.database.dispose()
