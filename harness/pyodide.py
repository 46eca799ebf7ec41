"""Runs work under Pyodide in Node, with the kernels as WebAssembly."""

import pickle
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from kabal.browser.node import pyodide_folder
from kabal.solver.wasm.build import write_kernels

T = TypeVar("T")


def in_pyodide(calls: Iterable[Callable[[], T]]) -> list[T]:
    """Call functions that can be pickled, in one new interpreter."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_kernels(folder)
        (folder / "calls").write_bytes(pickle.dumps(list(calls)))
        script = Path(__file__).with_suffix(".js")
        subprocess.run(["node", script, pyodide_folder(), folder], check=True)
        return list(pickle.loads((folder / "results").read_bytes()))  # noqa: S301
