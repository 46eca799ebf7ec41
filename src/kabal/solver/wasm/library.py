"""What the compiler and the back end agree on.

The kernels are one shared library. Each entry is a function of one pointer, to a *frame* of 8-byte
slots: the result, and then the arguments. A record is its address, and an array is its address
and its length. The function returns whether the kernel failed.
"""

from ctypes import Array
from inspect import signature
from typing import Any, Literal, get_origin

from kabal.solver.back_end import Entry

FILE_NAME = "kernels.wasm"
Kind = Literal["int", "float", "record", "array"]


def symbol_of(entry: Entry) -> str:
    """Name an entry's function in the library."""
    return f"{entry.__module__}.{entry.__name__}".replace(".", "_")


def kinds_of(entry: Entry) -> list[Kind]:
    """Say what each of an entry's arguments is."""
    return [_kind(each.annotation) for each in signature(entry).parameters.values()]


def _kind(annotation: Any) -> Kind:  # noqa: ANN401
    if annotation in {int, float}:
        return "int" if annotation is int else "float"
    return "array" if get_origin(annotation) is Array else "record"
