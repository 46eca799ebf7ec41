"""A web host that knows nothing of Kabal, and sends no special headers."""

import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import BinaryIO


class FileServer(ThreadingHTTPServer):
    """Serves a folder under a path on loopback. No connection outlasts its request."""

    request_queue_size = 256

    def __init__(self, folder: Path, under: str, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=folder))
        self.under = under
        self.asked: list[str] = []

    def handle_error(self, *arguments: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*arguments)  # type: ignore[arg-type]


class _Handler(SimpleHTTPRequestHandler):
    server: FileServer

    def send_head(self) -> BytesIO | BinaryIO | None:
        self.server.asked.append(self.path)
        if self.path.startswith(self.server.under):
            return super().send_head()
        self.send_error(HTTPStatus.NOT_FOUND)
        return None

    def translate_path(self, path: str) -> str:
        return super().translate_path(path[len(self.server.under) - 1 :])

    def log_message(self, *_: object) -> None:
        pass
