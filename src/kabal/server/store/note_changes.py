"""A player's progress in the order of its changes, stamped as their games are."""

from collections.abc import Mapping

from sqlalchemy import bindparam, select

from kabal.app.exchange import NOTES_PER_PAGE
from kabal.app.saves import Progress, is_sound_progress
from kabal.server.store.changes import Changes
from kabal.server.store.tables import notes, put_all

_MINE = notes.c.player_id == bindparam("player")
_SINCE = (
    select(notes.c.name, notes.c.at, notes.c.text, notes.c.stamp)
    .where(_MINE, notes.c.stamp > bindparam("since"))
    .order_by(notes.c.stamp)
    .limit(NOTES_PER_PAGE)
    .with_for_update(key_share=True)
)
_STAMP = notes.update().where(_MINE, notes.c.name == bindparam("key"))


def save_notes(changes: Changes, progress: Mapping[str, Progress]) -> None:
    """Store what a device has sent."""
    mine = {"player_id": changes.player_id}
    rows = [
        {**mine, "name": key, **note._asdict(), "stamp": changes.next_stamp()}
        for key, note in progress.items()
    ]
    put_all(changes.db, notes, rows)


def notes_since(changes: Changes, since: int) -> tuple[dict[str, Progress], int, bool]:
    """Return a page of changed notes, the stamp that it reaches, and whether more may remain."""
    mine = {"player": changes.player_id}
    rows = changes.db.execute(_SINCE, {**mine, "since": since}).all()
    page, stamped, last_given = {}, [], changes.stamp
    for key, at, text, stamp in rows:
        if isinstance(stamp, int) and stamp <= last_given:
            since = stamp
        else:
            since = changes.next_stamp()
            stamped.append({**mine, "key": key, "stamp": since})
        if is_sound_progress(key, note := Progress(at, text)):
            page[key] = note
    if stamped:
        changes.db.execute(_STAMP, stamped)
    return page, since, len(rows) == NOTES_PER_PAGE
