"""Saves in memory."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any

from kabal.app.records import for_sorting
from kabal.app.saves import GameRecord, Mark, PastGame, Place, Progress, TableRecord

_past_fields = attrgetter(*PastGame._fields)


class MemorySaves:
    """`Saves` that last as long as the object. A host can add storage to those that write."""

    def __init__(self) -> None:
        self._options = "{}"
        self._shelves: dict[str, Place] = {}
        self._progress: dict[str, Progress] = {}
        self._tables: dict[str, TableRecord] = {}
        self._games: dict[str, GameRecord] = {}

    def options(self) -> str:
        return self._options

    def save_options(self, text: str) -> None:
        self._options = text

    def shelves(self) -> dict[str, Place]:
        return dict(self._shelves)

    def save_shelf(self, name: str, place: Place) -> None:
        self._shelves[name] = place

    def progress(self, prefix: str = "") -> dict[str, Progress]:
        return {key: it for key, it in self._progress.items() if key.startswith(prefix)}

    def progress_under(self, keys: Collection[str]) -> dict[str, Progress]:
        return {key: self._progress[key] for key in keys if key in self._progress}

    def progress_count(self) -> int:
        return len(self._progress)

    def save_progress(self, key: str, progress: Progress) -> None:
        self._progress[key] = progress

    def save_all_progress(self, progress: Mapping[str, Progress]) -> None:
        for key, note in progress.items():
            self.save_progress(key, note)

    def tables(self) -> dict[str, TableRecord]:
        return dict(self._tables)

    def save_table(self, game: str, table: TableRecord) -> None:
        self._tables[game] = table

    def on_table(self, game: str) -> GameRecord | None:
        table = self._tables.get(game)
        return self._games.get(table.game_id) if table else None

    def games(self, ids: Collection[str] | None = None) -> list[GameRecord]:
        wanted = self._games if ids is None else self._games.keys() & ids
        return [self._games[game_id] for game_id in wanted]

    def history(self, variant: str, having: Mark | None = None) -> list[PastGame]:
        return [
            PastGame._make(_past_fields(record))
            for record in self._games.values()
            if record.variant == variant and (not having or getattr(record, having) is not None)
        ]

    def latest(self, variant: str, count: int) -> list[PastGame]:
        records = [record for record in self._games.values() if record.variant == variant]
        records.sort(key=lambda record: for_sorting(record.created_at), reverse=True)
        return [PastGame._make(_past_fields(record)) for record in records[:count]]

    def days_won(self) -> set[str]:
        return {it.day for it in self._games.values() if it.day and it.won_at is not None}

    def add_games(self, records: Sequence[GameRecord]) -> None:
        self._games.update((record.id, record) for record in records)

    def change_game(
        self, game_id: str, fields: Mapping[str, Any], if_revision: int | None = None
    ) -> bool:
        record = self._games.get(game_id)
        if record is None or if_revision not in {None, record.revision}:
            return False
        self._games[game_id] = record._replace(**fields)
        return True

    def delete_game(self, game_id: str, if_revision: int) -> None:
        if game_id in self._games and self._games[game_id].revision == if_revision:
            del self._games[game_id]
