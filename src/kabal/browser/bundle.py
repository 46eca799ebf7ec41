"""Where the files for playing on a device are kept, and which version they are of."""

import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parents[1]
_DIGITS = 12


class BuildError(Exception):
    """A reason why nothing was built, in one line."""


def cache_folder() -> Path:
    """Return the folder for all that a build fetches and makes."""
    return user_cache_path("kabal", appauthor=False) / "device"


@cache
def current_version() -> str:
    """Name this Kabal by the content of its files."""
    return digest_of(read_files(PACKAGE))


def bundle_folder(version: str) -> Path:
    """Return the place of a version's bundle. If it is there, it is whole."""
    return cache_folder() / f"bundle-{version}"


def read_files(folder: Path) -> dict[str, bytes]:
    """Read a package's files, by their paths in it."""
    return dict(_files(str(folder), ""))


def _files(folder: str, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in os.scandir(folder):
        if entry.name.startswith((".", "__pycache__")):
            continue
        if entry.is_dir():
            yield from _files(entry.path, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, Path(entry.path).read_bytes()


def digest_of(files: dict[str, bytes]) -> str:
    """Return a short name that changes when any of the files does."""
    digest = hashlib.sha256()
    for path, content in sorted(files.items()):
        digest.update(f"{path} {len(content)}\n".encode() + content)
    return digest.hexdigest()[:_DIGITS]
