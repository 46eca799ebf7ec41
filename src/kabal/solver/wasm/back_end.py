"""Runs the kernels' library inside Pyodide, on the interpreter's own memory."""

import ctypes
from collections.abc import Iterable
from ctypes import addressof, c_char_p, c_int64, c_ssize_t, py_object
from functools import cache
from inspect import signature
from struct import Struct
from typing import Any, cast

from kabal.solver.back_end import Entry, Part
from kabal.solver.budget import SMALL_MEMORY_MB
from kabal.solver.wasm.library import Kind, kinds_of, symbol_of

_MOST_SLOTS = 64
_FORMATS = {"int": "q", "float": "d", "record": "q", "array": "qq"}
# Unlike `bytearray`, this leaves the pages untouched, so that they cost nothing yet.
_uninitialised = ctypes.PYFUNCTYPE(py_object, c_char_p, c_ssize_t)(
    ("PyByteArray_FromStringAndSize", ctypes.pythonapi)
)


class WasmBackEnd:
    """Runs kernels as WebAssembly."""

    most_memory_mb = SMALL_MEMORY_MB

    def __init__(self, path: str) -> None:
        self._library = ctypes.PyDLL(path)
        self._frame = (c_int64 * _MOST_SLOTS)()

    def allocate(self, size: int, *, zeroed: bool) -> memoryview:
        """Return bytes."""
        return memoryview(bytearray(size) if zeroed else _uninitialised(None, size))

    def load(self, _package: str, _part: Part, _entries: Iterable[Entry]) -> None:
        """Do nothing: the library came whole."""

    def call(self, entry: Entry, arguments: tuple[object, ...]) -> int | None:
        """Run an entry on a frame of its arguments."""
        kinds, layout, has_result = _convention(entry)
        slots: list[object] = []
        for kind, each in zip(kinds, cast("tuple[Any, ...]", arguments), strict=True):
            slots.append(addressof(each) if kind in {"record", "array"} else each)
            if kind == "array":
                slots.append(len(each))
        layout.pack_into(self._frame, 0, 0, *slots)
        if getattr(self._library, symbol_of(entry))(self._frame):
            raise RuntimeError(f"The kernel {entry.__name__} failed.")
        return self._frame[0] if has_result else None


@cache
def _convention(entry: Entry) -> tuple[list[Kind], Struct, bool]:
    kinds = kinds_of(entry)
    layout = Struct("<q" + "".join(_FORMATS[kind] for kind in kinds))
    return kinds, layout, signature(entry).return_annotation is not None
