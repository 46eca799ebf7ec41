"""A player's games in the order of their changes, for devices to catch up with.

A move only sets a game's stamp to `UNSTAMPED`, and so needs no lock. The next exchange, which
holds the player's lock, gives it a real one.
"""

import re
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from kabal.app.saves import GameRecord
from kabal.app.versions import LINEAGE, Version, traced
from kabal.server.store.players import HAS_TOKEN, LOCK, hashed
from kabal.server.store.tables import UNSTAMPED, games, players

ROW_BYTES = 300
_LOCK = LOCK.where(HAS_TOKEN).returning(players.c.id, players.c.options, players.c.stamp)
_SET_STAMP = players.update().where(players.c.id == bindparam("player"))
_MINE = games.c.player_id == bindparam("player")
_COLUMNS = *(games.c[field] for field in GameRecord._fields), games.c.lineage, games.c.stamp
_LOCKED = select(*_COLUMNS).where(_MINE).with_for_update(key_share=True)
_BY_ID = _LOCKED.where(games.c.id.in_(bindparam("ids", expanding=True)))
# Nearly every exchange has one game, and a list of ids is compiled anew each time.
_BY_ONE_ID = _LOCKED.where(games.c.id == bindparam("ids"))
_SINCE = (
    _LOCKED.where(games.c.stamp > bindparam("since"))
    .order_by(games.c.stamp)
    .limit(bindparam("most"))
)
_INSERT = games.insert()
_UPDATE = games.update().where(_MINE, games.c.id == bindparam("game_id"))


class Stored(NamedTuple):
    """A game's row. The record is unchecked."""

    record: GameRecord
    lineage: str
    stamp: int

    def version(self) -> Version:
        """Add the moves made on the server to the lineage. The record's shape must be sound."""
        is_sound = isinstance(self.lineage, str) and re.fullmatch(LINEAGE, self.lineage)
        lineage = traced(self.lineage if is_sound else "", self.record.revision, set())
        return Version(self.record._replace(plan=""), lineage)


class Changes:
    """One locked player's changes. `finish` must be called before the commit."""

    def __init__(self, db: Connection, player_id: str, options: str, stamp: int) -> None:
        self.db, self.player_id, self.options = db, player_id, options
        self.stamp = self._first_stamp = stamp
        self._mine = {"player": player_id}
        self.added_bytes = 0
        """What has been stored beyond the moves, which are counted as they are replayed."""

    @staticmethod
    def lock(db: Connection, token: str) -> "Changes | None":
        """Find and lock a token's player."""
        row = db.execute(_LOCK, {"token": hashed(token)}).first()
        return Changes(db, *row) if row else None

    def games(self, ids: list[str]) -> dict[str, Stored]:
        """Read and lock some games."""
        query, wanted = (_BY_ONE_ID, ids[0]) if len(ids) == 1 else (_BY_ID, ids)
        rows = self.db.execute(query, {**self._mine, "ids": wanted}) if ids else ()
        return {row[0]: self._stored(row) for row in rows}

    def since(self, stamp: int, most: int) -> list[Stored]:
        """Read and lock the games that changed next after a stamp."""
        rows = self.db.execute(_SINCE, {**self._mine, "since": stamp, "most": most})
        return [self._stored(row) for row in rows]

    def save(self, version: Version, stored: Stored | None) -> int:
        """Write what differs from the stored game, and return its stamp."""
        record, lineage = version
        self.added_bytes += len(lineage) + (-len(str(stored.lineage)) if stored else ROW_BYTES)
        if stored is None:
            row = {"player_id": self.player_id, **record._asdict(), "lineage": lineage}
            self.db.execute(_INSERT, {**row, "stamp": self.next_stamp()})
            return self.stamp
        old = stored.record
        if (old.revision, old.peeked_at) == (record.revision, record.peeked_at):
            record = record._replace(plan=old.plan)
        if (record, lineage) == stored[:2] and stored.stamp != UNSTAMPED:
            return stored.stamp
        fields = zip(GameRecord._fields, record, old, strict=True)
        changes = {field: value for field, value, before in fields if value != before}
        changes |= {"lineage": lineage, "stamp": self.next_stamp()}
        self.db.execute(_UPDATE, {**self._mine, "game_id": record.id, **changes})
        return self.stamp

    def pass_over(self, damaged: Stored) -> int:
        """Stamp a game that cannot be sent, so that it is not read again."""
        stamp = {"game_id": damaged.record.id, "stamp": self.next_stamp()}
        self.db.execute(_UPDATE, {**self._mine, **stamp})
        return self.stamp

    def next_stamp(self) -> int:
        """Give out a stamp."""
        # The clock keeps a database that was restored from giving out the same stamps again.
        self.stamp = max(self.stamp + 1, int(time.time() * 1000))
        return self.stamp

    def finish(self) -> None:
        """Store the last stamp that was given out."""
        if self.stamp != self._first_stamp:
            self.db.execute(_SET_STAMP, {**self._mine, "stamp": self.stamp})

    def _stored(self, row: Sequence[Any]) -> Stored:
        *record, lineage, stamp = row
        # A damaged row gets a new stamp, like one that has changed.
        is_given = isinstance(stamp, int) and stamp <= self.stamp
        return Stored(GameRecord._make(record), lineage, stamp if is_given else UNSTAMPED)
