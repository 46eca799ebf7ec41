"""Adds games to a player's own: those of a file, or of a device that joins.

SQLite has one lock for all players. So nothing is replayed here, and the games are written a few
at a time. Whatever cuts that short loses no game, and merging again finishes the work.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, Engine

from kabal.app.belongings import Belongings, SpentLinkError, places_of
from kabal.app.options import Player, change_options
from kabal.app.records import is_sound
from kabal.app.table import set_aside
from kabal.engine.errors import N_, KabalError
from kabal.server.store import games, handover, players, shelves
from kabal.server.store.games import GameRecord

T = TypeVar("T")
_Identity = tuple[float, str]

GAMES_PER_WRITE = 100


class Merged(NamedTuple):
    """How many played games were new, had come further, or were there already."""

    added: int
    updated: int
    known: int


class Pairing(NamedTuple):
    """What two sets of games have in common."""

    own_ids: dict[_Identity, str]
    own_in_doubt: list[GameRecord]
    brought_in_doubt: list[GameRecord]
    """Copies of one game that differ. Only a replay tells whether one of them is damaged."""


def pair(own: list[GameRecord], brought: list[GameRecord]) -> Pairing:
    """Find the games that are brought though they are there already."""
    twins = {_identity(record): record for record in own}
    pairs = [(twins[key], record) for record in brought if (key := _identity(record)) in twins]
    differing = [(twin, record) for twin, record in pairs if _play_in(twin) != _play_in(record)]
    return Pairing(
        {key: twin.id for key, twin in twins.items()},
        [twin for twin, _ in differing],
        [record for _, record in differing],
    )


def damaged_ids(records: list[GameRecord]) -> list[str]:
    """Replay games, and name those that fail."""
    return [record.id for record in records if not is_sound(record)]


@dataclass
class Merger:
    """One merge into a player's games."""

    database: Engine
    player_id: str
    own_ids: dict[_Identity, str]
    damaged: Collection[str]
    has_written: bool = False

    def take_file(self, brought: Belongings) -> Merged:
        """Add what a file holds. Bringing the same twice changes nothing."""
        added = updated = 0
        # The options and the seats are written with the last games, so a small file is one write.
        *earlier, last = _in_writes(sorted(brought.games, key=lambda g: g.id in brought.on_table))
        for records in (*earlier, last):
            with self._writing() as db:
                if (player := players.lock_player(db, self.player_id)) is None:
                    raise KabalError(N_("Your data was deleted or moved meanwhile. Try again."))
                new, caught_up = self._copy(db, records, brought.on_table)
                added, updated = added + _count_played(new), updated + caught_up
                if records is last:
                    change_options(db, Player.of(player), brought.options)
                    self._advance(db, brought.shelves)
        return Merged(added, updated, _count_played(brought.games) - added - updated)

    def take_device(self, token: str) -> None:
        """Let a device play as the player, with the games that it had."""
        with self.database.connect() as db:
            visitor = players.find_player(db, token)
            ids = handover.game_ids(db, visitor.id) if visitor else []
        for some in _in_writes(ids)[:-1]:
            with self._writing() as db:
                if (visitor := self._lock_both(db, token)) is None or visitor.id == self.player_id:
                    break
                still_theirs = {
                    record.id
                    for record in handover.games_by_id(db, some)
                    if record.player_id == visitor.id
                }
                # What is on the table stays there, and can be played, until the last write.
                self._move(db, still_theirs - games.seated_ids(db, visitor.id))
        with self._writing() as db:
            if (visitor := self._lock_both(db, token)) is None:
                players.add_device(db, self.player_id, token)
            elif visitor.id != self.player_id:
                self._absorb(db, visitor.id)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        started = time.monotonic()
        with self.database.begin() as db:
            yield db
        self.has_written = True
        # SQLite has no queue for its lock. Those who wait must find it free when they next look.
        time.sleep(min(2 * (time.monotonic() - started), 0.2))

    def _lock_both(self, db: Connection, token: str) -> players.PlayerRecord | None:
        visitor = players.find_player(db, token, lock=True)
        if players.lock_player(db, self.player_id) is None:
            raise SpentLinkError
        return visitor

    def _copy(
        self, db: Connection, records: list[GameRecord], on_table: set[str]
    ) -> tuple[list[GameRecord], int]:
        twins, added, updated, wished = self._twins(db, records), [], 0, []
        for record in records:
            if own := twins.get(_identity(record)):
                updated += self._catch_up(db, own, record)
            else:
                own = record._replace(id=self._id_for(record), player_id=self.player_id)
                twins[_identity(record)] = own
                added.append(own)
            if record.id in on_table:
                wished.append(own.id)
        games.add_game(db, *added)
        for game_id in wished:
            _bring_to_table(db, game_id, is_news=any(new.id == game_id for new in added))
        return added, updated

    def _move(self, db: Connection, ids: Collection[str]) -> dict[str, GameRecord]:
        """Take games over. Return, by their ids, the games that they have become."""
        handover.give(db, ids, self.player_id)
        records = handover.games_by_id(db, ids)
        twins = self._twins(db, records)
        become = {record.id: twins.get(_identity(record), record) for record in records}
        doubles = [record for record in records if become[record.id].id not in ids]
        for record in doubles:
            self._catch_up(db, become[record.id], record)
        handover.delete_games(db, [record.id for record in doubles])
        return become

    def _absorb(self, db: Connection, visitor_id: str) -> None:
        on_table = handover.games_by_id(db, games.seated_ids(db, visitor_id))
        become = self._move(db, set(handover.game_ids(db, visitor_id)))
        for record in on_table:
            if record.revision != 0:
                _bring_to_table(db, become[record.id].id)
        self._advance(db, places_of(db, visitor_id))
        players.move_devices(db, visitor_id, self.player_id)
        players.delete_player(db, visitor_id)

    def _advance(self, db: Connection, places: dict[str, shelves.Place]) -> None:
        for shelf, place in places.items():
            shelves.advance_to(db, self.player_id, shelf, place)

    def _twins(self, db: Connection, records: list[GameRecord]) -> dict[_Identity, GameRecord]:
        """Read the player's own copies of these games, as they are now."""
        ids = [self.own_ids.get(_identity(record)) or self._id_for(record) for record in records]
        found = handover.games_by_id(db, ids)
        return {_identity(own): own for own in found if own.player_id == self.player_id}

    def _id_for(self, record: GameRecord) -> str:
        """Two imports at once give a game the same id, so the later finds it there."""
        return players.hashed(f"{self.player_id} {_identity(record)}")[:32]

    def _catch_up(self, db: Connection, own: GameRecord, brought: GameRecord) -> bool:
        """Replace the stored copy of a game if it is damaged, or if a sound one is further on."""
        if _play_in(own) == _play_in(brought) or brought.id in self.damaged:
            return False
        if brought.peeked_at is not None:
            games.mark_peeked(db, own, brought.peeked_at)
        newer = brought._replace(id=own.id, player_id=own.player_id, last_batch="")
        if own.id not in self.damaged:
            left_at = min(
                (at for at in (own.left_at, brought.left_at) if at is not None), default=None
            )
            if not _is_further(brought, own):
                if left_at != own.left_at:
                    games.set_left_at(db, own, left_at)
                return False
            # A later revision tells an open tab to catch up.
            revision = max(own.revision + 1, brought.revision)
            newer = newer._replace(revision=revision, peeked_at=own.peeked_at, left_at=left_at)
        return games.update_game(db, own, newer)


