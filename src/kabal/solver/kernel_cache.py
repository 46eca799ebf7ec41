"""Where compiled kernels are kept. Can be asked without importing Numba."""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_SOLVER = Path(__file__).parent


@cache
def cache_folder(package: str) -> Path:
    """Name a folder after a package's sources: Numba would miss a change in a called file."""
    sources = [_SOLVER / "jit.py", *sorted((_SOLVER / package).glob("*.py"))]
    digest = hashlib.sha256(f"{_SOLVER} {sys.version} {version('numba')}".encode())
    for path in sources:
        digest.update(path.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("kabal", appauthor=False)
    return Path(root, f"{package}-{digest.hexdigest()[:16]}")
