"""Create the players and all that is theirs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _reference(name: str, table: str, *, primary_key: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(
        name, sa.String(32), key, nullable=False, primary_key=primary_key, index=not primary_key
    )


def upgrade() -> None:
    """Create the tables."""
    op.create_table(
        "players",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        _reference("player_id", "players"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        _reference("player_id", "players"),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("draw", sa.Integer, nullable=False),
        sa.Column("suits", sa.Integer, nullable=False),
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
    )
    op.create_table(
        "seats",
        _reference("player_id", "players", primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
        _reference("game_id", "games"),
    )
    op.create_table(
        "shelves",
        _reference("player_id", "players", primary_key=True),
        sa.Column("shelf", sa.String(64), primary_key=True),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("taken", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "transfers",
        _reference("player_id", "players", primary_key=True),
        sa.Column("code_hash", sa.String(64), nullable=False, unique=True),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "allowances",
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("spent", sa.Double, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
    )
