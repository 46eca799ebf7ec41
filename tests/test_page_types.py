from tools.page_types import FILE, page_types


def test_the_pages_types_are_those_of_the_python_classes():
    assert FILE.read_text("utf-8") == page_types(), "run `python -m tools.page_types`"
