"""A player's saves as rows of text, which any store of keys and values can keep.

>>> saves = RowSaves()
>>> saves.save_shelf("spider/suits1 easy", Place(seed=7, taken=2))
>>> saves.commit()
{'shelf/spider/suits1 easy': '[[7,2],false,null]', 'format': 'version 1'}
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from types import NoneType
from typing import Any

from kabal.app.memory import MemorySaves
from kabal.app.reading import read
from kabal.app.saves import GameRecord, Place, Progress, TableRecord, is_sound_progress
from kabal.engine.errors import N_, KabalError

FORMAT = 1
GAME, TABLE, SHELF, PROGRESS, OPTIONS = "game/", "table/", "shelf/", "progress/", "options"
_NOTE, _FORMAT = "sync/", "format"
_PREFIXES = GAME, TABLE, SHELF, PROGRESS, _NOTE
_SCALARS = {str, int, float, NoneType}


class RowSaves(MemorySaves):
    """`Saves` in memory, which tell what rows to write.

    A row is ``[value, is it sent, the version last agreed on]``. The last two are for `Replica`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.unsent: set[str] = set()
        """The keys of the rows that have changed since they were sent to the server."""
        self.changes = 0
        """How often the application's part of a row has been given another value."""
        self._rows: dict[str, str] = {}
        self._agreed: dict[str, object] = {}
        self._before: dict[str, str | None] = {}
        self._holders: dict[str, dict[str, Any]] = {
            "game": self._games,
            "table": self._tables,
            "shelf": self._shelves,
            "progress": self._progress,
        }

    def load(self, rows: Iterable[tuple[str, str | None]]) -> None:
        """Take in stored rows, between transactions. None stands for a deleted one."""
        for key, text in rows:
            if key in {OPTIONS, _FORMAT} or str(key).startswith(_PREFIXES):
                self._take(key, None if text is None else str(text))
        stored = re.fullmatch("version ([0-9]{1,9})", self._rows.get(_FORMAT, ""))
        if stored and int(stored[1]) > FORMAT:
            raise KabalError(N_("A newer Kabal has saved the games here. Reload the page."))

    def commit(self) -> dict[str, str | None]:
        """End a transaction, and return the rows to write, with None for those to delete."""
        if self._before and self._rows:
            self._write(_FORMAT, f"version {FORMAT}")
        before, self._before = self._before, {}
        return {key: self._rows.get(key) for key in before if self._rows.get(key) != before[key]}

    def rollback(self) -> None:
        """Undo all since the last commit."""
        while self._before:
            self._take(*self._before.popitem())

    def clear(self) -> None:
        """Delete everything."""
        for key in list(self._rows):
            self._write(key, None)

    def save_options(self, text: str) -> None:
        self._save(OPTIONS, text)

    def save_shelf(self, name: str, place: Place) -> None:
        self._save(SHELF + name, place)

    def save_progress(self, key: str, progress: Progress) -> None:
        self._save(PROGRESS + key, progress)

    def save_table(self, game: str, table: TableRecord) -> None:
        self._save(TABLE + game, table)

    def on_table(self, game: str) -> GameRecord | None:
        table = self._tables.get(game)
        return (super().on_table(game) or _damaged(table.game_id, "")) if table else None

    def add_games(self, records: Sequence[GameRecord]) -> None:
        for record in records:
            self._save(GAME + record.id, record)

    def change_game(
        self, game_id: str, fields: Mapping[str, Any], if_revision: int | None = None
    ) -> bool:
        record = self._games.get(game_id)
        if record is None or if_revision not in {None, record.revision}:
            return False
        self._save(GAME + game_id, record._replace(**fields))
        return True

    def delete_game(self, game_id: str, if_revision: int) -> None:
        if game_id in self._games and self._games[game_id].revision == if_revision:
            self._write(GAME + game_id, None)

    def delete_progress(self, key: str) -> None:
        """Drop a note that is damaged beyond mending."""
        self._write(PROGRESS + key, None)

    def travelling(self) -> list[str]:
        """List the rows that travel."""
        return list(self._agreed)

    def agreed(self, key: str) -> object:
        """Return what `mark` was last given for a row."""
        return self._agreed.get(key)

    def mark(self, key: str, agreed: object, *, is_sent: bool) -> None:
        """Note how a row stands with the server."""
        if key in self._agreed:
            self._write(key, _spell([self._value(key), is_sent, agreed]))

    def note(self, name: str) -> str | None:
        """Return a text that stays on this device."""
        return self._rows.get(_NOTE + name)

    def save_note(self, name: str, text: str | None) -> None:
        """Set or delete such a text."""
        self._write(_NOTE + name, text)

    def _value(self, key: str) -> object:
        kind, _, name = key.partition("/")
        return self._options if key == OPTIONS else self._holders[kind][name]

    def _save(self, key: str, value: object) -> None:
        if key not in self._agreed or value != self._value(key):
            self.changes += 1
            self._write(key, _spell([value, False, self._agreed.get(key)]))

    def _write(self, key: str, text: str | None) -> None:
        if text != self._rows.get(key):
            self._before.setdefault(key, self._rows.get(key))
            self._take(key, text)

    def _take(self, key: str, text: str | None) -> None:
        """All changes come this way, so memory holds just what a later load would give."""
        if text is None:
            self._rows.pop(key, None)
        else:
            self._rows[key] = text
        if key == _FORMAT or key.startswith(_NOTE):
            return
        kind, _, name = key.partition("/")
        value, is_sent, agreed = (None, True, None) if text is None else _parse(kind, name, text)
        (self.unsent.discard if is_sent else self.unsent.add)(key)
        if key == OPTIONS:
            self._options = value or "{}"
        elif value is None:
            self._holders[kind].pop(name, None)
        else:
            self._holders[kind][name] = value
        if value is None:
            self._agreed.pop(key, None)
        else:
            self._agreed[key] = agreed


def _spell(row: object) -> str:
    return json.dumps(row, separators=(",", ":"))


def _parse(kind: str, name: str, text: str) -> tuple[Any, bool, object]:
    """Read a row. A damaged game or table gets a stand-in, which the application knows as such."""
    try:
        value, is_sent, agreed = json.loads(text)
        if kind == "game":
            # The application checks a game when it uses it, which keeps loading quick.
            value = GameRecord._make(value)
            if value.id != name or not _SCALARS.issuperset(map(type, value)):
                return _damaged(name, text), False, None
        elif kind == "table":
            value = read(TableRecord, TableRecord._make(value)._asdict())
        elif kind == "shelf":
            value = read(Place, Place._make(min(each, 2**53 - 1) for each in value)._asdict())
        elif kind == "progress":
            value = Progress._make(value)
            if not is_sound_progress(name, value):
                return None, False, None
        else:
            value = read(str, value)
    except (ValueError, TypeError, RecursionError):
        stand_in = {"game": _damaged(name, text), "table": TableRecord("")}.get(kind)
        return stand_in, stand_in is None and kind != "progress", None
    return value, is_sent is True, agreed


def _damaged(game_id: str, text: str) -> GameRecord:
    """Keep what the row held, so that it goes into an export."""
    return GameRecord(game_id, "", "", None, 0.0, 0.0, steps=text, revision=1)
