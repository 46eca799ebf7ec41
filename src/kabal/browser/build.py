"""Builds the bundle: all that a device needs in order to be the host."""

import base64
import gzip
import hashlib
import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kabal.browser.bundle import (
    PACKAGE,
    bundle_folder,
    cache_folder,
    current_version,
    digest_of,
    read_files,
)
from kabal.browser.cache import made_once, remove_stale
from kabal.browser.licences import write_licences
from kabal.browser.prerender import write_pages
from kabal.browser.runtime import compiler_version, device_sources, write_archive, write_pyodide
from kabal.games import GAMES
from kabal.locale import LANGUAGES
from kabal.page.trimming import TRIMMED, trimmed
from kabal.solver.wasm.build import write_kernels

STATIC = PACKAGE / "page" / "static"


def build_bundle() -> Path:
    """Return this version's bundle, which is built unless it is there.

    Beside each file lies a gzipped copy, for `kabal serve` to send.
    """
    bundle = made_once(bundle_folder(current_version()), _write_bundle)
    remove_stale()
    return bundle


def _write_bundle(bundle: Path) -> None:
    version = current_version()
    folder = bundle / "device" / version
    _add_part(folder / "python", f"pyodide-{compiler_version()}", write_pyodide)
    sources = device_sources()
    archive = f"archive-{compiler_version()}-{digest_of(sources)}"
    _add_part(folder / "python", archive, partial(write_archive, sources))
    for path, content in read_files(STATIC).items():
        (folder / "static" / path).parent.mkdir(parents=True, exist_ok=True)
        lean = trimmed(STATIC / path) if path.endswith(TRIMMED) else content
        (folder / "static" / path).write_bytes(lean)
    write_kernels(folder / "kernels")
    write_pages(folder, version)
    write_licences(folder)
    write_service_worker(bundle, standalone=False)
    _compress(bundle)


def _add_part(folder: Path, name: str, write: Callable[[Path], object]) -> None:
    """Add files that are slow to make. The name must change whenever they would."""

    def fill(part: Path) -> None:
        write(part)
        _compress(part)

    shutil.copytree(made_once(cache_folder() / name, fill), folder, dirs_exist_ok=True)


def _compress(folder: Path) -> None:
    for file in plain_files(folder):
        packed = file.with_name(f"{file.name}.gz")
        if not packed.exists():
            packed.write_bytes(gzip.compress(file.read_bytes(), mtime=0))


def plain_files(folder: Path) -> list[Path]:
    """List a folder's files, without the gzipped copies."""
    return sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".gz")


def write_service_worker(root: Path, *, standalone: bool) -> None:
    """Write sw.js, which knows every file under device/ by its size and hash."""
    files = {}
    for file in plain_files(root / "device"):
        content = file.read_bytes()
        digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
        files[file.relative_to(root).as_posix()] = [len(content), f"sha256-{digest}"]
    script = root_script("service-worker.js", standalone=standalone, files=files)
    (root / "sw.js").write_bytes(script)


def root_script(name: str, **facts: object) -> bytes:
    """Put the facts about this version, pages.js and another script into one."""
    languages = {tag: language.also for tag, language in LANGUAGES.items()}
    facts = {"version": current_version(), "games": GAMES, "languages": languages, **facts}
    scripts = [trimmed(STATIC / "js" / "device" / each) for each in ("pages.js", name)]
    return b"\n".join([f"self.KABAL = {json.dumps(facts)};".encode(), *scripts])
