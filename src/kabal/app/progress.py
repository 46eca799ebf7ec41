"""What a player has learnt: small texts under keys. Of two under one key, the later stands.

>>> from kabal.app.memory import MemorySaves
>>> saves = MemorySaves()
>>> note_progress(saves, Clock(), "puzzle/17", "solved")
>>> saves.progress("puzzle/")["puzzle/17"].text
'solved'
"""

import json
from collections.abc import Collection, Mapping
from typing import TypeVar

from kabal.app.clock import TICK, Clock
from kabal.app.reading import read
from kabal.app.saves import FURTHEST_MOMENT, LONGEST_PROGRESS, Progress, Saves, is_sound_progress
from kabal.engine.errors import N_, KabalError

T = TypeVar("T")

MOST_PROGRESS = 20_000


def note_progress(saves: Saves, clock: Clock, key: str, text: str) -> None:
    """Store a text in place of the last, even if that came from a clock that is ahead."""
    last = saves.progress_under([key]).get(key)
    if last and last.text == text:
        return
    at = min(max(clock.now(), last.at + TICK), FURTHEST_MOMENT) if last else clock.now()
    progress = Progress(at, text)
    if not is_sound_progress(key, progress):
        message = N_("A note on your progress must be plain text of at most {limit} characters.")
        raise KabalError(message, limit=LONGEST_PROGRESS)
    if last is None:
        _check_count(saves.progress_count() + 1)
    saves.save_progress(key, progress)


def read_note(kind: type[T], note: Progress) -> T | None:
    """Read a note's text as JSON of some type, or return None if it is not that."""
    try:
        return read(kind, json.loads(note.text), ignore_unknown=True)
    except (ValueError, RecursionError):
        return None


def sound_notes(given: Mapping[str, object]) -> dict[str, Progress]:
    """Read notes from JSON, and leave out those that are not sound."""
    notes = {
        key: Progress(each["at"], each["text"])
        for key, each in given.items()
        if isinstance(each, dict) and each.keys() >= {"at", "text"}
    }
    return {key: note for key, note in notes.items() if is_sound_progress(key, note)}


def news_in(brought: Mapping[str, Progress], own: Mapping[str, Progress]) -> dict[str, Progress]:
    """Pick the notes that are new, or later than the player's own."""
    return {key: note for key, note in brought.items() if key not in own or own[key] < note}


def merge_progress(saves: Saves, brought: Mapping[str, Progress]) -> None:
    """Add the notes of a file or of another player, or refuse them all if they do not fit."""
    own = saves.progress_under(brought)
    if new_keys := len(brought) - len(own):
        _check_count(saves.progress_count() + new_keys)
    saves.save_all_progress(news_in(brought, own))


def check_room(own: Collection[str], brought: Collection[str]) -> None:
    """Refuse at the start what `merge_progress`, a part at a time, would refuse midway."""
    if new_keys := set(brought).difference(own):
        _check_count(len(own) + len(new_keys))


def room_for_progress(saves: Saves) -> int:
    """Say how many more keys the player can have."""
    return max(MOST_PROGRESS - saves.progress_count(), 0)


def _check_count(count: int) -> None:
    if count > MOST_PROGRESS:
        message = N_("Kabal keeps at most {limit} notes on your lessons and puzzles.")
        raise KabalError(message, limit=MOST_PROGRESS)
