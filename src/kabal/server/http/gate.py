"""What every request must pass: the right host, no other site behind it, and a modest size."""

import logging
import time
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kabal.app.exchange import LARGEST_OFFER_KB
from kabal.app.export_file import LARGEST_FILE_MB
from kabal.engine.errors import N_, KabalError, quoted
from kabal.locale.translations import explain
from kabal.server.http.language import browser_language
from kabal.server.http.site import Site

logger = logging.getLogger(__name__)

LARGEST_REQUEST_KB = 64
IMPORT_PATH = "/api/data/import"
SYNC_PATH = "/api/sync"
_SLOW_SECONDS = 2
_LONGEST_HOST = 80
_POLICY = (
    b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    b"frame-ancestors 'none'"
)
# A worker obeys the policy that came with its script, so pages need not allow these. A search
# learns that it is cancelled by polling a blob.
_WORKER_POLICY = _POLICY + b"; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:"
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
PRIVATE_HEADERS = [
    *_HEADERS,
    (b"cache-control", b"no-store"),
    (b"content-security-policy", _POLICY),
]


class Gate:
    """Refuses what it must, adds the protective headers, and logs slow answers."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path, started = scope["path"], time.monotonic()
        added = _headers_for(path)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
                if (seconds := time.monotonic() - started) > _SLOW_SECONDS:
                    logger.warning("%r took %.1f s", path, seconds)
            await send(message)

        answer: ASGIApp = RequestBodyLimitMiddleware(self._app, _most_bytes(path))
        request = Request(scope)
        if refusal := self._refusal(request.method, path, request.headers):
            status, error = refusal
            logger.warning("Refused %r: %r", path, str(error))
            answer = JSONResponse({"error": explain(browser_language(request), error)}, status)
        return await answer(scope, receive, send_guarded)

    def _refusal(
        self, method: str, path: str, headers: Headers
    ) -> tuple[HTTPStatus, KabalError] | None:
        host = headers.get("host", "").lower()
        if not self._knows(host):
            message = N_("Kabal does not answer to “{host}”. Name it with --domain at the start.")
            return HTTPStatus.BAD_REQUEST, KabalError(message, host=quoted(host, _LONGEST_HOST))
        # Any site may link to a page, and opening one changes nothing.
        is_page = method in {"GET", "HEAD"} and not path.startswith("/api/")
        if not is_page and _is_from_elsewhere(headers, host):
            return HTTPStatus.FORBIDDEN, KabalError(N_("Another site cannot act on your games."))
        length = headers.get("content-length", "")
        if length.isdecimal() and float(length) > _most_bytes(path):
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large(path)
        return None

    def _knows(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        return name is not None and "@" not in host and self._site.answers_to(name)


def too_large(path: str) -> KabalError:
    """Name the limit on a request's size."""
    if path == IMPORT_PATH:
        return KabalError(N_("A file to import can be at most {limit} MB."), limit=LARGEST_FILE_MB)
    return KabalError(N_("A request can be at most {limit} kB."), limit=_most_bytes(path) // 10**3)


def _headers_for(path: str) -> list[tuple[bytes, bytes]]:
    if path.startswith("/device/") or path == "/sw.js":
        return [*_HEADERS, (b"content-security-policy", _WORKER_POLICY)]
    return _HEADERS if path.startswith("/static/") else PRIVATE_HEADERS


def _most_bytes(path: str) -> int:
    larger = {IMPORT_PATH: LARGEST_FILE_MB * 10**3, SYNC_PATH: LARGEST_OFFER_KB}
    return larger.get(path, LARGEST_REQUEST_KB) * 10**3


def _is_from_elsewhere(headers: Headers, host: str) -> bool:
    """Cookies do not tell ports apart, so SameSite alone would trust all on a home machine."""
    if headers.get("sec-fetch-site", "none") not in {"same-origin", "none"}:
        return True
    # Browsers send Sec-Fetch-Site only to secure addresses, but Origin with every POST.
    origin = headers.get("origin")
    return origin is not None and origin.lower().partition("://")[2] != host
