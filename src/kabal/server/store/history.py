"""Queries on the games that a player has played."""

from math import inf
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, case, func, select

from kabal.engine.rules import Rules
from kabal.engine.scoring import Scoring
from kabal.server.store.games import EARLIEST_MOMENT, LATEST_MOMENT, GameRecord
from kabal.server.store.tables import games

_MOMENTS = ("created_at", "played_at", "peeked_at", "left_at", "won_at")
_FIGURES = ("number", "revision", "elapsed_ms", "won_ms", "won_moves", "won_points")
_AEON = 1e12
_ROWS_AT_A_TIME = 200


class PastGame(NamedTuple):
    """What the statistics need from a row of `games`."""

    id: str
    cards: str
    day: str | None
    scoring: Scoring | None
    number: int | None
    revision: int
    elapsed_ms: int
    won_ms: int | None
    won_moves: int | None
    won_points: int | None
    created_at: float
    played_at: float
    peeked_at: float | None
    left_at: float | None
    won_at: float | None


def _believed(name: str) -> ColumnElement[Any]:
    """Replace a wrong clock's moment by another of the game's, or else put it in the far past."""
    moment = games.c[name]
    stand_ins = (moment, games.c.created_at, games.c.played_at)
    return case(
        (moment.is_(None), moment),
        *((each.between(EARLIEST_MOMENT, LATEST_MOMENT), each) for each in stand_ins),
        (moment >= LATEST_MOMENT, moment - _AEON),
        else_=moment,
    )


# The database does the checking, as that holds up no other request. To SQLite, which lets a
# damaged row hold text in any column, text is greater than every number.
_IS_SOUND = and_(
    *(func.coalesce(games.c[name], 0).between(-_AEON, _AEON) for name in _MOMENTS),
    *(func.coalesce(games.c[name], 0).between(-(2.0**53), 2.0**53) for name in _FIGURES),
)
_PAST_GAMES = select(
    *(_believed(name) if name in _MOMENTS else games.c[name] for name in PastGame._fields)
).where(_IS_SOUND)


def past_games(db: Connection, player_id: str, rules: Rules) -> list[PastGame]:
    """Return the player's games by these rules, leaving out any whose figures are damaged."""
    rows = db.execute(_PAST_GAMES.where(*_of(player_id, rules))).yield_per(_ROWS_AT_A_TIME)
    return list(map(PastGame._make, rows))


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
