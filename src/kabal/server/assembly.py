"""Assembles the web application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from sqlalchemy import Engine
from starlette.types import Scope

from kabal.server.cache import GameCache
from kabal.server.http.gate import Gate
from kabal.server.http.problems import handle_problems
from kabal.server.http.site import Site
from kabal.server.routes import coach, data, guide, pages, statistics, table, upkeep
from kabal.server.workers.moves import MoveThreads
from kabal.server.workers.pool import WorkerPool

# Windows lets any installed program redefine these, and a browser refuses a mistyped module.
_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_SMALLEST_COMPRESSED = 1000


class _Assets(StaticFiles):
    """Static files that the browser checks before reuse, so an upgrade shows at once."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if media_type := _MEDIA_TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = media_type
        return response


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
    app.state.moves = MoveThreads(database, app.state.cache)
    app.add_middleware(GZipMiddleware, minimum_size=_SMALLEST_COMPRESSED, compresslevel=6)
    app.add_middleware(Gate, site=site)
    app.mount("/static", _Assets(packages=[("kabal.page", "static")]))
    # The pages come last, as /{game} fits any name.
    for module in (table, coach, data, upkeep, guide, statistics, pages):
        app.include_router(module.router)
    handle_problems(app)
    return app


def close_app(app: FastAPI) -> None:
    """Finish the moves in hand, end the workers, and close the database."""
    app.state.moves.stop()
    app.state.pool.stop()
    app.state.database.dispose()
