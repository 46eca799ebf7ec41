import pytest

from tests.support.api import Tab, running_app


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def app(data_dir):
    """One application for many tests, since each is a new player."""
    with running_app(data_dir) as app:
        yield app


@pytest.fixture
def tab(app):
    """A tab with deal 1 on the table."""
    tab = Tab(app)
    tab.open("deal=1")
    return tab
