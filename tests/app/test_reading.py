"""JSON becomes typed values, or is refused with the place and value of its first fault."""

from dataclasses import dataclass
from math import inf, nan
from typing import Annotated, Literal, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kabal.app.reading import Limits, ShapeError, read
from kabal.app.saves import Count, Day, Identifier, Moment


class Step(NamedTuple):
    kind: Literal["step", "hop"]
    length: Count = 1


@dataclass
class Rest:
    kind: Literal["rest"]


@dataclass
class Walk:
    name: str
    parts: list[Step | Rest]
    day: Day | None = None
    marks: dict[str, Moment] | None = None


def fault(kind, value):
    with pytest.raises(ShapeError) as caught:
        read(kind, value)
    return caught.value.place, str(caught.value)


def test_records_are_built_with_their_defaults_and_told_apart_by_their_first_field():
    parts = [{"kind": "hop", "length": 2}, {"kind": "rest"}, {"kind": "step"}]
    expected = Walk("blåbær", [Step("hop", 2), Rest("rest"), Step("step", 1)])
    assert read(Walk, {"name": "blåbær", "parts": parts, "day": None}) == expected


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        (int, 3.0, 3),
        (int, "3", 3),
        (float, 3, 3.0),
        (float, "0.5", 0.5),
        (bool, 1, True),
        (bool, "False", False),
        (Count, 0, 0),
        (Count, 2**53 - 1, 2**53 - 1),
        (Day, "20260517", "2026-05-17"),
        (Identifier, "a" * 64, "a" * 64),
        (tuple[int, ...], [1, "2"], (1, 2)),
    ],
)
def test_any_spelling_of_an_allowed_value_gives_it_in_its_own_type(kind, value, expected):
    result = read(kind, value)
    assert (result, type(result)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        (int, [1.5, "1.5", "x", "", '"1"', None, [], nan, inf, "9" * 5000, "[" * 5000]),
        (bool, [2, "maybe", None, [], {}]),
        (str, [1, None, b"x", "half \ud800"]),
        (Count, [-1, 2**53]),
        (Moment, [nan, inf, -inf, "nan", 10**400]),
        (Annotated[int, Limits(maximum=5)], [6]),
        (Identifier, ["", "a" * 65, "a\n", "a b"]),
        (Day, ["2026-02-30", 20260517]),
        (Literal["a"], ["b", ["a"], None]),
        (list[str], ["abc", {}]),
        (dict[str, int], [[]]),
        (Step, [["step", 1], None]),
    ],
)
def test_other_values_are_refused(kind, values):
    for value in values:
        assert fault(kind, value)[1].startswith("It cannot be ")


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"name": {}}, "name", "It cannot be {…}."),
        ({"parts": [{"kind": "rest"}, {}]}, "parts.1.kind", "It is missing."),
        ({"parts": [{"kind": "run"}]}, "parts.0.kind", 'It cannot be "run".'),
        ({"parts": [{"kind": "hop", "length": -1}]}, "parts.0.length", "It cannot be -1."),
        ({"parts": [{"kind": "rest", "length": 1}]}, "parts.0.length", "There is no such field."),
        ({"marks": {"top": None}}, "marks.top", "It cannot be null."),
    ],
)
def test_a_fault_is_named_with_its_place(change, place, words):
    assert fault(Walk, {"name": "", "parts": []} | change) == (place, words)


def test_unknown_fields_can_be_passed_over_at_every_depth():
    tree = {"name": "", "parts": [{"kind": "rest", "new": 1}], "new": 1}
    assert read(Walk, tree, ignore_unknown=True) == Walk("", [Rest("rest")])


@pytest.mark.parametrize(
    ("kind", "fitting"),
    [
        (Annotated[str, Limits(maxLength=2)], "ab"),
        (Annotated[list[int], Limits(maxItems=2)], [1, 2]),
    ],
)
def test_a_limit_on_length_is_named(kind, fitting):
    assert read(kind, fitting) == fitting
    assert fault(kind, fitting + fitting[:1])[1] == "Its length can be at most 2."


def test_a_refusal_is_short_and_can_be_sent_whatever_was_given():
    place, words = fault(Walk, {"name": "", "parts": [], "marks": {"\ud800" * 999: "\ud800" * 999}})
    assert len(f"{place} {words}".encode()) < 400


names = st.sampled_from(["name", "parts", "day", "marks", "kind", "length", "step", "rest"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | names
trees = st.recursive(
    scalars, lambda part: st.lists(part) | st.dictionaries(names, part), max_leaves=8
)


@given(names, trees)
def test_any_json_is_read_or_refused_at_the_field_that_holds_it(name, tree):
    try:
        outcome = read(Walk, {"name": "", "parts": [], name: tree})
    except ShapeError as error:
        outcome = error.path[0]
    assert outcome == name or isinstance(outcome, Walk)
