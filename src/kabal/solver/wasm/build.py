"""Writes the kernels' library for a bundle, compiling it only when their sources have changed."""

import hashlib
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from kabal.solver.back_end import Entry
from kabal.solver.compiling import compile_all
from kabal.solver.jit import ENTRIES
from kabal.solver.kernel_cache import cache_folder, keep, read_sound
from kabal.solver.kernels import PACKAGES
from kabal.solver.wasm.library import FILE_NAME, symbol_of


def write_kernels(folder: Path) -> None:
    """Write the WebAssembly that the search worker loads. The folder is made if need be."""
    folders = [cache_folder(package) for package in PACKAGES]
    digest = hashlib.sha256(" ".join(each.name for each in folders).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    cached = folders[0] / f"{digest.hexdigest()[:16]}.library"
    if (library := read_sound(cached)) is None:
        compile_all()
        # Importing Numba takes a second.
        library = import_module("kabal.solver.wasm.compiler").compile_library(_entries())
        keep(cached, library)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FILE_NAME).write_bytes(library)


def _entries() -> list[Entry]:
    packages = [import_module(f"kabal.solver.{name}") for name in PACKAGES]
    modules = [
        each.name for it in packages for each in iter_modules(it.__path__, f"{it.__name__}.")
    ]
    for name in modules:
        import_module(name)
    return sorted((each for each in ENTRIES.values() if each.__module__ in modules), key=symbol_of)
