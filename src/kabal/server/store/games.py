"""Queries on games. Each one names the player, so none can reach another's game."""

from datetime import date
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field
from sqlalchemy import Connection, bindparam, select

from kabal.engine.scoring import Scoring
from kabal.server.store.players import PlayerRecord, hashed
from kabal.server.store.tables import devices, games, players, seats, upsert

# A clock that works says something from 1971 until about the year 3000.
EARLIEST_MOMENT, LATEST_MOMENT = 3.2e7, 3.2e10
# Wide enough for a clock that says 1970 or 9999: a wrong clock damages no game.
Moment = Annotated[float, Field(ge=-1e12, le=1e12)]
Count = Annotated[int, Field(ge=0, lt=2**53)]
Small = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Day = Annotated[str, AfterValidator(lambda text: date.fromisoformat(text).isoformat())]


class GameRecord(NamedTuple):
    """A row of `games`: a game is its cards and its steps. The types say what is sound."""

    id: str
    player_id: str
    game: str
    draw: int
    suits: int
    cards: str
    number: Count | None
    steps: str
    cursor: Count
    revision: Count
    last_batch: str
    elapsed_ms: Count
    created_at: Moment
    played_at: Moment
    day: Day | None = None
    """The date whose deal of the day this is."""
    plan: str = ""
    """The moves that the hints are in the middle of."""
    peeked_at: Moment | None = None
    """When the player first had help that sees every card."""
    won_at: Moment | None = None
    """When the game was first won. Undo takes back neither this nor the figures of that win."""
    won_ms: Count | None = None
    won_moves: Small | None = None
    won_points: Small | None = None
    scoring: Scoring | None = None
    """What a link asked for. Without it, the game follows the player's option."""
    left_at: Moment | None = None
    """When the game first left the table unfinished."""


_COLUMNS = [games.c[field] for field in GameRecord._fields]
_RECORDS = select(*_COLUMNS)
_SEATED = _RECORDS.join(seats).where(seats.c.player_id == bindparam("player"))
_SEATED_AT_GAME = _SEATED.where(seats.c.game == bindparam("kind"))
_SEATED_BY_TOKEN = (
    _RECORDS.add_columns(players.c.options)
    .select_from(devices.join(players).join(seats).join(games, games.c.id == seats.c.game_id))
    .where(devices.c.token_hash == bindparam("token"), seats.c.game == bindparam("kind"))
)
_IF_UNCHANGED = games.update().where(
    games.c.id == bindparam("game_id"), games.c.revision == bindparam("old_revision")
)


def seated_game(db: Connection, player_id: str, game: str) -> GameRecord | None:
    """Return the game of this kind that the player has on the table."""
    row = db.execute(_SEATED_AT_GAME, {"player": player_id, "kind": game}).first()
    return GameRecord(*row) if row else None


def player_and_game(
    db: Connection, token: str, game: str
) -> tuple[PlayerRecord, GameRecord] | None:
    """Find a token's player and their game on the table, in one query."""
    row = db.execute(_SEATED_BY_TOKEN, {"token": hashed(token), "kind": game}).first()
    if row is None:
        return None
    *columns, options = row
    record = GameRecord(*columns)
    return PlayerRecord(record.player_id, options), record


def last_played(db: Connection, player_id: str) -> str | None:
    """Name the kind of game that the player had on the table last."""
    row = db.execute(_SEATED.order_by(games.c.played_at.desc()), {"player": player_id}).first()
    return GameRecord(*row).game if row else None


def find_game(db: Connection, player_id: str, game_id: str) -> GameRecord | None:
    """Return one of the player's games."""
    # An address can hold a NUL, which PostgreSQL would choke on.
    if not game_id.isalnum():
        return None
    query = _RECORDS.where(games.c.id == game_id, games.c.player_id == player_id)
    row = db.execute(query).first()
    return GameRecord(*row) if row else None


def all_games(db: Connection, player_id: str) -> list[GameRecord]:
    """Return all of the player's games, the oldest first."""
    query = _RECORDS.where(games.c.player_id == player_id).order_by(games.c.created_at)
    return [GameRecord(*row) for row in db.execute(query)]


def seated_ids(db: Connection, player_id: str) -> set[str]:
    """Return the ids of the games that the player has on the table."""
    return set(db.scalars(select(seats.c.game_id).where(seats.c.player_id == player_id)))


def add_game(db: Connection, *records: GameRecord) -> None:
    """Store new games."""
    if records:
        db.execute(games.insert(), [record._asdict() for record in records])


def seat(db: Connection, record: GameRecord) -> None:
    """Put a game on its player's table. `service.table` also sees to the one that leaves."""
    fresh = {"game_id": record.id, "revision": None}
    db.execute(
        upsert(db, seats)
        .values(player_id=record.player_id, game=record.game, **fresh)
        .on_conflict_do_update(index_elements=["player_id", "game"], set_=fresh)
    )


def update_game(db: Connection, old: GameRecord, new: GameRecord) -> bool:
    """Write what changed, unless another request has moved the game on since `old` was read."""
    changes = {
        field: value
        for field, value, before in zip(GameRecord._fields, new, old, strict=True)
        if value != before
    }
    values = {"game_id": old.id, "old_revision": old.revision, "revision": new.revision, **changes}
    return db.execute(_IF_UNCHANGED, values).rowcount == 1


def discard_if_unplayed(db: Connection, record: GameRecord) -> None:
    """Delete a game in which no move was ever made, and no hidden card was given away."""
    unplayed = games.c.revision == 0, games.c.peeked_at.is_(None)
    db.execute(games.delete().where(games.c.id == record.id, *unplayed))


def save_plan(db: Connection, record: GameRecord, plan: str) -> None:
    """Remember the plan that the hints follow."""
    db.execute(games.update().where(games.c.id == record.id), {"plan": plan})


def set_left_at(db: Connection, record: GameRecord, when: float | None) -> None:
    """Note when a game was left, or that it was not after all."""
    db.execute(games.update().where(games.c.id == record.id), {"left_at": when})


def follow_scoring_option(db: Connection, player_id: str) -> None:
    """Let the games on the player's tables drop the scoring that a link gave them."""
    on_table = select(seats.c.game_id).where(seats.c.player_id == player_id)
    db.execute(games.update().where(games.c.id.in_(on_table)), {"scoring": None})


def mark_peeked(db: Connection, record: GameRecord, when: float) -> None:
    """Note that the player has had help that sees every card, unless that is known."""
    first_time = games.c.id == record.id, games.c.peeked_at.is_(None)
    db.execute(games.update().where(*first_time), {"peeked_at": when})
