"""Each test here runs on saves in memory, as rows, in SQLite and in PostgreSQL."""

import secrets

import pytest

from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.browser.rows import RowSaves
from kabal.server.store.players import create_player
from kabal.server.store.saves import SqlSaves
from tests.support.direct import DirectTab


@pytest.fixture
def new_saves(saves_database):
    """Makes a new player's saves. All of a test's are in one transaction, which is rolled back."""
    if saves_database in {MemorySaves, RowSaves}:
        yield saves_database
        return
    with saves_database.connect() as db:
        yield lambda: SqlSaves(db, *create_player(db, secrets.token_hex()))


@pytest.fixture
def player(new_saves):
    return Player(new_saves())


@pytest.fixture
def new_tab(new_saves):
    """Makes a new player's tab, with nothing opened."""
    return lambda game="klondike": DirectTab(Player(new_saves()), game)


@pytest.fixture
def tab(player):
    """The player's tab, with deal 1 on the table."""
    tab = DirectTab(player)
    tab.open("deal=1")
    return tab
