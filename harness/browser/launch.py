"""Starts the two programs under test: `kabal serve` and Chromium."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from harness.browser.file_server import FileServer
from kabal.browser.build import build_bundle
from kabal.browser.bundle import cache_folder, current_version
from kabal.browser.cache import made_once
from kabal.browser.static_site import build_site

# Each window would load the address bar's pop-ups, which cost more than the page under test.
# Our list replaces Playwright's own, so from the second line it repeats what matters of that.
_UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup SpareRendererForSitePerProcess
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch RenderDocument Translate
"""


class Server(NamedTuple):
    """A running `kabal serve`."""

    origin: str
    port: int
    pid: int


class Host(NamedTuple):
    """A running host of plain files."""

    origin: str
    port: int
    address: str
    """The site's root, which ends in a slash."""
    asked: list[str]
    """Every path that it has been asked for."""


@contextmanager
def serving(data_dir: Path, port: int = 0, *flags: str, offline: bool = False) -> Iterator[Server]:
    """Run the server on loopback, and kill it without warning. `offline` builds what it needs."""
    if offline:
        build_bundle()
    command = [sys.executable, "-m", "kabal", "serve", "--no-browser"]
    command += ["--offline" if offline else "--no-offline", *flags]
    command += ["--port", str(port), "--data-dir", str(data_dir)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            greeting = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
            assert address, f"the server printed no address: {greeting!r}"
            yield Server(address[0], int(address[1]), process.pid)
        finally:
            process.kill()


def built_site() -> Path:
    """Return the static site of this version, which is built once. Do not write in it."""
    return made_once(cache_folder() / f"site-{current_version()}", build_site)


@contextmanager
def hosting(folder: Path, under: str = "/some/path/", port: int = 0) -> Iterator[Host]:
    """Serve a folder under a path, as a plain web host does. Afterwards nothing answers."""
    with FileServer(folder, under, port) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        origin = f"http://127.0.0.1:{server.server_port}"
        try:
            yield Host(origin, server.server_port, origin + under, server.asked)
        finally:
            server.shutdown()
            thread.join()


def chosen_chromium() -> str | None:
    """Return the Chromium that KABAL_CHROMIUM names, else the one on PATH."""
    named = os.environ.get("KABAL_CHROMIUM")
    return shutil.which(named or "chromium") or named


@contextmanager
def chromium() -> Iterator[Browser]:
    """Run the chosen Chromium, or else Playwright's."""
    # Headless Chromium would otherwise emulate a graphics card, which is slower than having none.
    flags = ["--disable-gpu", "--disable-software-rasterizer"]
    flags.append(f"--disable-features={','.join(_UNWANTED_FEATURES.split())}")
    # No request can leave this machine, whatever the page asks for.
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chosen_chromium(), args=flags) as browser,
    ):
        yield browser
