"""Fetches packages with npm, and runs scripts under Node."""

import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

from kabal.browser.bundle import BuildError, cache_folder
from kabal.browser.cache import made_once

PYODIDE_VERSION = "314.0.8"
# Left to itself, npm would try for over a minute when there is no connection.
_NPM_FLAGS = """
    --no-package-lock --no-audit --no-fund --ignore-scripts --prefer-offline
    --fetch-retries=1 --fetch-retry-mintimeout=1000
"""


def npm_package(name: str, version: str) -> Path:
    """Return the folder of a package, which is fetched the first time."""
    install = partial(_install, f"{name}@{version}")
    return made_once(cache_folder() / f"npm-{name}-{version}", install) / "node_modules" / name


def pyodide_folder() -> Path:
    """Return the folder of Pyodide's package."""
    return npm_package("pyodide", PYODIDE_VERSION)


def run_node(script: Path, *arguments: Path) -> None:
    """Run a script."""
    done = _run("node", str(script), *map(str, arguments))
    if done.returncode:
        cause = _cause(done, r"(?m)^\w*Error\b.*")
        raise BuildError(f"Node could not run {script.name}: {cause}")


def _install(package: str, folder: Path) -> None:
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
