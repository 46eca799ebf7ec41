"""Compiles kernels with Numba, and keeps the machine code on disk. NumPy appears only here."""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterable
from ctypes import Array, Structure, sizeof
from functools import cache, partial
from inspect import signature
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any, get_args, get_origin

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from kabal.solver import jit
from kabal.solver.back_end import Entry, Part
from kabal.solver.kernel_cache import cache_folder, keep, mark_ready, package_of, read_sound

# Without its runtime, Numba refuses any code that allocates.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class NumbaBackEnd:
    """Runs kernels as this processor's machine code."""

    most_memory_mb = sys.maxsize

    def allocate(self, size: int, *, zeroed: bool) -> memoryview:
        """Return bytes. The system zeroes a large block only as its pages are touched."""
        return (np.zeros if zeroed else np.empty)(size, np.uint8).data

    def load(self, package: str, part: Part, entries: Iterable[Entry]) -> None:
        """Compile a part's entries, or load them from disk."""
        for entry in entries:
            _callable(entry)
        mark_ready(cache_folder(package), part)

    def call(self, entry: Entry, arguments: tuple[object, ...]) -> int | None:
        """Run an entry on the records, and on NumPy's views of the arrays."""
        code, views = _callable(entry)
        return code(*[view(each) for view, each in zip(views, arguments, strict=True)])


@cache
def compiled(entry: Entry) -> Any:  # noqa: ANN401
    """Return Numba's function for an entry, compiled for the types that it is annotated with."""
    function = numba.njit(nogil=True, **_OPTIONS)(_translated(entry))
    source = Path(entry.__code__.co_filename)
    if package := package_of(source):
        function._cache = _CheckedCache(package, f"{source.stem}.{entry.__name__}")  # noqa: SLF001
    function.compile(tuple(kind for kind, _ in _parameters(entry)))
    return function


@cache
def _callable(entry: Entry) -> tuple[Callable[..., int | None], list[Callable[[Any], object]]]:
    (result,) = compiled(entry).overloads.values()
    return result.entry_point, [view for _, view in _parameters(entry)]


def _parameters(entry: Entry) -> list[tuple[object, Callable[[Any], object]]]:
    return [_parameter(each.annotation) for each in signature(entry).parameters.values()]


def _parameter(kind: Any) -> tuple[object, Callable[[Any], object]]:  # noqa: ANN401
    """Return Numba's type for an annotation, and what makes an argument one of that type."""
    if kind in {int, float}:
        return types.int64 if kind is int else types.float64, kind
    if get_origin(kind) is Array:
        item = _dtype(*get_args(kind))
        return types.Array(numba.from_dtype(item), 1, "C"), partial(np.frombuffer, dtype=item)
    return numba.from_dtype(_dtype(kind)), partial(_record, kind)


def _record(kind: type[Structure], memory: object) -> SimpleNamespace:
    """Numba reads only a record's `data`, which NumPy's records take microseconds to give."""
    if not isinstance(memory, kind):
        raise TypeError(f"A {type(memory).__name__} is no {kind.__name__}.")
    return SimpleNamespace(data=memory)


@cache
def _dtype(kind: Any) -> Any:  # noqa: ANN401
    if issubclass(kind, Array):
        item = _dtype(kind._type_)
        return np.dtype((item.base, (kind._length_, *item.shape)))
    if not issubclass(kind, Structure):
        return np.dtype(kind)
    record = np.dtype([(field[0], _dtype(field[1])) for field in kind._fields_], align=True)
    if record.itemsize != sizeof(kind):
        raise TypeError(f"NumPy and ctypes lay {kind.__name__} out differently.")
    return record


def _translated(function: Callable[..., Any]) -> FunctionType:
    """Copy a function, with compiled versions of the functions that it calls."""
    known = function.__globals__
    used = {name: _translation(known[name]) for name in function.__code__.co_names if name in known}
    return FunctionType(function.__code__, {"__name__": known["__name__"], **used})


def _translation(value: object) -> object:
    if not isinstance(value, FunctionType):
        return value
    return _kernel(value) if value in jit.KERNELS else _PRIMITIVES.get(value, value)


@cache
def _kernel(function: FunctionType) -> object:
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(_translated(function))


def _count_bits(_context: object, bits: Any) -> Any:  # noqa: ANN401
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


def _wrapping(_context: object, _value: object, _factor: object, _addend: object) -> object:
    def generate(_context: object, builder: Any, _signature: object, values: Any) -> object:  # noqa: ANN401
        return builder.add(builder.mul(values[0], values[1]), values[2])

    return types.int64(types.int64, types.int64, types.int64), generate


def _copy(_context: object, source: Any, target: Any) -> object:  # noqa: ANN401
    def generate(context: Any, builder: Any, _signature: object, values: Any) -> None:  # noqa: ANN401
        size = context.get_constant(types.intp, source.size)
        cgutils.raw_memcpy(builder, values[1], values[0], size, 1)

    return types.void(source, target), generate


def _copy_bytes(_context: object, source: Any, _at: Any, target: Any, _to: Any, _n: Any) -> object:  # noqa: ANN401
    def generate(_context: object, builder: Any, _signature: object, values: Any) -> None:  # noqa: ANN401
        origin, goal = (
            cgutils.pointer_add(builder, record, offset, cgutils.voidptr_t)
            for record, offset in (values[:2], values[2:4])
        )
        cgutils.raw_memcpy(builder, goal, origin, values[4], 1)

    return types.void(source, types.intp, target, types.intp, types.intp), generate


_PRIMITIVES: dict[object, object] = {
    jit.wide: np.int64,
    jit.count_bits: intrinsic(_count_bits),
    jit.lowest_bit: trailing_zeros,
    jit.wrapping: intrinsic(_wrapping),
    jit.copy: intrinsic(_copy),
    jit.copy_bytes: intrinsic(_copy_bytes),
}


class _CheckedCache:
    """Stands in for Numba's disk cache, which runs whatever it finds, damaged or not."""

    def __init__(self, package: str, name: str) -> None:
        self.cache_path, self._name = cache_folder(package), name

    def load_overload(self, signature: object, context: Any) -> object:  # noqa: ANN401
        if (code := read_sound(self._path(signature, context.codegen()))) is None:
            return None
        return CompileResult._rebuild(context, *pickle.loads(code))  # noqa: S301, SLF001

    def save_overload(self, signature: object, result: CompileResult) -> None:
        # Such code holds addresses that are good in this process only.
        if not result.library.has_dynamic_globals:
            keep(self._path(signature, result.codegen), dumps(result._reduce()))  # noqa: SLF001

    def _path(self, signature: object, codegen: Any) -> Path:  # noqa: ANN401
        types_and_processor = f"{signature} {codegen.magic_tuple()}"
        digest = hashlib.sha256(types_and_processor.encode()).hexdigest()
        return self.cache_path / f"{self._name}-{digest[:16]}.kernel"
