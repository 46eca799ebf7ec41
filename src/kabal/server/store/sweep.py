"""Deletes what is not meant to last."""

from sqlalchemy import Connection, exists, or_

from kabal.server.store.tables import allowances, games, notes, players, seats, transfers

VISIT_SECONDS = 24 * 3600


def sweep(db: Connection, now: float) -> int:
    """Forget visitors with no move or progress, and all that has expired. Count the visitors."""
    long_ago = now - VISIT_SECONDS
    worth_keeping = or_(games.c.revision != 0, games.c.played_at > long_ago)
    has_played = exists().where(games.c.player_id == players.c.id, worth_keeping)
    has_learnt = exists().where(notes.c.player_id == players.c.id)
    is_visitor = players.c.created_at < long_ago, ~has_played, ~has_learnt
    visitors = db.execute(players.delete().where(*is_visitor))
    on_a_table = exists().where(
        seats.c.player_id == games.c.player_id, seats.c.game_id == games.c.id
    )
    db.execute(games.delete().where(~worth_keeping, ~on_a_table))
    db.execute(transfers.delete().where(transfers.c.expires_at < now))
    db.execute(allowances.delete().where(allowances.c.ends_at < now))
    return visitors.rowcount
