"""What kernels are written with. They are plain Python, which a back end may compile.

A kernel allocates nothing. It works on 64-bit integers, floats, tuples of them, and the `ctypes`
records and arrays that it is handed.
"""

from collections.abc import Callable
from ctypes import Array, Structure, addressof, c_int64, memmove, sizeof
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

from kabal.solver.back_end import Entry, back_end

Function = TypeVar("Function", bound=Callable[..., Any])
Numbers: TypeAlias = Array[c_int64]

KERNELS: set[Callable[..., Any]] = set()
ENTRIES: dict[Callable[..., Any], Entry] = {}
"""The entries in the modules imported so far, by the function that drivers call."""


def kernel(function: Function) -> Function:
    """Mark a function that entries may call."""
    KERNELS.add(function)
    return function


def entry(function: Function) -> Function:
    """Have the back end run a function. It may call kernels of its own package, and ours."""

    @wraps(function)
    def call(*arguments: object) -> int | None:
        return back_end().call(function, arguments)

    ENTRIES[call] = function
    return cast("Function", call)


# A compiler has its own version of each of the next six.


def wide(number: int) -> int:
    """Widen to 64 bits. Numba compiles a kernel anew for each literal and each integer type."""
    return int(number)


def count_bits(bits: int) -> int:
    """Count the members of a set."""
    return bits.bit_count()


def lowest_bit(bits: int) -> int:
    """Return the place of a set's first member."""
    return (bits & -bits).bit_length() - 1


def wrapping(value: int, factor: int, addend: int) -> int:
    """Multiply and add, keeping 64 bits. Elsewhere a compiler may assume that nothing overflows."""
    return c_int64(value * factor + addend).value


def copy(source: Structure, target: Structure) -> None:
    """Copy a record. Assigning it would compile to one instruction a byte."""
    copy_bytes(source, 0, target, 0, sizeof(source))


def copy_bytes(source: Structure, start: int, target: Structure, place: int, size: int) -> None:
    """Copy between places in two records. A loop would take seconds to compile."""
    memmove(addressof(target) + place, addressof(source) + start, size)


@kernel
def scramble(value: int) -> int:
    """Mix a number's bits into a non-negative one: a hash, or the next random number."""
    value = wrapping(value ^ (value >> 31), 0x2545F4914F6CDD1D, 0x632BE59BD9B4E019)
    value = wrapping(value ^ (value >> 29), 0x5851F42D4C957F2D, 0)
    return (value >> 16) & 0xFFFFFFFFFFFF
