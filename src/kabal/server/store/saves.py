"""A player's saves in SQL. Each query names the player, so none can reach another's game."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    bindparam,
    cast,
    column,
    func,
    select,
    table,
)

from kabal.app.saves import (
    GameRecord,
    Mark,
    PastGame,
    Place,
    Progress,
    TableRecord,
    is_sound_progress,
)
from kabal.server.store.players import hashed
from kabal.server.store.tables import (
    UNSTAMPED,
    devices,
    games,
    notes,
    players,
    put,
    put_all,
    seats,
    shelves,
)

_ROWS_AT_A_TIME = 200
_COLUMNS = [games.c[field] for field in GameRecord._fields]
_MINE = games.c.player_id == bindparam("player")
_SEATED = select(*_COLUMNS).join_from(seats, games).where(seats.c.game == bindparam("kind"))
_SEATED_BY_PLAYER = _SEATED.where(seats.c.player_id == bindparam("player"))
_SEATED_BY_TOKEN = (
    _SEATED.add_columns(players.c.id, players.c.options)
    .join(players, players.c.id == seats.c.player_id)
    .join(devices, devices.c.player_id == players.c.id)
    .where(devices.c.token_hash == bindparam("token"))
)
_HISTORY = select(*(games.c[field] for field in PastGame._fields)).where(_MINE)
_DAYS_WON = (
    select(games.c.day)
    .distinct()
    .where(_MINE, games.c.day.is_not(None), games.c.won_at.is_not(None))
)
_TABLES = select(seats.c.game, *(seats.c[field] for field in TableRecord._fields))
# SQLite keeps whatever a damaged row holds, and a cast makes a number of it.
_SHELVES = select(shelves.c.shelf, *(cast(shelves.c[field], BigInteger) for field in Place._fields))
_MY_TABLES = _TABLES.where(seats.c.player_id == bindparam("player"))
_MY_SHELVES = _SHELVES.where(shelves.c.player_id == bindparam("player"))
_MY_PROGRESS = notes.c.player_id == bindparam("player")
_PROGRESS = select(notes.c.name, notes.c.at, notes.c.text).where(_MY_PROGRESS)
# Without the columns' types, so that a damaged game can change hands as it is.
_INSERT = table(games.name, *map(column, games.c.keys())).insert()
_UPDATE = games.update().where(_MINE, games.c.id == bindparam("game_id"))
_UPDATE_IF = _UPDATE.where(games.c.revision == bindparam("if_revision"))


class SqlSaves:
    """`kabal.app.saves.Saves`, on a connection."""

    def __init__(self, db: Connection, player_id: str, options: str | None = None) -> None:
        """`options` saves reading them again."""
        self.db, self.player_id, self._options = db, player_id, options
        self._mine = {"player": player_id}
        self._read_ahead: dict[str, GameRecord] = {}

    @staticmethod
    def at_table(db: Connection, token: str, game: str) -> "SqlSaves | None":
        """Find a token's player and their game on a table, in one query."""
        row = db.execute(_SEATED_BY_TOKEN, {"token": hashed(token), "kind": game}).first()
        if row is None:
            return None
        saves = SqlSaves(db, *row[-2:])
        saves._read_ahead[game] = GameRecord._make(row[:-2])
        return saves

    def options(self) -> str:
        if self._options is None:
            query = select(players.c.options).where(players.c.id == self.player_id)
            self._options = str(self.db.scalar(query))
        return self._options

    def save_options(self, text: str) -> None:
        self.db.execute(players.update().where(players.c.id == self.player_id), {"options": text})
        self._options = text

    def shelves(self) -> dict[str, Place]:
        rows = self.db.execute(_MY_SHELVES, self._mine)
        return {name: Place(*place) for name, *place in rows}

    def save_shelf(self, name: str, place: Place) -> None:
        put(self.db, shelves, player_id=self.player_id, shelf=name, **place._asdict())

    def progress(self, prefix: str = "") -> dict[str, Progress]:
        # LIKE would ignore case on SQLite, and a range depends on PostgreSQL's collation.
        return self._progress_where(func.substr(notes.c.name, 1, len(prefix)) == prefix)

    def progress_under(self, keys: Collection[str]) -> dict[str, Progress]:
        wanted = [key for key in keys if key.isprintable()]
        return self._progress_where(notes.c.name.in_(wanted)) if wanted else {}

    def progress_count(self) -> int:
        return self.db.scalar(select(func.count()).where(_MY_PROGRESS), self._mine) or 0

    def save_progress(self, key: str, progress: Progress) -> None:
        self.save_all_progress({key: progress})

    def save_all_progress(self, progress: Mapping[str, Progress]) -> None:
        mine = {"player_id": self.player_id, "stamp": UNSTAMPED}
        rows = [{**mine, "name": key, **note._asdict()} for key, note in progress.items()]
        put_all(self.db, notes, rows)

    def tables(self) -> dict[str, TableRecord]:
        rows = self.db.execute(_MY_TABLES, self._mine)
        return {game: TableRecord(*record) for game, *record in rows}

    def save_table(self, game: str, table: TableRecord) -> None:
        put(self.db, seats, player_id=self.player_id, game=game, **table._asdict())

    def on_table(self, game: str) -> GameRecord | None:
        if game in self._read_ahead:
            return self._read_ahead.pop(game)
        row = self.db.execute(_SEATED_BY_PLAYER, {**self._mine, "kind": game}).first()
        return GameRecord._make(row) if row else None

    def games(self, ids: Collection[str] | None = None) -> list[GameRecord]:
        query = select(*_COLUMNS).where(_MINE)
        if ids is not None:
            # An address can hold a NUL, which PostgreSQL would choke on.
            query = query.where(games.c.id.in_([each for each in ids if "\0" not in each]))
        return list(map(GameRecord._make, self.db.execute(query, self._mine)))

    def history(self, variant: str, having: Mark | None = None) -> list[PastGame]:
        query = _HISTORY.where(games.c.variant == variant)
        if having:
            query = query.where(games.c[having].is_not(None))
        rows = self.db.execute(query, self._mine).yield_per(_ROWS_AT_A_TIME)
        return list(map(PastGame._make, rows))

    def latest(self, variant: str, count: int) -> list[PastGame]:
        query = _HISTORY.where(games.c.variant == variant).order_by(games.c.created_at.desc())
        return list(map(PastGame._make, self.db.execute(query.limit(count), self._mine)))

    def days_won(self) -> set[str]:
        return set(self.db.scalars(_DAYS_WON, self._mine))

    def add_games(self, records: Sequence[GameRecord]) -> None:
        if rows := [{"player_id": self.player_id, **record._asdict()} for record in records]:
            self.db.execute(_INSERT, rows)

    def change_game(
        self, game_id: str, fields: Mapping[str, object], if_revision: int | None = None
    ) -> bool:
        update, values = _UPDATE, {**self._mine, "game_id": game_id, **fields, "stamp": UNSTAMPED}
        if if_revision is not None:
            update, values["if_revision"] = _UPDATE_IF, if_revision
        return self.db.execute(update, values).rowcount == 1

    def delete_game(self, game_id: str, if_revision: int) -> None:
        unchanged = games.c.id == game_id, games.c.revision == if_revision
        self.db.execute(games.delete().where(_MINE, *unchanged), self._mine)

    def take_out(self, ids: Collection[str] | None = None) -> list[GameRecord]:
        """Delete and return these games, or all, in one step that no move can come between."""
        delete = games.delete().where(_MINE).returning(*_COLUMNS)
        if ids is not None:
            delete = delete.where(games.c.id.in_(ids))
        return list(map(GameRecord._make, self.db.execute(delete, self._mine)))

    def _progress_where(self, condition: ColumnElement[bool]) -> dict[str, Progress]:
        rows = self.db.execute(_PROGRESS.where(condition), self._mine)
        found = ((key, Progress(at, text)) for key, at, text in rows)
        return {key: each for key, each in found if is_sound_progress(key, each)}
