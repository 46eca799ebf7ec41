"""Settles which game is on a table when the server has another there."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from kabal.app.exchange import MOST_SEEN, OfferedTable
from kabal.app.reading import ShapeError, read
from kabal.app.records import for_sorting, game_name
from kabal.app.saves import GameRecord, TableRecord
from kabal.app.swapping import LASTING_NOTICES, discard_if_unplayed
from kabal.browser.rows import TABLE, RowSaves


class _Standing(NamedTuple):
    seen: tuple[str, ...] = ()
    """The game that the server last had on this table, and those offered since."""
    is_played: bool = False
    """Moves have been made here since then."""


class TableCopies:
    """A device's tables, and what it knows of the server's."""

    def __init__(self, saves: RowSaves) -> None:
        self._saves = saves

    def games_to_offer(self) -> list[str]:
        """Name the games on the tables that have changed, as the server may lack them."""
        ids = [table.game_id for table in self._unsent().values()]
        return sorted(record.id for record in self._saves.games(ids))

    def offer(self, games: Collection[str]) -> dict[str, object]:
        """Spell the changed tables whose games are among these."""
        offered: dict[str, object] = {}
        for game, table in self._unsent().items():
            if table.game_id in games:
                seen, is_played = self._standing(game)
                seen = tuple(dict.fromkeys([*seen[:1], *seen[2 - MOST_SEEN :], table.game_id]))
                self._mark(game, _Standing(seen, is_played), is_sent=False)
                plain = {**table._asdict(), "seen": list(seen)}
                try:
                    read(OfferedTable, plain)
                except ShapeError:
                    # A damaged table would have the whole offer refused.
                    self._mark(game, _Standing(), is_sent=True)
                else:
                    offered[game] = plain
        return offered

    def note_play(self, record: GameRecord) -> None:
        """Note that moves were made in a game, which gives it a claim to its table."""
        game = game_name(record)
        if (table := self._saves.tables().get(game)) and table.game_id == record.id:
            standing = self._standing(game)._replace(is_played=True)
            self._mark(game, standing, is_sent=TABLE + game not in self._saves.unsent)

    def tell(self, game: str, notice: str, set_aside: str | None = None) -> None:
        """Leave a notice for a table's page."""
        if table := self._saves.tables().get(game):
            in_play = self._saves.on_table(game)
            revision = in_play.revision if in_play else None
            news = TableRecord(table.game_id, revision, None, set_aside, notice)
            self._saves.save_table(game, news)

    def part(self, mine: GameRecord, theirs: GameRecord) -> None:
        """Tell that a game has become two. What the player has before them stays there."""
        game = game_name(mine)
        table, other = self._saves.tables().get(game), mine
        if table and table.game_id == theirs.id:
            self._saves.save_table(game, TableRecord(mine.id))
            self.note_play(mine)
            other = theirs
        self.tell(game, "forked", other.id if other.won_at is None else None)

    def take_in(self, tables: Mapping[str, TableRecord], refused: Collection[str]) -> bool:
        """Take in the server's tables, and return whether one here must be offered at once."""
        again = False
        for game in sorted(tables.keys() | self._saves.tables().keys()):
            again |= self._settle(game, tables.get(game), refused)
        return again

    def _settle(self, game: str, theirs: TableRecord | None, refused: Collection[str]) -> bool:
        mine, standing = self._saves.tables().get(game), self._standing(game)
        is_sent = TABLE + game not in self._saves.unsent
        here, there = self._game_on(mine), self._game_on(theirs)
        if mine is None or here is None:
            if theirs and there:
                self._take(game, theirs)
            else:
                self._mark(game, standing, is_sent=True)
        elif theirs and theirs.game_id == here.id:
            if is_sent:
                self._saves.save_table(game, theirs)
            self._mark(game, _Standing((here.id,)), is_sent=is_sent or mine == theirs)
        elif theirs is None or theirs.game_id in standing.seen:
            # The server has yet to hear of this game, or will not have it.
            self._mark(game, standing, is_sent=is_sent or here.id in refused)
        elif there and not standing.is_played and here.id in standing.seen[:1]:
            self._take(game, theirs)
        elif there and _rank(there) > _rank(here):
            self._take(game, theirs)
            return self._set_aside(game, here)
        else:
            self._mark(game, _Standing((theirs.game_id,), is_played=True), is_sent=False)
            if there:
                self._set_aside(game, there)
            return True
        return False

    def _take(self, game: str, theirs: TableRecord) -> None:
        """Follow the server, but keep a notice that it has not heard of."""
        mine, is_sent = self._saves.tables().get(game), TABLE + game not in self._saves.unsent
        self._saves.save_table(game, theirs)
        self._mark(game, _Standing((theirs.game_id,)), is_sent=True)
        if mine and mine.notice in LASTING_NOTICES and not is_sent:
            other = mine.game_id if mine.set_aside == theirs.game_id else mine.set_aside
            self.tell(game, mine.notice, other)
        discard_if_unplayed(self._saves, self._game_on(mine))

    def _set_aside(self, game: str, record: GameRecord) -> bool:
        """Offer a way back to a game that lost its table, if it was under way."""
        discard_if_unplayed(self._saves, record)
        is_under_way = record.revision != 0 and record.won_at is None
        if is_under_way and self._saves.tables()[game].notice not in LASTING_NOTICES:
            self.tell(game, "elsewhere", record.id)
        return TABLE + game in self._saves.unsent

    def _game_on(self, table: TableRecord | None) -> GameRecord | None:
        return next(iter(self._saves.games([table.game_id])), None) if table else None

    def _unsent(self) -> dict[str, TableRecord]:
        tables = self._saves.tables().items()
        return {game: table for game, table in tables if TABLE + game in self._saves.unsent}

    def _standing(self, game: str) -> _Standing:
        try:
            return read(_Standing, self._saves.agreed(TABLE + game) or {})
        except ShapeError:
            return _Standing()

    def _mark(self, game: str, standing: _Standing, *, is_sent: bool) -> None:
        self._saves.mark(TABLE + game, standing._asdict(), is_sent=is_sent)


def _rank(record: GameRecord) -> tuple[bool, float]:
    """A deal that nobody has touched never displaces a game."""
    return record.revision != 0, for_sorting(record.played_at)
