"""Give a game one key for its variant, its own scoring, and when it was staked and left.

Its id need now be unique only among its player's games, and a seat remembers its news. Devices
can follow a player's changes, and learn that the player is gone. Lessons and puzzles are kept.
"""

from itertools import groupby

import sqlalchemy as sa
from alembic import op

from kabal.app.version_1 import OldGame, derive_left_at

revision = "0002"
down_revision = "0001"

_KEPT = (
    "player_id, id, cards, number, steps, cursor, revision, last_batch, elapsed_ms, created_at, "
    "played_at, day, plan, peeked_at, won_at, won_ms, won_moves, won_points"
)
# A damaged row gets a key that no variant has, and that says what the row held.
_VARIANT = """CASE
    WHEN game IN ('klondike', 'double-klondike') AND suits = 4 THEN game || '/draw' || draw
    WHEN game = 'spider' AND draw = 0 THEN game || '/suits' || suits
    WHEN game = 'forty-thieves' AND draw = 1 AND suits = 4 THEN game
    ELSE game || '/draw' || draw || '/suits' || suits
END"""
_games = sa.table("games", *map(sa.column, (*OldGame._fields, "player_id", "left_at")))


def upgrade() -> None:
    """Make the games and the seats anew, as SQLite cannot alter a key."""
    for name in ("seats", "games"):
        op.execute(f"CREATE TEMPORARY TABLE old_{name} AS SELECT * FROM {name}")  # noqa: S608
        op.drop_table(name)
    _create_tables()
    op.execute(f"INSERT INTO games ({_KEPT}, variant) SELECT {_KEPT}, {_VARIANT} FROM old_games")  # noqa: S608
    op.execute(
        "INSERT INTO seats (player_id, game, game_id) SELECT seat.player_id, seat.game, game_id "
        "FROM old_seats seat JOIN games ON games.player_id = seat.player_id AND games.id = game_id"
    )
    op.execute(
        "UPDATE shelves SET shelf = replace(replace(shelf, '-draw', '/draw'), '-suits', '/suits')"
    )
    op.drop_table("old_seats")
    op.drop_table("old_games")
    _note_leavings()
    op.add_column("players", sa.Column("stamp", sa.BigInteger, nullable=False, server_default="0"))


def _owner() -> sa.Column[str]:
    key = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.String(32), key, primary_key=True)


def _create_tables() -> None:
    op.create_table(
        "games",
        _owner(),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("variant", sa.String(64), nullable=False),
        sa.Column("cards", sa.Text, nullable=False),
        sa.Column("number", sa.BigInteger),
        sa.Column("steps", sa.Text, nullable=False),
        sa.Column("cursor", sa.Integer, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("last_batch", sa.String(64), nullable=False),
        sa.Column("elapsed_ms", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("played_at", sa.Double, nullable=False),
        sa.Column("day", sa.String(10)),
        sa.Column("plan", sa.Text, nullable=False),
        sa.Column("peeked_at", sa.Double),
        sa.Column("won_at", sa.Double),
        sa.Column("won_ms", sa.BigInteger),
        sa.Column("won_moves", sa.Integer),
        sa.Column("won_points", sa.Integer),
        sa.Column("scoring", sa.String(16)),
        sa.Column("left_at", sa.Double),
        sa.Column("staked_at", sa.Double),
        sa.Column("lineage", sa.Text, nullable=False, server_default=""),
        sa.Column("stamp", sa.BigInteger, nullable=False, server_default=str(2**62)),
        sa.Index("ix_games_peeks", "player_id", "variant", "peeked_at"),
        sa.Index("ix_games_changes", "player_id", "stamp"),
    )
    op.create_table(
        "progress",
        _owner(),
        sa.Column("name", sa.String(128), primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("stamp", sa.BigInteger, nullable=False),
        sa.Index("ix_progress_changes", "player_id", "stamp"),
    )
    op.create_table(
        "former_players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("heir", sa.String(32), index=True),
    )
    op.create_table(
        "seats",
        _owner(),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("game_id", sa.String(64), nullable=False),
        sa.Column("revision", sa.BigInteger),
        sa.Column("idle_since", sa.Double),
        sa.Column("set_aside", sa.String(64)),
        sa.Column("notice", sa.String(16)),
        sa.ForeignKeyConstraint(
            ["player_id", "game_id"], ["games.player_id", "games.id"], ondelete="CASCADE"
        ),
    )


def _note_leavings() -> None:
    db = op.get_bind()
    on_table = set(db.scalars(sa.text("SELECT game_id FROM seats")))
    columns = (_games.c[name] for name in ("player_id", *OldGame._fields))
    rows = db.execute(sa.select(*columns).order_by(_games.c.player_id)).all()
    moments = [
        {"owner": owner, "game_id": game_id, "left_at": moment}
        for owner, own in groupby(rows, lambda row: row[0])
        for game_id, moment in derive_left_at((OldGame(*row[1:]) for row in own), on_table).items()
    ]
    if moments:
        key = _games.c.player_id == sa.bindparam("owner"), _games.c.id == sa.bindparam("game_id")
        db.execute(_games.update().where(*key), moments)
