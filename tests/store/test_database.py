"""The schema and the guarantees of the queries."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

import kabal
from kabal.app.records import new_record
from kabal.server.store import games, tables
from kabal.server.store.allowances import PERIOD_SECONDS, spend, spending
from kabal.server.store.players import create_player, find_player


@pytest.fixture
def db(app):
    with app.state.database.connect() as connection:
        yield connection


@pytest.fixture
def record(db):
    record = new_record(create_player(db, "mine").id, kabal.deal("klondike", 2**53 - 1).deal)
    games.add_game(db, record)
    games.seat(db, record)
    return record


def test_the_migrations_make_the_tables_that_the_code_describes(db):
    assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []


def test_a_game_reads_back_for_its_player_only(db, record):
    stranger = create_player(db, "theirs").id
    assert games.find_game(db, record.player_id, record.id) == record
    assert games.seated_game(db, record.player_id, "klondike") == record
    assert games.find_game(db, stranger, record.id) is None
    assert games.seated_game(db, stranger, "klondike") is None
    assert games.last_played(db, stranger) is None


def test_a_write_that_builds_on_an_old_revision_is_refused(db, record):
    first = record._replace(steps="draw", cursor=1, revision=1)
    assert games.update_game(db, record, first)
    assert not games.update_game(db, record, first._replace(steps="t1-f1"))
    assert games.find_game(db, record.player_id, record.id) == first


@pytest.mark.parametrize(("revision", "kept"), [(0, False), (1, True)])
def test_only_an_unplayed_game_is_discarded(db, record, revision, kept):
    games.update_game(db, record, record._replace(revision=revision))
    games.discard_if_unplayed(db, record)
    assert (games.find_game(db, record.player_id, record.id) is not None) == kept


def test_a_game_needs_a_player(db, record):
    with pytest.raises(IntegrityError):
        games.add_game(db, record._replace(id="another", player_id="nobody"))


def test_a_copy_of_the_database_holds_no_cookie(db):
    player = create_player(db, "the cookie")
    assert find_player(db, "the cookie") == player
    stored = db.execute(select(tables.devices.c.token_hash)).scalar_one()
    assert find_player(db, stored) is None


def test_an_allowance_adds_up_for_an_hour_and_then_starts_again(db):
    assert spend(db, "mine", 2, 1000) == (2, 1000 + PERIOD_SECONDS)
    assert spend(db, "mine", 3, 2000) == spending(db, "mine", 2000) == (5, 1000 + PERIOD_SECONDS)
    assert spending(db, "theirs", 2000).spent == spending(db, "mine", 9000).spent == 0
    assert spend(db, "mine", 1, 9000) == (1, 9000 + PERIOD_SECONDS)
