"""Settles what a device keeps when the server has another copy of a game."""

import secrets
from typing import NamedTuple

from kabal.app.clock import TICK, Clock
from kabal.app.reading import ShapeError, read
from kabal.app.records import checked, game_name, is_sound
from kabal.app.saves import Count, GameRecord
from kabal.app.versions import Lineage, Version, deal_in, descends, joined, play_in, traced
from kabal.browser.rows import GAME, RowSaves
from kabal.browser.table_copies import TableCopies
from kabal.engine.errors import KabalError


class _Standing(NamedTuple):
    lineage: Lineage = ""
    is_refused: bool = False


class GameCopies:
    """A device's games, with their lineages."""

    def __init__(self, saves: RowSaves, clock: Clock, tables: TableCopies) -> None:
        self._saves, self._clock, self._tables = saves, clock, tables
        self._stretches: set[str] = set()

    def version(self, game_id: str) -> Version:
        """Return a game that exists, having noted any moves that were made here."""
        (record,) = self._saves.games([game_id])
        standing = self._standing(game_id)
        lineage = traced(standing.lineage, _revision_of(record), self._stretches)
        if lineage != standing.lineage:
            self._mark(game_id, standing._replace(lineage=lineage), is_sent=False)
            self._tables.note_play(record)
        return Version(record._replace(plan=""), lineage)

    def refused(self, game_id: str) -> bool:
        """Stop offering a game until it changes. Return whether that is news to the player."""
        for record in self._saves.games([game_id]):
            standing = self._standing(game_id)
            self._mark(game_id, standing._replace(is_refused=True), is_sent=True)
            # The table itself tells of a damaged game.
            if not standing.is_refused and is_sound(record):
                self._tables.tell(game_name(record), "refused")
                return True
        return False

    def take_in(self, theirs: Version, *, is_echo: bool) -> bool:
        """Take in the server's copy, and return whether that gave cause to exchange again."""
        record = theirs.record
        if not self._saves.games([record.id]):
            # An unplayed game may have been discarded while it was on its way.
            if not is_echo:
                self._saves.add_games([record])
                self._mark(record.id, _Standing(theirs.lineage), is_sent=True)
            return False
        mine = self.version(record.id)
        if is_echo:
            self._mark(record.id, _Standing(mine.lineage), is_sent=mine == theirs)
            return False
        was_sent = GAME + record.id not in self._saves.unsent
        is_refused = self._standing(record.id).is_refused
        is_alike = play_in(mine.record) == play_in(record)
        if not (_has_sound_shape(mine.record) if is_alike else is_sound(mine.record)):
            self._restore(mine.record, theirs)
            return True
        merged = _merged(mine, theirs) if is_alike or is_sound(record) else _mended(mine, theirs)
        if merged is None:
            self._keep_both(mine.record, theirs)
            return True
        is_sent = merged == theirs or (is_refused and was_sent and merged.lineage == mine.lineage)
        self._store(merged, is_sent=is_sent, is_refused=is_refused and merged != theirs)
        return not is_sent

    def _keep_both(self, mine: GameRecord, theirs: Version) -> None:
        """The server's version keeps the id, so that its players can go on undisturbed."""
        # An import takes games with the same cards and moment of dealing for one and the same.
        created_at = max(self._clock.now(), mine.created_at + TICK)
        copy = mine._replace(id=secrets.token_hex(16), created_at=created_at)
        self._saves.add_games([copy])
        self._store(theirs, is_sent=True)
        self._tables.part(copy, theirs.record)

    def _restore(self, damaged: GameRecord, theirs: Version) -> None:
        """What the damaged copy held is kept under another id, so that it goes into an export."""
        self._saves.add_games([copy := damaged._replace(id=secrets.token_hex(16), variant="")])
        self._mark(copy.id, _Standing(is_refused=True), is_sent=True)
        self._store(theirs, is_sent=True)
        if is_sound(theirs.record):
            self._tables.tell(game_name(theirs.record), "restored")

    def _store(self, version: Version, *, is_sent: bool, is_refused: bool = False) -> None:
        record, lineage = version
        (stored,) = self._saves.games([record.id])
        if (stored.revision, stored.peeked_at) == (record.revision, record.peeked_at):
            record = record._replace(plan=stored.plan)
        self._saves.change_game(record.id, record._asdict())
        self._mark(record.id, _Standing(lineage, is_refused), is_sent=is_sent)

    def _standing(self, game_id: str) -> _Standing:
        try:
            return read(_Standing, self._saves.agreed(GAME + game_id) or {})
        except ShapeError:
            return _Standing()

    def _mark(self, game_id: str, standing: _Standing, *, is_sent: bool) -> None:
        self._saves.mark(GAME + game_id, standing._asdict(), is_sent=is_sent)


def _revision_of(record: GameRecord) -> int:
    try:
        return read(Count, record.revision)
    except ShapeError:
        return 0


def _has_sound_shape(record: GameRecord) -> bool:
    try:
        checked(record)
    except KabalError:
        return False
    return True


def _mended(mine: Version, damaged: Version) -> Version:
    """Return a version that the server will take in place of its own."""
    if mine.lineage != damaged.lineage and descends(mine.lineage, damaged.lineage):
        return mine
    revision = max(mine.record.revision, damaged.record.revision) + 1
    record = joined(mine.record._replace(revision=revision), damaged.record)
    return Version(record, traced(damaged.lineage, revision, set()))


def _merged(mine: Version, theirs: Version) -> Version | None:
    """Return one version that holds the moves of both, if there is one."""
    if deal_in(mine.record) != deal_in(theirs.record):
        return None
    if mine.lineage != theirs.lineage:
        for newer, older in (mine, theirs), (theirs, mine):
            if descends(newer.lineage, older.lineage):
                return Version(joined(newer.record, older.record), newer.lineage)
    # Both made the same moves, and one of them perhaps more.
    for longer, shorter in (mine.record, theirs.record), (theirs.record, mine.record):
        if not shorter.steps or f"{longer.steps};".startswith(f"{shorter.steps};"):
            revision = max(longer.revision, shorter.revision)
            # An open page knows a change by its revision.
            revision += play_in(longer) != play_in(shorter) and revision == shorter.revision
            record = joined(longer._replace(revision=revision), shorter)
            return Version(record, traced(theirs.lineage, revision, set()))
    return None
