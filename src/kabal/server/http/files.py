"""Serves the page's own files, and the bundle that makes a device the host."""

from pathlib import Path
from zlib import crc32

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.staticfiles import NotModifiedResponse
from starlette.types import Scope

from kabal.browser.bundle import bundle_folder
from kabal.browser.cache import mark_used
from kabal.page.trimming import TRIMMED, trimmed

# Windows lets any installed program redefine these, and a browser refuses a mistyped module.
_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_CHECKED = "no-cache"
_FOR_EVER = "public, max-age=31536000, immutable"


def serve_files(app: FastAPI, version: str) -> None:
    """Add /static/, and if a version is named, its /sw.js and /device/."""
    app.mount("/static", _Assets(packages=[("kabal.page", "static")]))
    if not version:
        return
    folder = bundle_folder(version)
    app.mount("/device", _Packed(folder / "device", _FOR_EVER))
    root = _Packed(folder, _CHECKED)

    @app.api_route("/sw.js", methods=["GET", "HEAD"], include_in_schema=False)
    async def service_worker(request: Request) -> Response:
        mark_used(folder)
        return await root.get_response("sw.js", request.scope)


class _Assets(StaticFiles):
    """Static files that the browser checks before reuse, so an upgrade shows at once."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and path.endswith(TRIMMED):
            content = await run_in_threadpool(trimmed, Path(response.path))
            # The file's own tag would miss a change in one that it imports.
            response = Response(content, headers={"ETag": f'"{crc32(content):x}"'})
            if self.is_not_modified(response.headers, Headers(scope=scope)):
                response = NotModifiedResponse(response.headers)
        response.headers["Cache-Control"] = _CHECKED
        if media_type := _MEDIA_TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = media_type
        return response


class _Packed(StaticFiles):
    """Files with a gzipped copy beside them. Compressing Python anew would take a second."""

    def __init__(self, folder: Path, caching: str) -> None:
        super().__init__(directory=folder)
        self._caching = caching

    async def get_response(self, path: str, scope: Scope) -> Response:
        packed = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        response = await super().get_response(f"{path}.gz" if packed else path, scope)
        response.headers["Cache-Control"] = self._caching
        # A stored page is no page until the service worker has filled it in.
        media_type = _MEDIA_TYPES.get(Path(path).suffix, "application/octet-stream")
        response.headers["Content-Type"] = media_type
        if packed:
            response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
        return response
