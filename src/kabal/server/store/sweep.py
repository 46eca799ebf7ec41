"""Deletes what is not meant to last."""

from sqlalchemy import Connection, exists, or_

from kabal.server.store.tables import allowances, games, players, seats, transfers

VISIT_SECONDS = 24 * 3600


def sweep(db: Connection, now: float) -> int:
    """Forget visitors who made no move, and all that has expired. Return how many visitors."""
    long_ago = now - VISIT_SECONDS
    worth_keeping = or_(games.c.revision != 0, games.c.played_at > long_ago)
    has_played = exists().where(games.c.player_id == players.c.id, worth_keeping)
    visitors = db.execute(players.delete().where(players.c.created_at < long_ago, ~has_played))
    on_a_table = exists().where(
        seats.c.player_id == games.c.player_id, seats.c.game_id == games.c.id
    )
    db.execute(games.delete().where(~worth_keeping, ~on_a_table))
    db.execute(transfers.delete().where(transfers.c.expires_at < now))
    db.execute(allowances.delete().where(allowances.c.ends_at < now))
    return visitors.rowcount
