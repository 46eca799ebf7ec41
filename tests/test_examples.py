"""The examples in docstrings and in the README give what they show."""

import doctest
import importlib
from pathlib import Path

import pytest

import kabal

PACKAGE = Path(kabal.__file__).parent
README = Path(__file__).parents[1] / "README.md"
MODULES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted > 0
    assert failed == 0


def test_readme_example():
    # Without its closing fence, which doctest would take for expected output.
    text = README.read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, README.name, str(README), 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 0, "the README has no >>> example"
    assert failed == 0
