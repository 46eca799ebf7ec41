"""Writes an import or a join a few games at a time, as SQLite has one lock for all players."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from kabal.app.clock import Clock
from kabal.app.export_file import PlayerData
from kabal.app.merging import Merge, Merged
from kabal.app.player import Player
from kabal.engine.errors import N_, KabalError
from kabal.server.invitations import SpentLinkError
from kabal.server.store import players
from kabal.server.store.saves import SqlSaves

logger = logging.getLogger(__name__)

T = TypeVar("T")

GAMES_PER_WRITE = 100


class PartlyMergedError(KabalError):
    """The database failed when part of a merge was done."""


def import_file(database: Engine, player_id: str, merge: Merge, data: PlayerData) -> Merged:
    """Add what a file holds. Its options go with the last games, so a small file is one write."""
    on_table = set(data.on_table.values())
    writes = _in_writes(sorted(data.games, key=lambda record: record.id in on_table))
    for done, records in enumerate(writes):
        with _writing(database, N_("Only some of the games were imported."), done) as db:
            if (player := players.lock_player(db, player_id)) is None:
                raise KabalError(N_("Your data was deleted or moved meanwhile. Try again."))
            if records is writes[-1]:
                Player(SqlSaves(db, *player)).finish_import(merge, records, data)
            else:
                merge.add(SqlSaves(db, *player), records)
    return merge.counts


def join_device(database: Engine, player_id: str, merge: Merge, token: str) -> None:
    """Let a device play as the player, with the games that it had."""
    writes = _in_writes(list(merge.own_ids))
    for done, ids in enumerate(writes):
        with _writing(database, N_("Only some of the games were moved."), done) as db:
            visitor = players.find_player(db, token, lock=True)
            if (owner := players.lock_player(db, player_id)) is None:
                raise SpentLinkError
            if visitor is None:
                players.add_device(db, player_id, token)
            if visitor is None or visitor.id == player_id:
                return
            theirs, own = SqlSaves(db, *visitor), SqlSaves(db, *owner)
            if ids is writes[-1]:
                _move_the_rest(merge, theirs, own)
            else:
                # What is on the table stays there, and can be played, until the last write.
                in_play = {table.game_id for table in theirs.tables().values()}
                merge.add(own, theirs.take_out(set(ids) - in_play))


def _move_the_rest(merge: Merge, theirs: SqlSaves, own: SqlSaves) -> None:
    tables, records = theirs.tables(), theirs.take_out()
    played = {record.id for record in records if record.revision != 0}
    on_table = {game: each.game_id for game, each in tables.items() if each.game_id in played}
    merge.add_last(own, Clock(), records, on_table, theirs.shelves())
    players.move_devices(own.db, theirs.player_id, own.player_id)
    players.delete_player(own.db, theirs.player_id, heir=own.player_id)


@contextmanager
def _writing(database: Engine, excuse: str, writes_done: int) -> Iterator[Connection]:
    started = time.monotonic()
    try:
        with database.begin() as db:
            yield db
    except SQLAlchemyError as error:
        if not writes_done:
            raise
        logger.error("The database failed a merge: %s", getattr(error, "orig", error))
        raise PartlyMergedError(excuse) from error
    # SQLite has no queue for its lock. Those who wait must find it free when they next look.
    time.sleep(min(2 * (time.monotonic() - started), 0.2))


def _in_writes(items: list[T]) -> list[list[T]]:
    """Split from the end, so that the last write is a full one."""
    ends = range(len(items) or 1, 0, -GAMES_PER_WRITE)
    return [items[max(end - GAMES_PER_WRITE, 0) : end] for end in reversed(ends)]
