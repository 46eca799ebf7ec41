import os
import secrets
import signal

import pytest
from hypothesis import settings
from sqlalchemy import NullPool, create_engine, make_url

from kabal.app.memory import MemorySaves
from kabal.browser.rows import RowSaves
from kabal.server.store.database import connect, sqlite_url
from kabal.solver.compiling import compile_all

# The same examples on every run, and no deadline for a busy machine to miss.
settings.register_profile("kabal", derandomize=True, deadline=None, database=None)
settings.load_profile("kabal")

# A shell's background job ignores Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart():
    """Compile once, side by side. Else every worker and server of the run would do it at once."""
    compile_all()


def _empty_database(request, tmp_path_factory):
    if request.param == "sqlite":
        yield sqlite_url(tmp_path_factory.mktemp("store") / "blåbær 100%").render_as_string()
        return
    if not (server := os.environ.get("KABAL_POSTGRES")):
        pytest.skip("KABAL_POSTGRES names no server; .ci/run starts one")
    name, url = f"kabal_test_{secrets.token_hex(6)}", make_url(server)
    admin = create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with admin.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request, tmp_path_factory):
    """The address of a database of each kind, with nothing in it."""
    yield from _empty_database(request, tmp_path_factory)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def shared_database(request, tmp_path_factory):
    """The same, for all the tests of a module."""
    yield from _empty_database(request, tmp_path_factory)


@pytest.fixture(scope="session", params=["memory", "rows", "sqlite", "postgresql"])
def saves_database(request, tmp_path_factory):
    """A database of each kind that is ready for saves, or a class of saves that needs none."""
    if request.param in {"memory", "rows"}:
        yield MemorySaves if request.param == "memory" else RowSaves
        return
    for address in _empty_database(request, tmp_path_factory):
        database = connect(address)
        yield database
        database.dispose()
