"""Give a game its own scoring and the moment it was left, and let a seat remember its news."""

from itertools import groupby

import sqlalchemy as sa
from alembic import op

from kabal.server.store.leaving import OldGame, derive_left_at

revision = "0002"
down_revision = "0001"

_games = sa.table("games", *map(sa.column, (*OldGame._fields, "player_id", "left_at")))


def upgrade() -> None:
    """Add the columns, and work out when the stored games were left."""
    op.add_column("games", sa.Column("scoring", sa.String(16)))
    op.add_column("games", sa.Column("left_at", sa.Double))
    op.create_index("ix_games_peeks", "games", ["player_id", "peeked_at"])
    op.add_column("seats", sa.Column("revision", sa.BigInteger))
    op.add_column("seats", sa.Column("idle_since", sa.Double))
    op.add_column("seats", sa.Column("set_aside", sa.String(32)))
    op.add_column("seats", sa.Column("notice", sa.String(16)))

    db = op.get_bind()
    on_table = set(db.scalars(sa.text("SELECT game_id FROM seats")))
    columns = (_games.c[name] for name in ("player_id", *OldGame._fields))
    rows = db.execute(sa.select(*columns).order_by(_games.c.player_id)).all()
    moments = [
        {"game_id": game_id, "left_at": moment}
        for _, own in groupby(rows, lambda row: row[0])
        for game_id, moment in derive_left_at((OldGame(*row[1:]) for row in own), on_table).items()
    ]
    if moments:
        db.execute(_games.update().where(_games.c.id == sa.bindparam("game_id")), moments)
