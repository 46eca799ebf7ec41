"""As WebAssembly under Pyodide, every kernel answers as it does natively."""

import sys
from functools import partial

import pytest

from harness.pyodide import in_pyodide
from harness.tables import DRAW_THREE, SPIDER_GAPS
from kabal.coach.plans import plan_from
from kabal.engine.deals import Deal
from kabal.games import strict_rules
from kabal.play.game import Game
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.kernels import fair_player, searcher
from kabal.solver.wasm.build import write_kernels
from kabal.solver.wasm.linking import shared_library
from tests.solver.back_end_cases import questions

_NODES = 20_000
_PLANS = 12
_MEGABYTES_IN_USE = "__import__('pyodide_js')._module.HEAP8.length >> 20"
# A ctypes library keeps each function that has been asked for.
_NEVER_CALLED = """[
    each.__name__ for each in __import__('kabal.solver.jit').solver.jit.ENTRIES.values()
    if not any(name.endswith(f"{each.__module__}.{each.__name__}".replace(".", "_"))
               for name in vars(__import__('kabal').solver.back_end.back_end()._library))
]"""


def questions_about_real_games():
    for rules in (*strict_rules(), SPIDER_GAPS):
        frame = Game.start(Deal.numbered(rules, 3)).frame
        budget = Budget(nodes=_NODES, memory_mb=SMALL_MEMORY_MB)
        yield partial(searcher(rules).search, frame.position, budget)
        for count in range(_PLANS):
            frame = frame.after(plan_from(frame))
            if count % 4 == 3:
                yield partial(plan_from, frame)
        yield partial(fair_player(rules).chance, frame.position, frame.stock_seen, 5, 1)


def too_large_for_a_phone(**limits):
    start = Deal.numbered(DRAW_THREE, 2672).start()
    return partial(searcher(DRAW_THREE).search, start, Budget(**limits))


@pytest.fixture(scope="module")
def asked():
    return [*questions(), *questions_about_real_games()]


@pytest.fixture(scope="module")
def device(asked):
    facts = {
        "too large": too_large_for_a_phone(),
        "megabytes": partial(eval, _MEGABYTES_IN_USE),
        "never called": partial(eval, _NEVER_CALLED),
    }
    answers = in_pyodide([*asked, *facts.values()])
    return {
        "answers": answers[: len(asked)],
        **dict(zip(facts, answers[len(asked) :], strict=True)),
    }


def test_every_kernel_gives_the_same_moves_verdicts_chances_and_node_counts(asked, device):
    assert device["answers"] == [question() for question in asked]
    assert device["never called"] == []


def test_a_search_that_outgrows_a_phone_says_unknown(device):
    assert device["too large"] == too_large_for_a_phone(memory_mb=SMALL_MEMORY_MB)()
    assert device["too large"].verdict == "unknown"
    assert device["megabytes"] < 2.5 * SMALL_MEMORY_MB


def test_the_library_is_compiled_once(tmp_path, monkeypatch):
    write_kernels(tmp_path / "first")
    monkeypatch.setitem(sys.modules, "kabal.solver.wasm.compiler", None)
    write_kernels(tmp_path / "second")
    first, second = (path.read_bytes() for path in tmp_path.glob("*/kernels.wasm"))
    assert first == second


def test_code_with_data_is_refused():
    data_section = b"\x0b\1\0"
    with pytest.raises(ValueError, match="would take a linker"):
        shared_library(b"\0asm\1\0\0\0" + data_section)
