"""A program written against a release prints what it printed then."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parent / "released").glob("*/program.py"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.parent.name)
def test_it_still_runs(program):
    environment = {**os.environ, "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, program], env=environment, encoding="utf-8")
    assert printed == program.with_suffix(".txt").read_text("utf-8")
