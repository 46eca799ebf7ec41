"""Adds games to a player's own: those of a file, or of a device that joins.

Nothing is replayed here, and the games can be added a few at a time. Whatever cuts that short
loses no game, and merging again finishes the work.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from kabal.app.clock import Clock
from kabal.app.records import update_game
from kabal.app.saves import GameRecord, Place, Saves
from kabal.app.swapping import bring_from_elsewhere


class Merged(NamedTuple):
    """How many played games were new, had come further, or were there already."""

    added: int = 0
    updated: int = 0
    known: int = 0


@dataclass
class Merge:
    """One merge. Before `add`, the host replays the games `in_doubt` and fills in `damaged`."""

    own_ids: dict[str, str] = field(default_factory=dict)
    """The id that each brought game has, or gets, among the player's own."""
    in_doubt: list[GameRecord] = field(default_factory=list)
    """Copies of one game that differ. Only a replay tells whether one of them is damaged."""
    damaged: set[GameRecord] = field(default_factory=set)
    counts: Merged = field(default_factory=Merged)
    is_join: bool = False
    """A joining device loses its tables, so even a game that is known gets a way back."""

    @staticmethod
    def of(own: list[GameRecord], brought: list[GameRecord], *, is_join: bool = False) -> "Merge":
        """Find the games that are brought though they are there already.

        Copies made before ids travelled have different ones, and are known by their origin.
        """
        by_id, by_origin = {each.id: each for each in own}, {_origin(each): each for each in own}
        merge = Merge(is_join=is_join)
        for record in brought:
            twin = by_id.get(record.id)
            if twin is None or (
                twin.created_at != record.created_at and twin.cards != record.cards
            ):
                game_id = id_from_origin(record) if twin else record.id
                twin = by_origin.setdefault(_origin(record), record._replace(id=game_id))
            merge.own_ids[record.id] = twin.id
            if _play_in(twin) != _play_in(record):
                merge.in_doubt += twin, record
        return merge

    def add(self, saves: Saves, records: list[GameRecord]) -> None:
        """Add some of the brought games. Bringing the same twice changes nothing."""
        ids = [self.own_ids.setdefault(record.id, record.id) for record in records]
        stored = {own.id: own for own in saves.games(ids)}
        new, copies = [], []
        for game_id, record in zip(ids, records, strict=True):
            if game_id in stored:
                copies.append((stored[game_id], record))
            else:
                stored[game_id] = record._replace(id=game_id)
                new.append(stored[game_id])
        saves.add_games(new)
        added, updated, known = self.counts
        for own, record in copies:
            if self._catch_up(saves, own, record):
                updated += 1
            else:
                known += record.revision != 0
        self.counts = Merged(added + sum(each.revision != 0 for each in new), updated, known)

    def add_last(
        self,
        saves: Saves,
        clock: Clock,
        records: list[GameRecord],
        on_table: Mapping[str, str],
        shelves: Mapping[str, Place],
    ) -> None:
        """Add the last games, among them those that were on tables, and the places on shelves."""
        wanted = {self.own_ids.get(game_id, game_id): game for game, game_id in on_table.items()}
        familiar = set() if self.is_join else {own.id for own in saves.games(wanted)}
        self.add(saves, records)
        for own in saves.games(wanted):
            bring_from_elsewhere(saves, clock, wanted[own.id], own, is_news=own.id not in familiar)
        reached = saves.shelves()
        for name, place in shelves.items():
            if name not in reached or reached[name].taken < place.taken:
                saves.save_shelf(name, place)

    def _catch_up(self, saves: Saves, own: GameRecord, brought: GameRecord) -> bool:
        """Replace the stored copy of a game if it is damaged, or if a sound one is further on."""
        if _play_in(own) == _play_in(brought) or brought in self.damaged:
            return False
        newer = brought._replace(id=own.id, last_batch="")
        if own.peeked_at is None and brought.peeked_at is not None:
            saves.change_game(own.id, {"peeked_at": brought.peeked_at})
        if own not in self.damaged:
            left_at = min(
                (at for at in (own.left_at, brought.left_at) if at is not None), default=None
            )
            if not _is_further(brought, own):
                if left_at != own.left_at:
                    saves.change_game(own.id, {"left_at": left_at})
                return False
            # A later revision tells an open tab to catch up.
            revision = max(own.revision + 1, brought.revision)
            newer = newer._replace(revision=revision, peeked_at=own.peeked_at, left_at=left_at)
            if own.staked_at is not None:
                newer = newer._replace(staked_at=own.staked_at)
        return update_game(saves, own, newer)


def id_from_origin(record: GameRecord) -> str:
    """Make an id for a game that lacks one of its own. Every import makes the same."""
    return hashlib.sha256(repr(_origin(record)).encode()).hexdigest()[:32]


def _origin(record: GameRecord) -> tuple[float, str]:
    return record.created_at, record.cards


def _play_in(record: GameRecord) -> GameRecord:
    """Blank out what differs between two copies that have been played alike."""
    return record._replace(id="", last_batch="", plan="")


def _is_further(brought: GameRecord, own: GameRecord) -> bool:
    """Whether it is the only one won, or else ahead in steps or time and behind in neither."""
    if own.won_at is not None or brought.won_at is not None:
        return own.won_at is None
    steps, own_steps = (len(each.steps.replace(";", " ").split()) for each in (brought, own))
    leads = steps - own_steps, brought.elapsed_ms - own.elapsed_ms
    return min(leads) >= 0 and max(leads) > 0
