"""What the search worker runs. `searches.py` is the other end."""

import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Protocol, get_args

from kabal.solver.back_end import Part, use_back_end
from kabal.solver.kernels import PACKAGES, load
from kabal.solver.wasm.back_end import WasmBackEnd

_SECONDS_BETWEEN_ASKING = 0.04


class Pickled(Protocol):
    """JavaScript's bytes."""

    def to_bytes(self) -> bytes:
        """Copy them."""


class _UnwantedError(Exception):
    """Ends a job at once. Nobody listens to what it would still have said."""


def prepare(library: str) -> None:
    """Load the kernels and import all that a job needs."""
    use_back_end(WasmBackEnd(library))
    import_module("kabal.coach.jobs")
    for package in PACKAGES:
        for part in get_args(Part):
            load(package, part)


def run(pickled: Pickled, is_unwanted: Callable[[], bool], tell: Callable[[bytes], None]) -> None:
    """Do a job, and tell its answers. Asking whether it is wanted is slow, so that is rationed."""
    asked = time.perf_counter()

    def cancelled() -> bool:
        nonlocal asked
        if time.perf_counter() - asked > _SECONDS_BETWEEN_ASKING:
            if is_unwanted():
                raise _UnwantedError
            asked = time.perf_counter()
        return False

    job = pickle.loads(pickled.to_bytes())  # noqa: S301
    with suppress(_UnwantedError):
        for answer in job(cancelled):
            tell(pickle.dumps(answer))
