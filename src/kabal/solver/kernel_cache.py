"""Where compiled kernels are kept. Can be asked without importing Numba."""

import atexit
import hashlib
import os
import secrets
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path
from typing import get_args

from platformdirs import user_cache_path

from kabal.solver.back_end import Part

_SOLVER = Path(__file__).parent
_SHARED_SOURCES = [
    _SOLVER / name for name in ("jit.py", "numba_back_end.py", "../games/weights.py")
]
_CHECKSUM_BYTES = hashlib.sha256().digest_size


@cache
def cache_folder(package: str) -> Path:
    """Name a folder after a package's sources: Numba would miss a change in a called file.

    Those of ``klondike.survey`` include those of ``klondike``, whose kernels it may call.
    """
    _, *folders = accumulate(package.split("."), Path.joinpath, initial=_SOLVER)
    sources = [*_SHARED_SOURCES, *(path for it in folders for path in sorted(it.glob("*.py")))]
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    for path in sources:
        digest.update(path.read_bytes())
    name = f"{package}-{digest.hexdigest()[:16]}"
    usual = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("kabal", appauthor=False)
    for folder in (Path(usual, name), _SOLVER / "__pycache__" / name):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK) or all(is_ready(folder, part) for part in get_args(Part)):
                return folder
    # Workers inherit the setting, so that a run compiles only once.
    os.environ["NUMBA_CACHE_DIR"] = scratch = tempfile.mkdtemp(prefix="kabal-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    return Path(scratch, name)


def package_of(source: Path) -> str | None:
    """Name the package of kernels that a file is in. Changes to other files would go unnoticed."""
    is_inside = _SOLVER in source.parent.parents
    return ".".join(source.parent.relative_to(_SOLVER).parts) if is_inside else None


def read_sound(path: Path) -> bytes | None:
    """Return what `keep` wrote, or None if it is missing or damaged."""
    with suppress(OSError):
        stored = path.read_bytes()
        checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(path, content):
            return content
    return None


def keep(path: Path, content: bytes) -> None:
    """Write a file whole, behind its checksum. If that fails, the next run compiles again."""
    draft = path.with_suffix(f".{secrets.token_hex(8)}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_checksum(path, content) + content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def mark_ready(folder: Path, part: Part) -> None:
    """Note that a part's kernels are among those now in the folder."""
    names = sorted(path.name for path in folder.glob("*.kernel") if read_sound(path))
    keep(folder / f"{part}.ready", " ".join(names).encode())


def is_ready(folder: Path, part: Part) -> bool:
    """Whether a part was compiled into this folder, and is still sound."""
    names = read_sound(folder / f"{part}.ready")
    return names is not None and all(read_sound(folder / name) for name in names.decode().split())


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
