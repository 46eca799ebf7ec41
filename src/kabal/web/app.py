"""Assembles the web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from sqlalchemy import Engine
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import Scope

from kabal.coach.crew import Crew
from kabal.service.records import GameCache
from kabal.web import api, coach, guide, pages, review, statistics
from kabal.web.problems import handle_problems

# Windows lets any installed program redefine these, and a browser refuses a mistyped module.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_SMALLEST_COMPRESSED = 1000
LARGEST_REQUEST_BYTES = 64_000


class _Assets(StaticFiles):
    """Static files that the browser checks before reuse, so an upgrade shows at once."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if media_type := _MEDIA_TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = f"{media_type}; charset=utf-8"
        return response


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.crew.start()
    yield
    app.state.crew.stop()


def create_app(database: Engine) -> FastAPI:
    """Make the application that serves the games in this database."""
    # FastAPI's documentation pages load scripts from another host.
    app = FastAPI(title="Kabal", docs_url=None, redoc_url=None, lifespan=_lifespan)
    app.state.database = database
    app.state.games = GameCache()
    app.state.crew = Crew()
    app.add_middleware(GZipMiddleware, minimum_size=_SMALLEST_COMPRESSED, compresslevel=6)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_REQUEST_BYTES)
    app.mount("/static", _Assets(packages=[("kabal.web", "static")]))
    app.include_router(api.router)
    app.include_router(coach.router)
    app.include_router(guide.router)
    app.include_router(review.router)
    app.include_router(statistics.router)
    app.include_router(pages.router)
    handle_problems(app)
    return app
