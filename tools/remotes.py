"""Starts Firefox and WebKit, and sends them WebDriver's commands.

Debian has no geckodriver, so Firefox is spoken to in Marionette, its own framing of them.
"""

import json
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

Remote = Callable[[str, dict[str, Any]], Any]
"""Takes a command's name in Marionette, and its parameters."""

_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "TakeScreenshot": "screenshot",
}
_PATIENCE_SECONDS = 90


@contextmanager
def firefox() -> Iterator[Remote]:
    """Run Firefox, headless, with a new profile."""
    port = _free_port()
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(f'user_pref("marionette.port", {port});', "ascii")
        program = shutil.which("firefox") or "firefox-esr"
        with (
            _running(program, "--headless", "--marionette", "--profile", profile),
            _connection(port) as link,
            link.makefile("rb") as stream,
        ):

            def receive() -> Any:  # noqa: ANN401 - JSON
                digits = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(digits)))

            def remote(name: str, parameters: dict[str, Any]) -> Any:  # noqa: ANN401 - JSON
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
                link.sendall(f"{len(message)}:{message}".encode())
                _, _, error, result = receive()
                assert not error, error
                return result and result.get("value")

            receive()
            remote("NewSession", {})
            yield remote


@contextmanager
def webkit() -> Iterator[Remote]:
    """Run WebKitGTK's small browser on a virtual screen."""
    port = _free_port()
    screen = "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1100x24"
    with _running(*screen, "WebKitWebDriver", f"--port={port}"):
        _connection(port).close()
        origin = f"http://127.0.0.1:{port}"
        with httpx.Client(base_url=origin, trust_env=False, timeout=_PATIENCE_SECONDS) as http:
            session = http.post("/session", json={"capabilities": {}}).json()["value"]["sessionId"]

            def remote(name: str, parameters: dict[str, Any]) -> Any:  # noqa: ANN401 - JSON
                path = f"/session/{session}/{_PATHS[name]}"
                is_reading = name == "TakeScreenshot"
                response = http.get(path) if is_reading else http.post(path, json=parameters)
                assert response.is_success, response.text
                return response.json()["value"]

            yield remote


@contextmanager
def _running(*command: str) -> Iterator[None]:
    if shutil.which(command[0]) is None:
        sys.exit(f"No {command[0]}. On Debian: apt install firefox-esr webkit2gtk-driver xvfb")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            parent = psutil.Process(process.pid)
            for each in (*parent.children(recursive=True), parent):
                with suppress(psutil.NoSuchProcess):
                    each.terminate()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _connection(port: int) -> socket.socket:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port), _PATIENCE_SECONDS)
        except ConnectionRefusedError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)
