"""Keeps a device's progress in step with the server's. Of two notes, the later stands."""

from collections.abc import Mapping
from typing import Any

from kabal.app.exchange import NOTES_PER_PAGE
from kabal.app.progress import sound_notes
from kabal.browser.rows import PROGRESS, RowSaves

# Leaves room in a request for the largest game, even if every character needs an escape.
_PAGE_CHARACTERS = 20_000


def offer_progress(saves: RowSaves) -> tuple[dict[str, Any], bool]:
    """Spell a page of the notes that have changed, and say whether more remain.

    A damaged one is offered as None, which asks for the server's.
    """
    keys = sorted(key.removeprefix(PROGRESS) for key in saves.unsent if key.startswith(PROGRESS))
    notes, size = saves.progress_under(keys[:NOTES_PER_PAGE]), 0
    page: dict[str, Any] = {}
    for key in keys[:NOTES_PER_PAGE]:
        if size > _PAGE_CHARACTERS:
            break
        page[key] = notes[key]._asdict() if key in notes else None
        size += len(notes[key].text) if key in notes else 0
    return page, len(page) < len(keys)


def take_in_progress(
    saves: RowSaves, offered: Mapping[str, Any], answered: Mapping[str, Any]
) -> None:
    """Apply the server's answer, which leaves out what it has just as it was offered."""
    theirs = sound_notes({**offered, **answered})
    mine = saves.progress_under(offered.keys() | theirs.keys())
    for key, note in theirs.items():
        if key not in mine or mine[key] < note:
            saves.save_progress(key, note)
        saves.mark(PROGRESS + key, None, is_sent=key not in mine or mine[key] <= note)
    for key in offered.keys() - theirs.keys() - mine.keys():
        saves.delete_progress(key)
