"""Compiles all the kernels ahead of their use."""

from itertools import groupby, product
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
    # A package and those inside it share kernels, which two cores would both compile.
    families = [list(family) for _, family in groupby(missing, lambda name: name.split(".")[0])]
    list(in_order(_compile, families, jobs=len(families) or 1))


def _compile(packages: list[str]) -> None:
    for package, part in product(packages, get_args(Part)):
        load(package, part)
