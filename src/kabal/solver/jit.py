"""Compiles kernels with Numba, and keeps the machine code on disk."""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros
from numba.extending import intrinsic

from kabal.solver.kernel_cache import cache_folder, keep, read_sound

Function = TypeVar("Function", bound=Callable[..., Any])


class _CheckedCache:
    """Stands in for Numba's disk cache, which runs whatever it finds, damaged or not."""

    def __init__(self, function: Callable[..., Any]) -> None:
        source = Path(function.__code__.co_filename)
        self._name = f"{source.stem}.{function.__name__}"
        self.cache_path = cache_folder(source.parent.name)

    def load_overload(self, signature: object, context: Any) -> object:  # noqa: ANN401
        context.refresh()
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


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It may call kernels of its own package, and ours."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _CheckedCache(function)  # noqa: SLF001
    return cast("Function", compiled)


def kernel(function: Function) -> Function:
    """Compile a function that only compiled code calls. It cannot allocate arrays."""
    compiler = numba.njit(
        error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False
    )
    return cast("Function", compiler(function))


@intrinsic  # type: ignore[untyped-decorator]
def _population(_context: object, bits: Any) -> Any:  # noqa: ANN401
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


count_bits = cast("Callable[[int], int]", _population)
lowest_bit = cast("Callable[[int], int]", _trailing_zeros)
# Numba compiles a kernel anew for each literal and each integer type that it is called with.
wide = cast("Callable[[int], int]", np.int64)
_unsigned = cast("Callable[[int], int]", np.uint64)


@kernel
def _wrapping(value: int, factor: int, addend: int) -> int:
    """Multiply and add as unsigned: the optimiser may assume that signed numbers never overflow."""
    return wide(_unsigned(value) * _unsigned(factor) + _unsigned(addend))


@kernel
def scramble(value: int) -> int:
    """Mix a number's bits into a non-negative one: a hash, or the next random number."""
    value = _wrapping(value ^ (value >> 31), wide(0x2545F4914F6CDD1D), wide(0x632BE59BD9B4E019))
    value = _wrapping(value ^ (value >> 29), wide(0x5851F42D4C957F2D), wide(0))
    return (value >> 16) & 0xFFFFFFFFFFFF
