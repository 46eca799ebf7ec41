"""Kernels and drivers depend on no one back end."""

import json
import os
import pkgutil
import subprocess
import sys
from ctypes import c_int64
from importlib import import_module
from pathlib import Path

import numpy as np
import psutil
import pytest
from numba.core.errors import NumbaError

import kabal.coach
import kabal.solver
from kabal.solver.back_end import zeroed
from kabal.solver.jit import ENTRIES, entry
from kabal.solver.kernel_cache import cache_folder
from kabal.solver.numba_back_end import compiled
from tests.solver.back_end_cases import answers

NEED_A_SYSTEM = {
    f"kabal.solver.{name}"
    for name in (
        "compiling",
        "numba_back_end",
        "kernel_cache",
        "parallel",
        "wasm.build",
        "wasm.compiler",
    )
}
MODULES = [
    module.name
    for package in (kabal.solver, kabal.coach)
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    if module.name not in NEED_A_SYSTEM
]
AS_IN_A_BROWSER = """
import _thread, sys, time
del time.thread_time
_thread.start_new_thread = None
sys.modules.update(dict.fromkeys(["multiprocessing", "concurrent.futures", "numpy", "numba"]))
"""


def run_bare(code, *flags):
    folders = Path(kabal.__file__).parents[1], Path(__file__).parents[2]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders))}
    command = [sys.executable, *flags, "-c", AS_IN_A_BROWSER + code]
    return subprocess.check_output(command, env=environment, text=True)


def test_the_drivers_and_the_coach_import_with_the_standard_library_alone():
    assert {"kabal.solver.general.fair", "kabal.coach.jobs"} <= set(MODULES)
    # With -S, no installed package can be found.
    assert run_bare(f"import {', '.join(MODULES)}; print(kabal.deal().is_won)", "-S") == "False\n"


def test_a_second_back_end_gives_the_same_answers_and_gets_its_memory_back():
    code = "import runpy; runpy.run_module('tests.solver.back_end_cases', run_name='__main__')"
    report = json.loads(run_bare(code))
    assert report["answers"] == list(map(repr, answers()))
    assert all(f"'{verdict}'" in str(report) for verdict in ("winnable", "unwinnable", "unknown"))
    assert report["never called"] == []
    # Only the tool that grades deals uses these, and that can wait for them.
    assert sorted(report["never loaded"]) == ["places_left", "work_left"]
    assert report["bytes held"] < 500_000, "only the variants' cached tables and networks stay"


def test_the_coachs_jobs_run_with_the_standard_library_alone():
    code = """
import time
time.thread_time = lambda: 0.0  # Uncompiled kernels are slow.
import kabal
from kabal.coach import jobs, review
from kabal.solver.back_end import use_back_end
from kabal.solver.klondike import shortening
from tests.solver.plain_back_end import PlainBackEnd
use_back_end(PlainBackEnd())
shortening._WATCHED_NODES = 0
review._CHART_SAMPLES = 2
game = kabal.deal("klondike", 1)
packed = jobs.Packed.of(game)
asked = [(jobs.load, game.position.rules), (jobs.hint, game.frame)]
asked += [(jobs.helped_hint, packed), (jobs.outlook, packed), (jobs.look_back, packed)]
print([list(job(about, lambda: False)) for job, about in asked])
"""
    told = run_bare(code, "-S")
    assert "Outlook(verdict='winnable'" in told
    assert "ending='still winnable'" in told


def test_a_search_is_timed_where_there_is_no_cpu_clock():
    code = """
import itertools, time
time.perf_counter = itertools.count().__next__
from kabal.solver.budget import Budget
budget = Budget(seconds=3)
print([budget.allowance(0, 7) for _ in range(3)])
"""
    assert json.loads(run_bare(code)) == [7, 7, 0]


def test_no_entry_needs_numbas_allocator():
    for name in MODULES:
        import_module(name)
    ours = [each for each in ENTRIES.values() if each.__module__ in MODULES]
    assert len(ours) >= 10
    for function in ours:
        assert compiled(function).targetoptions["_nrt"] is False
        package, _, module = function.__module__.removeprefix("kabal.solver.").rpartition(".")
        files = list(cache_folder(package).glob(f"{module}.{function.__name__}-*.kernel"))
        assert files
        assert not any(b"NRT_" in file.read_bytes() for file in files), function


def test_an_entry_that_allocates_is_refused():
    @entry
    def allocating(size: int):
        return len(np.zeros(size))

    with pytest.raises(NumbaError, match="Only accept returning of array passed into"):
        allocating(3)


def test_a_large_table_takes_no_memory_until_it_is_used():
    zeroed(c_int64 * 1)
    before = psutil.Process().memory_info().rss
    table = zeroed(c_int64 * (1 << 25))
    assert table[-1] == 0
    assert psutil.Process().memory_info().rss - before < 16 << 20
