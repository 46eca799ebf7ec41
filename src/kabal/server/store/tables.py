"""The schema. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)
from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData()

UNSTAMPED = 2**62
"""The stamp of a row that has changed since the last exchange with a device. See `changes`."""


def upsert(db: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Begin an insert that can say what to do on a conflict."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def put(db: Connection, table: Table, **row: object) -> None:
    """Write a row, in place of any with the same key."""
    put_all(db, table, [row])


def put_all(db: Connection, table: Table, rows: list[dict[str, object]]) -> None:
    """Write rows that have the same columns, likewise."""
    if rows:
        insert, key = upsert(db, table), table.primary_key.columns.keys()
        rest = {name: insert.excluded[name] for name in rows[0] if name not in key}
        db.execute(insert.on_conflict_do_update(index_elements=key, set_=rest), rows)


def _owner(*, primary_key: bool = False) -> Column[str]:
    return Column(
        "player_id",
        String(32),
        ForeignKey("players.id", ondelete="CASCADE"),
        nullable=False,
        primary_key=primary_key,
        index=not primary_key,
    )


players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("options", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("stamp", BigInteger, nullable=False, server_default="0"),
)

# The ids of those who are gone, by which a device that still has their games learns to drop them.
former_players = Table(
    "former_players",
    metadata,
    Column("id", String(32), primary_key=True),
    # The player whom they joined, until that one is deleted too.
    Column("heir", String(32), index=True),
)

# A browser's cookie is kept only as a hash, so a copy of the database opens nobody's games.
devices = Table(
    "devices",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    _owner(),
)

# Devices make the ids, so an id means nothing without its player.
games = Table(
    "games",
    metadata,
    _owner(primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("variant", String(64), nullable=False),
    Column("cards", Text, nullable=False),
    Column("number", BigInteger),
    Column("steps", Text, nullable=False),
    Column("cursor", Integer, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("last_batch", String(64), nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("played_at", Double, nullable=False),
    Column("day", String(10)),
    Column("plan", Text, nullable=False),
    Column("peeked_at", Double),
    Column("won_at", Double),
    Column("won_ms", BigInteger),
    Column("won_moves", Integer),
    Column("won_points", Integer),
    Column("scoring", String(16)),
    Column("left_at", Double),
    Column("staked_at", Double),
    Column("lineage", Text, nullable=False, server_default=""),
    Column("stamp", BigInteger, nullable=False, server_default=str(UNSTAMPED)),
    Index("ix_games_peeks", "player_id", "variant", "peeked_at"),
    Index("ix_games_changes", "player_id", "stamp"),
)

# Which game is on the table, for each player and kind of game. See `TableRecord`.
seats = Table(
    "seats",
    metadata,
    _owner(primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("game_id", String(64), nullable=False),
    Column("revision", BigInteger),
    Column("idle_since", Double),
    Column("set_aside", String(64)),
    Column("notice", String(16)),
    ForeignKeyConstraint(
        ["player_id", "game_id"], [games.c.player_id, games.c.id], ondelete="CASCADE"
    ),
)

# How many deals each player has taken from each shelf of the catalogue.
shelves = Table(
    "shelves",
    metadata,
    _owner(primary_key=True),
    Column("shelf", String(64), primary_key=True),
    Column("seed", BigInteger, nullable=False),
    Column("taken", BigInteger, nullable=False),
)

# Notes on lessons and puzzles. See `app.progress`.
notes = Table(
    "progress",
    metadata,
    _owner(primary_key=True),
    Column("name", String(128), primary_key=True),
    Column("at", Double, nullable=False),
    Column("text", Text, nullable=False),
    Column("stamp", BigInteger, nullable=False),
    Index("ix_progress_changes", "player_id", "stamp"),
)

# A one-time code that lets another device play as this player.
transfers = Table(
    "transfers",
    metadata,
    _owner(primary_key=True),
    Column("code_hash", String(64), nullable=False, unique=True),
    Column("expires_at", Double, nullable=False),
)

# What has been spent of each hourly limit.
allowances = Table(
    "allowances",
    metadata,
    Column("name", String(64), primary_key=True),
    Column("spent", Double, nullable=False),
    Column("ends_at", Double, nullable=False),
)
