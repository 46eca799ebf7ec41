"""Folders in the cache, which appear whole or not at all. Many builds may run at once."""

import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kabal.browser.bundle import cache_folder

_KEPT_SECONDS = 30 * 24 * 3600
_KEPT_OF_A_KIND = 12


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
    """Of each kind of folder, keep the few that were used last, for a month."""
    used = {}
    for folder in cache_folder().glob("*/"):
        with suppress(FileNotFoundError):
            used[folder] = folder.stat().st_mtime
    seen: Counter[str] = Counter()
    for folder in sorted(used, key=used.__getitem__, reverse=True):
        kind = folder.name.partition("-")[0]
        seen[kind] += 1
        if seen[kind] > _KEPT_OF_A_KIND or time.time() - used[folder] > _KEPT_SECONDS:
            with suppress(OSError):
                # Under its own name, a half-removed folder would pass for whole.
                shutil.rmtree(folder.rename(folder.with_name(f"stale-{time.time_ns()}")))
