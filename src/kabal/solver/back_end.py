"""All that a driver needs in order to run kernels: memory, and a way to call entries.

A driver lays its memory out with `ctypes`, over buffers that the back end hands out.
"""

from collections.abc import Callable, Iterable
from ctypes import Array, Structure, sizeof
from importlib import import_module
from typing import Any, Literal, Protocol, TypeVar, cast

Part = Literal["search", "fair"]
Entry = Callable[..., Any]
"""A function of integers, floats, records and arrays, whose annotations say which is which."""
Memory = TypeVar("Memory", bound=Structure | Array[Any])


class BackEnd(Protocol):
    """Something that can run kernels."""

    most_memory_mb: int
    """What one search may take, whatever its budget."""

    def allocate(self, size: int, *, zeroed: bool) -> memoryview:
        """Return bytes, aligned to 8, that stay in place for as long as the view's `obj` lives."""

    def load(self, package: str, part: Part, entries: Iterable[Entry]) -> None:
        """Make a part's entries ready, so that no search is charged for that."""

    def call(self, entry: Entry, arguments: tuple[object, ...]) -> int | None:
        """Run an entry. Its records and arrays all lie in what `allocate` gave."""


_chosen: BackEnd | None = None


def back_end() -> BackEnd:
    """Return the back end: Numba's, unless the host has supplied another."""
    return _chosen or use_back_end(import_module("kabal.solver.numba_back_end").NumbaBackEnd())


def use_back_end(chosen: BackEnd) -> BackEnd:
    """Supply the back end. Drivers keep memory that it gave, so do it before the first search."""
    global _chosen  # noqa: PLW0603
    _chosen = chosen
    return chosen


def zeroed(kind: type[Memory]) -> Memory:
    """Make a record or an array that is all zeros."""
    return cast("Memory", kind.from_buffer(back_end().allocate(sizeof(kind), zeroed=True)))


def reserved(kind: type[Memory]) -> Memory:
    """Make one that may hold anything, and so costs nothing until it is written."""
    return cast("Memory", kind.from_buffer(back_end().allocate(sizeof(kind), zeroed=False)))
