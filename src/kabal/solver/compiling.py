"""Compiles all the kernels ahead of their use."""

from itertools import groupby, product
from typing import get_args

from kabal.solver.back_end import Part
from kabal.solver.kernel_cache import cache_folder, is_ready
from kabal.solver.kernels import PACKAGES, SURVEYS, load
from kabal.solver.parallel import in_order

_SEARCH: tuple[Part] = ("search",)


def compile_all() -> None:
    """Compile the packages that are not on disk yet, one on each core."""
    parts = {*product(PACKAGES, get_args(Part)), *product(SURVEYS.values(), _SEARCH)}
    missing = [
        (name, part) for name, part in sorted(parts) if not is_ready(cache_folder(name), part)
    ]
    # A package and those inside it share kernels, which two cores would both compile.
    families = [list(family) for _, family in groupby(missing, lambda it: it[0].split(".")[0])]
    list(in_order(_compile, families, jobs=len(families) or 1))


def _compile(parts: list[tuple[str, Part]]) -> None:
    for package, part in parts:
        load(package, part)
