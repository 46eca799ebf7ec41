"""The cache of machine code, tried with a kernel that compiles in a moment."""

import importlib.util
import os
from pathlib import Path

import pytest

from kabal.solver import kernel_cache
from kabal.solver.jit import ENTRIES
from kabal.solver.kernel_cache import cache_folder, is_ready, mark_ready
from kabal.solver.numba_back_end import compiled

SOURCE = """
from kabal.solver.jit import entry

@entry
def double(number: int):
    return 2 * number

@entry
def halve(number: float):
    return number / 2
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Use the kernel as a new process would, and say whether it had to be compiled."""
    (tmp_path / "tiny").mkdir()
    (source := tmp_path / "tiny" / "search.py").write_text(SOURCE)
    monkeypatch.setattr(kernel_cache, "_SOLVER", tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))

    def start():
        cache_folder.cache_clear()
        spec = importlib.util.spec_from_file_location("tiny", source)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        assert (module.double(21), module.halve(0.5)) == (42, 0.25)
        mark_ready(cache_folder("tiny"), "search")
        both = (compiled(ENTRIES.pop(call)) for call in (module.double, module.halve))
        return "compiled" if sum(len(each.stats.cache_misses) for each in both) else "loaded"

    yield start
    cache_folder.cache_clear()


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    "damage",
    [
        flip_a_bit,
        Path.unlink,
        lambda path: os.truncate(path, 0),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: path.write_bytes(max(path.parent.glob("*.kernel")).read_bytes()),
    ],
    ids=["flipped", "missing", "empty", "cut", "mixed up"],
)
def test_damaged_code_is_compiled_again_and_then_kept(start, damage):
    assert start() == "compiled"
    folder = cache_folder("tiny")
    damage(min(folder.glob("*.kernel")))
    assert not is_ready(folder, "search")
    assert [start(), start()] == ["compiled", "loaded"]
    damage(folder / "search.ready")
    assert not is_ready(folder, "search")
    assert start() == "loaded"
    assert is_ready(folder, "search")


@pytest.mark.parametrize("blocked", [["cache"], ["cache", "__pycache__"]])
def test_code_is_kept_elsewhere_if_its_folder_cannot_be_written(start, tmp_path, blocked):
    for name in blocked:
        # Not even root can make a folder in a file.
        (tmp_path / name).touch()
    assert [start(), start()] == ["compiled", "loaded"]


def test_a_full_disk_costs_only_time(start, monkeypatch):
    def refuse(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert [start(), start()] == ["compiled", "compiled"]
