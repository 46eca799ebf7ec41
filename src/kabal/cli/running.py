"""Runs the application under Uvicorn, in one process or several."""

import contextlib
import gc
import logging.config
import multiprocessing
import signal
import socket
import sys
import threading
from functools import partial
from importlib.metadata import version
from multiprocessing.process import BaseProcess

import uvicorn
from fastapi import FastAPI
from sqlalchemy import URL, Engine
from uvicorn.supervisors import Multiprocess

from kabal.cli.protocol import BoundedHeads
from kabal.server.assembly import create_app
from kabal.server.http.site import Site
from kabal.server.store.database import open_engine

logger = logging.getLogger("kabal")

_GRACE_SECONDS = 5
# Longer than a proxy keeps an idle connection, so that it never reuses one that is closing.
_KEEP_ALIVE_SECONDS = 75
_REPEAT_SECONDS = 5
# A move needs the interpreter's lock several times, and by default may wait 5 ms for each turn.
_TURN_SECONDS = 0.001


class _Unrepeated(logging.Filter):
    """Lets each kind of warning through once in a while, so that a flood cannot fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._last_seen: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        kind = record.pathname, record.lineno
        if record.exc_info or record.created - self._last_seen.get(kind, 0) > _REPEAT_SECONDS:
            self._last_seen[kind] = record.created
            return True
        return False


_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
    "filters": {"calm": {"()": _Unrepeated}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["calm"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"kabal": {"level": "INFO"}},
}


def start_logging() -> None:
    """Log to standard error."""
    logging.config.dictConfig(_LOGGING)


def run(engine: Engine, site: Site, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM, then let the requests in hand finish."""
    place = engine.url.set(query={}).render_as_string(hide_password=True)
    logger.info("Kabal %s keeps its games in %s", version("kabal"), place)
    alone = site.workers == 1
    config = uvicorn.Config(
        partial(_application, engine, site) if alone else partial(_worker, engine.url, site),
        factory=True,
        workers=site.workers,
        log_config=_LOGGING,
        access_log=False,
        server_header=False,
        http=BoundedHeads,
        ws="none",
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_worker_healthcheck=30,
    )
    if alone:
        # Uvicorn raises the signal again once it has shut down.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        signal.signal(signal.SIGTERM, before)
        engine.dispose()
    else:
        engine.dispose()
        Multiprocess(config, [listener]).run()
    logger.info("Stopped")


def _application(engine: Engine, site: Site) -> FastAPI:
    app = create_app(engine, site)
    # What is loaded by now stays, and walking it at every full collection would stall moves.
    gc.freeze()
    sys.setswitchinterval(_TURN_SECONDS)
    return app


def _worker(url: URL, site: Site) -> FastAPI:
    supervisor = multiprocessing.parent_process()
    threading.Thread(target=_leave_with, args=(supervisor,), daemon=True).start()
    return _application(open_engine(url), site)


def _leave_with(supervisor: BaseProcess) -> None:
    """A worker that outlived a killed supervisor would hold the port against the next one."""
    supervisor.join()
    signal.raise_signal(signal.SIGTERM)
