"""Python for the device: Pyodide, and one archive with Kabal and the modules that it uses."""

import json
import shutil
import tempfile
from pathlib import Path
from zipfile import ZipFile

import jinja2
import markupsafe

from kabal.browser.bundle import PACKAGE, cache_folder, digest_of, read_files
from kabal.browser.cache import made_once
from kabal.browser.hollowing import hollowed
from kabal.browser.node import PYODIDE_VERSION, pyodide_folder, run_node
from kabal.browser.prerender import device_files

_HERE = Path(__file__).parent
_COMPILER = (Path(__file__), _HERE / "precompile.py", _HERE / "precompile.mjs")
_NOT_FOR_THE_DEVICE = (
    "cli/",
    "formats/",
    "server/",
    "page/static/",
    "page/templates/",
    "browser/cache.",
    "browser/hollowing.",
    "browser/node.",
    "browser/precompile.",
    "browser/prerender.",
    "browser/stand_ins/__init__.",
    "browser/stand_ins/loading.",
    "browser/stand_ins/sources.",
    "solver/klondike/survey/",
    "solver/parallel.",
    "__main__.py",
)
_NOT_READ_THERE = (".po", ".typed", ".txt")
_LOCK = "pyodide-lock.json"
# Many web hosts have no media type for .mjs, and a browser refuses a mistyped module.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def write_pyodide(folder: Path) -> None:
    """Write the interpreter, its two scripts, and an empty list of further packages."""
    for name, new_name in _PYODIDE_FILES.items():
        shutil.copyfile(pyodide_folder() / name, folder / new_name)
    lock = json.loads((pyodide_folder() / _LOCK).read_bytes())
    (folder / _LOCK).write_text(json.dumps(lock | {"packages": {}}), encoding="utf-8")


def device_sources() -> dict[str, bytes]:
    """Gather what the archive is picked from, apart from the standard library."""
    ours = {
        path: content
        for path, content in read_files(PACKAGE).items()
        if not path.startswith(_NOT_FOR_THE_DEVICE) and not path.endswith(_NOT_READ_THERE)
    }
    sources = {f"kabal/{path}": content for path, content in (ours | device_files()).items()}
    for package in (jinja2, markupsafe):
        for path, content in read_files(Path(package.__path__[0])).items():
            if path.endswith(".py"):
                sources[f"{package.__name__}/{path}"] = content
    return hollowed(sources)


def compiler_version() -> str:
    """Name what makes the interpreter's files and the archive."""
    return digest_of({PYODIDE_VERSION + path.name: path.read_bytes() for path in _COMPILER})


def write_archive(sources: dict[str, bytes], folder: Path) -> None:
    """Write python.zip."""
    memory = cache_folder() / f"compiled-{compiler_version()}"
    remembered = made_once(memory, lambda _: None) / "compiled.marshal"
    with tempfile.TemporaryDirectory(dir=memory) as name:
        work = Path(name)
        with ZipFile(work / "sources.zip", "w") as archive:
            for path, content in sources.items():
                archive.writestr(path, content)
        if remembered.exists():
            shutil.copy(remembered, work)
        run_node(_HERE / "precompile.mjs", pyodide_folder(), work)
        (work / remembered.name).replace(remembered)
        shutil.move(work / "python.zip", folder)
