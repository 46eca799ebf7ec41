"""The schema and the guarantees of the queries."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

import kabal
from kabal.app.records import new_record, update_game
from kabal.app.saves import TableRecord
from kabal.server.store import tables
from kabal.server.store.allowances import PERIOD_SECONDS, spend, spending
from kabal.server.store.players import create_player, find_player
from kabal.server.store.saves import SqlSaves


@pytest.fixture
def db(app):
    with app.state.database.connect() as connection:
        yield connection


@pytest.fixture
def saves(db):
    return SqlSaves(db, *create_player(db, "mine"))


@pytest.fixture
def record(saves):
    record = new_record(kabal.deal("klondike", 2**53 - 1).deal, 1.7e9)
    saves.add_games([record])
    saves.save_table("klondike", TableRecord(record.id))
    return record


def test_the_migrations_make_the_tables_that_the_code_describes(db):
    assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []


def test_a_game_reads_back_for_its_player_only(db, saves, record):
    stranger = SqlSaves(db, *create_player(db, "theirs"))
    assert saves.games([record.id]) == [saves.on_table("klondike")] == [record]
    assert SqlSaves.at_table(db, "mine", "klondike").on_table("klondike") == record
    assert stranger.games([record.id]) == stranger.history(record.variant) == []
    assert (stranger.on_table("klondike"), stranger.tables()) == (None, {})
    assert SqlSaves.at_table(db, "theirs", "klondike") is None


def test_two_players_games_with_one_id_stay_apart(db, saves, record):
    stranger = SqlSaves(db, *create_player(db, "theirs"))
    for remove in (stranger.take_out, lambda: stranger.delete_game(record.id, if_revision=0)):
        stranger.add_games([record])
        assert stranger.change_game(record.id, {"steps": "draw"})
        remove()
        assert (stranger.games(), saves.on_table("klondike")) == ([], record)


def test_a_write_that_builds_on_an_old_revision_is_refused(saves, record):
    first = record._replace(steps="draw", cursor=1, revision=1)
    assert update_game(saves, record, first)
    assert not update_game(saves, record, first._replace(steps="t1-f1"))
    assert saves.games() == [first]


@pytest.mark.parametrize(("revision", "left"), [(0, 0), (1, 1)])
def test_only_an_unplayed_game_is_discarded(saves, record, revision, left):
    saves.change_game(record.id, {"revision": revision})
    saves.delete_game(record.id, if_revision=0)
    assert len(saves.games()) == left


def test_a_game_needs_a_player(db, record):
    with pytest.raises(IntegrityError):
        SqlSaves(db, "nobody").add_games([record])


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
