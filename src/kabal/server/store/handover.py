"""Queries for merging, on a few games at a time."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from kabal.server.store.games import GameRecord
from kabal.server.store.tables import games

_COLUMNS = [games.c[field] for field in GameRecord._fields]


def games_by_id(db: Connection, ids: Collection[str]) -> list[GameRecord]:
    """Return those of the games that exist, whoever they belong to."""
    return [GameRecord(*row) for row in db.execute(select(*_COLUMNS).where(games.c.id.in_(ids)))]


def game_ids(db: Connection, player_id: str) -> list[str]:
    """Return the ids of all of a player's games."""
    return list(db.scalars(select(games.c.id).where(games.c.player_id == player_id)))


def give(db: Connection, ids: Collection[str], player_id: str) -> None:
    """Give games to another player. They stay locked against moves."""
    db.execute(games.update().where(games.c.id.in_(ids)).values(player_id=player_id))


def delete_games(db: Connection, ids: Collection[str]) -> None:
    """Delete games."""
    db.execute(games.delete().where(games.c.id.in_(ids)))
