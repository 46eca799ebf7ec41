"""Compiles all the kernels ahead of their use."""

from typing import get_args

from kabal.solver.back_end import Part
from kabal.solver.kernel_cache import cache_folder, is_ready
from kabal.solver.kernels import PACKAGES, load
from kabal.solver.parallel import in_order


def compile_all() -> None:
    """Compile the packages that are not on disk yet, one on each core."""
    missing = [
        package
        for package in PACKAGES
        if not all(is_ready(cache_folder(package), part) for part in get_args(Part))
    ]
    list(in_order(_compile, missing, jobs=len(missing) or 1))


def _compile(package: str) -> None:
    for part in get_args(Part):
        load(package, part)
