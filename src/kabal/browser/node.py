"""Fetches Pyodide with npm, and runs scripts under Node."""

import re
import shutil
import subprocess
from pathlib import Path

from kabal.browser.bundle import BuildError, cache_folder
from kabal.browser.cache import made_once

PYODIDE_VERSION = "314.0.8"
_NPM_FLAGS = "--no-package-lock --no-audit --no-fund --ignore-scripts --fetch-retries=0"


def pyodide_folder() -> Path:
    """Return the folder of Pyodide's npm package, which is fetched the first time."""
    folder = made_once(cache_folder() / f"npm-pyodide-{PYODIDE_VERSION}", _install)
    return folder / "node_modules" / "pyodide"


def run_node(script: Path, *arguments: Path) -> None:
    """Run a script."""
    done = _run("node", str(script), *map(str, arguments))
    if done.returncode:
        cause = _cause(done, r"(?m)^\w*Error\b.*")
        raise BuildError(f"Node could not run {script.name}: {cause}")


def _install(folder: Path) -> None:
    package = f"pyodide@{PYODIDE_VERSION}"
    done = _run("npm", "install", "--prefix", str(folder), *_NPM_FLAGS.split(), package)
    if done.returncode:
        cause = _cause(done, r"code \w+")
        raise BuildError(f"npm could not fetch {package} ({cause}). Is there a connection?")


def _run(name: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    program = shutil.which(name)
    if program is None:
        raise BuildError(f"building needs {name}, which comes with Node.js. Install that first.")
    return subprocess.run(
        [program, *arguments], capture_output=True, encoding="utf-8", errors="replace", check=False
    )


def _cause(done: subprocess.CompletedProcess[str], pattern: str) -> str:
    found = re.findall(pattern, done.stderr)
    return found[-1] if found else f"exit status {done.returncode}"
