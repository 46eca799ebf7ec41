import pytest

from tests.support.api import Tab, running_app


@pytest.fixture(scope="module")
def app(shared_database):
    with running_app(shared_database) as app:
        yield app


@pytest.fixture
def tab(app):
    return Tab.opened(app, "deal=1")
