"""The routes under /api have every field that a release had, with the same type."""

from pathlib import Path

import pytest

from tests.released.api import api_fields

RELEASED = sorted((Path(__file__).parents[1] / "released").glob("*/api.txt"))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.parent.name)
def test_no_route_or_field_is_gone(app, path):
    released = set(path.read_text("utf-8").splitlines())
    assert "post /api/{game}/commands gives.state.revision integer" in released
    assert released - api_fields(app.openapi()) == set()
