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
from kabal.app.progress import check_room, merge_progress, news_in
from kabal.app.saves import Progress
from kabal.engine.errors import N_, KabalError
from kabal.server.invitations import SpentLinkError
from kabal.server.store import players
from kabal.server.store.saves import SqlSaves

logger = logging.getLogger(__name__)

T = TypeVar("T")

GAMES_PER_WRITE = 100
NOTES_PER_WRITE = 500


class PartlyMergedError(KabalError):
    """The database failed when part of a merge was done."""


def import_file(database: Engine, player_id: str, merge: Merge, data: PlayerData) -> Merged:
    """Add what a file holds. Its options go with the last games, so a small file is one write."""
    on_table = set(data.on_table.values())
    writes = _in_writes(
        sorted(data.games, key=lambda record: record.id in on_table), GAMES_PER_WRITE
    )
    excuse = N_("Only some of the games were imported.")
    *early, last = _notes_in_writes(database, player_id, data.progress)
    _add_notes(database, player_id, early, excuse)
    for done, records in enumerate(writes, len(early)):
        with _writing(database, excuse, done) as db:
            saves = _locked_saves(db, player_id)
            if records is writes[-1]:
                Player(saves).finish_import(merge, records, data._replace(progress=last))
            else:
                merge.add(saves, records)
    return merge.counts


def join_device(database: Engine, player_id: str, merge: Merge, token: str) -> None:
    """Let a device play as the player, with the games and the progress that it had."""
    excuse = N_("Only some of the games were moved.")
    with database.connect() as db:
        visitor = players.find_player(db, token)
        brought = SqlSaves(db, *visitor).progress() if visitor else {}
    # The last write looks for what is left, as the device may have more by then.
    early = _notes_in_writes(database, player_id, brought)[:-1]
    _add_notes(database, player_id, early, excuse)
    writes = _in_writes(list(merge.own_ids), GAMES_PER_WRITE)
    for done, ids in enumerate(writes, len(early)):
        with _writing(database, excuse, done) as db:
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
    merge_progress(own, news_in(theirs.progress(), own.progress()))
    tables, records = theirs.tables(), theirs.take_out()
    played = {record.id for record in records if record.revision != 0}
    on_table = {game: each.game_id for game, each in tables.items() if each.game_id in played}
    merge.add_last(own, Clock(), records, on_table, theirs.shelves())
    players.move_devices(own.db, theirs.player_id, own.player_id)
    players.delete_player(own.db, theirs.player_id, heir=own.player_id)


def _notes_in_writes(
    database: Engine, player_id: str, brought: dict[str, Progress]
) -> list[dict[str, Progress]]:
    """Split what is news to a player, or refuse it before anything is written."""
    with database.connect() as db:
        own = SqlSaves(db, player_id).progress() if brought else {}
    check_room(own, brought)
    return list(map(dict, _in_writes(list(news_in(brought, own).items()), NOTES_PER_WRITE)))


def _add_notes(
    database: Engine, player_id: str, writes: list[dict[str, Progress]], excuse: str
) -> None:
    for done, notes in enumerate(writes):
        with _writing(database, excuse, done) as db:
            merge_progress(_locked_saves(db, player_id), notes)


def _locked_saves(db: Connection, player_id: str) -> SqlSaves:
    if (player := players.lock_player(db, player_id)) is None:
        raise KabalError(N_("Your data was deleted or moved meanwhile. Try again."))
    return SqlSaves(db, *player)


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


def _in_writes(items: list[T], size: int) -> list[list[T]]:
    """Split from the end, so that the last write is a full one."""
    ends = range(len(items) or 1, 0, -size)
    return [items[max(end - size, 0) : end] for end in reversed(ends)]
