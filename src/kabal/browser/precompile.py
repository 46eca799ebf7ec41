"""Runs under Pyodide: picks the modules that the device needs, and compiles them.

It reads sources.zip, and writes python.zip. What is in compiled.marshal is not compiled again.
"""

import ast
import hashlib
import marshal
import sys
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

# Python, Pyodide or code in C import these by name.
_UNSEEN = """
    _pyodide._future_helper _pyodide._importhook _pyodide.docstring _pyodide.jsbind
    _strptime _sysconfigdata__emscripten_wasm32-emscripten asyncio ctypes._layout encodings.ascii
    encodings.cp437 encodings.latin_1 encodings.raw_unicode_escape encodings.unicode_escape
    encodings.utf_8 encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_32_be encodings.utf_32_le pickle pyodide._package_loader
    pyodide.code pyodide.ffi pyodide.webloop zipfile
"""
# Others' imports inside functions lead to these, on paths that a game never takes.
_UNWANTED = """
    _ast_unparse _pydatetime _pyio _pyrepl argparse asyncio.windows_events asyncio.windows_utils
    bz2 compression concurrent.futures.interpreter concurrent.futures.process
    concurrent.interpreters difflib doctest email fractions getopt html http importlib.metadata
    jinja2.ext jinja2.sandbox lzma multiprocessing optparse pdb pickletools plistlib pprint
    py_compile pydoc pyodide._nodesock_transport pyodide.console pyodide.http ssl statistics tarfile
    tracemalloc unittest urllib.request webbrowser xml
"""
# These are imported and never called, as a device has no sockets or processes, Pyodide brings its
# own event loop, and the templates come compiled.
_UNUSED = """
    asyncio.base_events asyncio.base_subprocess asyncio.graph asyncio.selector_events
    asyncio.streams asyncio.subprocess ipaddress jinja2.bccache jinja2.compiler jinja2.lexer
    jinja2.parser selectors socket subprocess
"""
_STAND_IN = "kabal/browser/stand_ins/unused.py"
# No source comes along, so there is nothing to check the code against.
_HEADER = MAGIC_NUMBER + b"\1" + bytes(11)


class Module(NamedTuple):
    """A compiled module."""

    path: str
    code: bytes
    needs: tuple[str, ...]
    """What it cannot be imported without."""
    mentions: tuple[str, ...]
    """All that it may come to import."""


def _name_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _path_of(name: str) -> str:
    return name.replace(".", "/") + ".py"


def _lineage(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]


def _drop_signature_types(tree: ast.Module) -> None:
    """Spare the second function that annotations become, unless a decorator may read them."""
    for function in ast.walk(tree):
        if not isinstance(function, ast.FunctionDef):
            continue
        if set(map(ast.unparse, function.decorator_list)) <= {"kernel"}:
            function.returns = None
            for node in ast.walk(function.args):
                if isinstance(node, ast.arg):
                    node.annotation = None


def _drop_columns(tree: ast.Module) -> None:
    """Keep only the lines of an error's place, as there is no source to point into."""
    for node in ast.walk(tree):
        if hasattr(node, "col_offset"):
            vars(node).update(col_offset=-1, end_col_offset=-1)


def _drop_lines(tree: ast.Module) -> None:
    """Leave only the function's name to tell where an error was."""
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(lineno=1, end_lineno=1)


def _compiled(path: str, source: bytes) -> Module:
    tree, package = ast.parse(source, path), path.rpartition("/")[0].replace("/", ".")
    needs, mentions = {package} - {"", _name_of(path)}, set[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [resolve_name("." * node.level + (node.module or ""), package)]
            mentions.update(f"{names[0]}.{alias.name}" for alias in node.names)
        else:
            continue
        (needs if node in tree.body else mentions).update(names)
    _drop_signature_types(tree)
    _drop_columns(tree)
    if not _is_ours(_name_of(path)):
        _drop_lines(tree)
    # Level 2 drops docstrings and assertions.
    code = marshal.dumps(compile(tree, path, "exec", dont_inherit=True, optimize=2))
    return Module(path, code, tuple(needs), tuple(needs | mentions))


class Library:
    """The modules that may go to the device. Each is compiled when it is first asked for."""

    def __init__(self, sources: dict[str, bytes], known: dict[str, tuple[object, ...]]) -> None:
        self._sources = {
            _name_of(path): (path, source)
            for path, source in sources.items()
            if path.endswith(".py")
        }
        self._folders = {_name_of(path).rpartition(".")[0] for path in sources}
        self._known = known
        self.used: dict[str, tuple[object, ...]] = {}

    def _module(self, name: str) -> Module:
        path, source = self._sources[name]
        key = hashlib.sha256(path.encode() + source).hexdigest()
        if key not in self.used:
            self.used[key] = self._known.get(key) or tuple(_compiled(path, source))
        return Module(*self.used[key])  # type: ignore[arg-type]

    def _ours_that_can_run(self) -> set[str]:
        """Leave out what needs Numba, say, and what needs that in turn."""
        needs = {name: self._module(name).needs for name in self._sources if _is_ours(name)}
        present = {*self._sources, *self._folders, *sys.builtin_module_names, *sys.modules}
        present -= set(_UNUSED.split())
        while stuck := {name for name in needs if not present.issuperset(needs[name])}:
            present -= stuck
            needs = {name: each for name, each in needs.items() if name in present}
        return set(needs)

    def needed(self) -> list[Module]:
        """Return all of Kabal that can run here, and all that it leads to but is not built in."""
        ours = self._ours_that_can_run()
        found: dict[str, Module] = {}
        waiting = [*ours, *_UNSEEN.split()]
        while waiting:
            name = waiting.pop()
            if name not in found and name in (ours if _is_ours(name) else self._sources):
                found[name] = self._module(name)
                waiting += found[name].needs
                waiting += filter(None if _is_ours(name) else _is_wanted, found[name].mentions)
        return sorted(found[name] for name in found if not _is_built_in(name))


def _is_built_in(name: str) -> bool:
    # The import system's own two modules are built in under other names.
    return name.startswith("importlib._bootstrap") or bool(FrozenImporter.find_spec(name))


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] == "kabal"


def _is_wanted(name: str) -> bool:
    return set(_UNWANTED.split()).isdisjoint(_lineage(name))


def _read(path: str) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def main() -> None:
    """Write the archive."""
    given, memory = _read("sources.zip"), Path("compiled.marshal")
    standard = _read(next(path for path in sys.path if path.endswith(".zip")))
    known = marshal.loads(memory.read_bytes()) if memory.exists() else {}  # noqa: S302
    unused = dict.fromkeys(map(_path_of, _UNUSED.split()), given.pop(_STAND_IN))
    library = Library(standard | given | unused, known)
    files = {f"{module.path}c": _HEADER + module.code for module in library.needed()}
    files |= {path: content for path, content in given.items() if not path.endswith(".py")}
    # Not compressed: the web host does that, and a browser unpacks faster than Python.
    with ZipFile("python.zip", "w") as archive:
        for path, content in sorted(files.items()):
            archive.writestr(ZipInfo(path), content)
    memory.write_bytes(marshal.dumps(library.used))


if __name__ == "__main__":
    main()
