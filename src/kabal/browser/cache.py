"""Folders in the cache, which appear whole or not at all. Many builds may run at once."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kabal.browser.bundle import cache_folder

_KEPT_SECONDS = 7 * 24 * 3600


def made_once(folder: Path, fill: Callable[[Path], object]) -> Path:
    """Return the folder, after having it filled if it is not there."""
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as scratch:
            draft = Path(scratch) / "draft"
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Or else another build came first.
                    raise
    mark_used(folder)
    return folder


def mark_used(folder: Path) -> None:
    """Keep a folder from being removed as stale, if the cache can be written to."""
    with suppress(OSError):
        os.utime(folder)


def remove_stale() -> None:
    """Remove the folders that nothing has used for a week."""
    for folder in cache_folder().iterdir():
        with suppress(OSError):
            if folder.is_dir() and time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                # Under its own name, a half-removed folder would pass for whole.
                shutil.rmtree(folder.rename(folder.with_name(f"stale-{time.time_ns()}")))
