"""Queries on the games that a player has played."""

from sqlalchemy import Connection, select

from kabal.engine.rules import Rules
from kabal.store.tables import games


def unfinished_daily(db: Connection, player_id: str, rules: Rules, day: str) -> str | None:
    """Return the id of the player's last try at a deal of the day, unless that was won."""
    query = (
        select(games.c.id, games.c.won_at)
        .where(games.c.player_id == player_id, games.c.day == day, games.c.game == rules.game)
        .where(games.c.draw == rules.draw, games.c.suits == rules.suit_count)
        .order_by(games.c.played_at.desc())
    )
    row = db.execute(query).first()
    return row.id if row and row.won_at is None else None