def _in_writes(items: list[T]) -> list[list[T]]:
    starts = range(0, len(items) or 1, GAMES_PER_WRITE)
    return [items[start : start + GAMES_PER_WRITE] for start in starts]


def _identity(record: GameRecord) -> _Identity:
    return record.created_at, record.cards


def _count_played(records: list[GameRecord]) -> int:
    return sum(record.revision != 0 for record in records)


def _play_in(record: GameRecord) -> GameRecord:
    """Blank out what differs between two copies that have been played alike."""
    return record._replace(id="", player_id="", last_batch="", plan="")


def _is_further(brought: GameRecord, own: GameRecord) -> bool:
    """Whether it is the only one won, or else ahead in steps or time and behind in neither."""
    if own.won_at is not None or brought.won_at is not None:
        return own.won_at is None
    steps, own_steps = (len(each.steps.replace(";", " ").split()) for each in (brought, own))
    leads = steps - own_steps, brought.elapsed_ms - own.elapsed_ms
    return min(leads) >= 0 and max(leads) > 0


def _bring_to_table(db: Connection, game_id: str, *, is_news: bool = True) -> None:
    """Seat a game that was on another table. If one is under way here, it gets a way back."""
    for record in handover.games_by_id(db, [game_id]):
        seated = games.seated_game(db, record.player_id, record.game)
        if seated is None or (seated.revision == 0 and seated.id != record.id):
            # It was never left, which `put_on_table` would take for granted.
            games.seat(db, record)
            if seated:
                games.discard_if_unplayed(db, seated)
        elif is_news and record.revision != 0 and record.won_at is None:
            set_aside(db, record)
