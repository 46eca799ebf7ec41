"""Compiles kernels with Numba, and keeps the machine code on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros
from numba.extending import intrinsic

from kabal.solver.kernel_cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It may call kernels of its own package, and ours."""
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder(Path(function.__code__.co_filename).parent.name))
    try:
        return cast("Function", numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = usual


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
