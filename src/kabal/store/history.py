"""Queries on the games that a player has played."""

import logging
from datetime import date
from math import inf
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, Connection, select

from kabal.engine.rules import Rules
from kabal.store.games import Count, GameRecord, Moment
from kabal.store.tables import games

logger = logging.getLogger(__name__)


class PastGame(NamedTuple):
    """What the statistics need from a row of `games`."""

    id: str
    cards: str
    number: int | None
    day: date | None
    revision: Count
    elapsed_ms: Count
    created_at: Moment
    played_at: Moment
    peeked_at: Moment | None
    won_at: Moment | None
    won_ms: Count | None
    won_moves: Count | None
    won_points: int | None


_CHECKED = TypeAdapter(PastGame)


def past_games(db: Connection, player_id: str, rules: Rules) -> list[PastGame]:
    """Return the player's games by these rules, leaving out any whose figures are damaged."""
    query = select(*(games.c[field] for field in PastGame._fields)).where(*_of(player_id, rules))
    found = []
    for row in db.execute(query):
        try:
            found.append(_CHECKED.validate_python(tuple(row)))
        except ValidationError:
            logger.warning("Game %s is damaged, and left out of the statistics", row.id)
    return found


def is_helped(db: Connection, record: GameRecord) -> bool:
    """Whether help that sees every card was used on a game's deal, and before any win of its."""
    query = select(games.c.id).where(
        games.c.player_id == record.player_id,
        games.c.peeked_at <= (inf if record.won_at is None else record.won_at),
        games.c.game == record.game,
        games.c.draw == record.draw,
        games.c.cards == record.cards,
    )
    return db.scalar(query.limit(1)) is not None


def unfinished_daily(db: Connection, player_id: str, rules: Rules, day: str) -> str | None:
    """Return the id of the player's last try at a deal of the day, unless that was won."""
    query = select(games.c.id, games.c.won_at).where(*_of(player_id, rules), games.c.day == day)
    row = db.execute(query.order_by(games.c.played_at.desc())).first()
    return row.id if row and row.won_at is None else None


def _of(player_id: str, rules: Rules) -> tuple[ColumnElement[bool], ...]:
    return (
        games.c.player_id == player_id,
        games.c.game == rules.game,
        games.c.draw == rules.draw,
        games.c.suits == rules.suit_count,
    )
