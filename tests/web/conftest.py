import pytest

from tests.support.api import Tab, running_app


@pytest.fixture
def app(tmp_path):
    with running_app(tmp_path) as app:
        yield app


@pytest.fixture
def tab(app):
    """A tab with deal 1 on the table."""
    tab = Tab(app)
    tab.open("deal=1")
    return tab
