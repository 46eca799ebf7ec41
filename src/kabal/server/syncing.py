"""The server's half of an exchange: it takes what follows from its own copies, and tells the rest.

It settles no conflict. The device does that when it sees the answer. docs/sync.md has the rules.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from kabal.app.dealing import shelf_names
from kabal.app.exchange import GAMES_PER_PAGE, Offer, OfferedTable
from kabal.app.options import Options, change_options, parse_options, spelt_out
from kabal.app.progress import news_in, room_for_progress, sound_notes
from kabal.app.reading import ShapeError, read
from kabal.app.records import checked, game_name
from kabal.app.saves import ID_PATTERN, Place, TableRecord
from kabal.app.swapping import discard_if_unplayed
from kabal.app.versions import Version, descends, joined, last_revision
from kabal.engine.errors import KabalError
from kabal.server.store.changes import ROW_BYTES, Changes, Stored
from kabal.server.store.note_changes import notes_since, save_notes
from kabal.server.store.saves import SqlSaves
from kabal.server.store.tables import UNSTAMPED

_PAGE_BYTES = 200_000
_shelf_names = cache(shelf_names)

Json = dict[str, Any]


def readable_games(offer: Offer) -> list[Version]:
    """Return the offered games whose shape is sound. They have yet to be replayed."""
    versions = []
    for game_id, game in offer.games.items():
        with suppress(ShapeError):
            record, lineage = read(Version, game, ignore_unknown=True)
            is_named = record.id == game_id and re.fullmatch(ID_PATTERN, record.last_batch or "-")
            if is_named and record.revision == last_revision(lineage):
                versions.append(Version(record._replace(plan=""), lineage))
    return versions


def _is_afresh(offer: Offer, changes: Changes) -> bool:
    """Whether the device has another player's games, or knows of changes that were lost here."""
    return (
        offer.player != changes.player_id or max(offer.since, offer.progress_since) > changes.stamp
    )


def exchange(changes: Changes, offer: Offer, playable: list[Version]) -> Json:
    """Store what can be taken of an offer, and return the answer."""
    if afresh := _is_afresh(offer, changes):
        offer, playable = Offer(1, changes.player_id, 0, {}, {}, {}, {}), []
    saves = SqlSaves(changes.db, changes.player_id, changes.options)
    offered = {version.record.id: version for version in playable}
    held = _take_games(changes, offer, offered)
    tables = saves.tables()
    for game, table in offer.tables.items():
        if table.game_id in offered and game_name(held[table.game_id].record) == game:
            tables[game] = _take_table(saves, game, table, tables.get(game))
    if offer.options:
        wanted = vars(parse_options(saves.options())) | spelt_out(offer.options)
        change_options(saves, vars(read(Options, wanted, ignore_unknown=True)))
    since, more = _add_changes(changes, offer.since, held)
    progress, progress_since, more_progress = _exchange_progress(changes, saves, offer)
    changes.finish()
    return {
        "deleted": False,
        "afresh": afresh,
        "player": changes.player_id,
        "since": since,
        "more": more or more_progress,
        "games": {key: it.plain() for key, it in held.items() if it != offered.get(key)},
        "refused": [game_id for game_id in offer.games if game_id not in offered],
        "tables": _sound_tables(tables),
        "shelves": _take_shelves(saves, offer.shelves),
        "options": vars(parse_options(saves.options())),
        "progress": progress,
        "progress_since": progress_since,
    }


def _take_games(
    changes: Changes, offer: Offer, offered: Mapping[str, Version]
) -> dict[str, Version]:
    """Return what the server now holds of each offered game, the refused ones too."""
    ids = [game_id for game_id in offer.games if re.fullmatch(ID_PATTERN, game_id)]
    stored, held = changes.games(ids), {}
    for game_id in ids:
        row, theirs = stored.get(game_id), offered.get(game_id)
        own = _version_of(row) if row else None
        if version := _chosen(own, theirs) if own and theirs else own or theirs:
            changes.save(version, row)
            held[game_id] = version
    return held


def _chosen(own: Version, theirs: Version) -> Version:
    if not descends(theirs.lineage, own.lineage):
        return own
    return Version(joined(theirs.record, own.record), theirs.lineage)


def _add_changes(changes: Changes, since: int, held: dict[str, Version]) -> tuple[int, bool]:
    """Add a page of changed games. Return the stamp that it reaches, and whether more remain."""
    most, size = GAMES_PER_PAGE + len(held), 0
    rows = changes.since(since, most)
    for row in rows:
        if size > _PAGE_BYTES:
            return since, True
        if row.record.id in held:
            since = row.stamp
        elif version := _version_of(row):
            since, held[row.record.id] = changes.save(version, row), version
            size += len(version.record.steps) + len(version.lineage)
        else:
            since = changes.pass_over(row) if row.stamp == UNSTAMPED else row.stamp
    return since, len(rows) == most


def _version_of(row: Stored) -> Version | None:
    try:
        return row._replace(record=checked(row.record)).version()
    except KabalError:
        return None


def _take_table(
    saves: SqlSaves, game: str, offered: OfferedTable, own: TableRecord | None
) -> TableRecord:
    if own and own.game_id not in {offered.game_id, *offered.seen}:
        return own
    table = TableRecord._make(getattr(offered, field) for field in TableRecord._fields)
    previous = saves.on_table(game) if own and own.game_id != table.game_id else None
    saves.save_table(game, table)
    discard_if_unplayed(saves, previous)
    return table


def _sound_tables(tables: Mapping[str, TableRecord]) -> Json:
    sound = {}
    for game, table in tables.items():
        with suppress(ShapeError):
            sound[game] = read(TableRecord, table._asdict())._asdict()
    return sound


def _take_shelves(saves: SqlSaves, offered: Mapping[str, Place]) -> Json:
    """The place that is further on stands. One that is not stored here is handed back."""
    shelves = {name: place for name, place in saves.shelves().items() if min(place) >= 0}
    for name, place in offered.items():
        if name not in shelves or shelves[name][::-1] < place[::-1]:
            shelves[name] = place
            if name in _shelf_names():
                saves.save_shelf(name, place)
    return {name: place._asdict() for name, place in shelves.items()}


def _exchange_progress(changes: Changes, saves: SqlSaves, offer: Offer) -> tuple[Json, int, bool]:
    """Take the notes that are later and that fit. Answer with a page of those the device lacks."""
    offered, own = sound_notes(offer.progress), saves.progress_under(offer.progress)
    taken = news_in(offered, own)
    if new_keys := sorted(taken.keys() - own.keys()):
        for key in new_keys[room_for_progress(saves) :]:
            del taken[key]
    save_notes(changes, taken)
    changes.added_bytes += sum(
        len(note.text) - (len(own[key].text) if key in own else -ROW_BYTES)
        for key, note in taken.items()
    )
    page, since, more = notes_since(changes, offer.progress_since)
    lacking = news_in(own | page, offered)
    return {key: note._asdict() for key, note in lacking.items()}, since, more
