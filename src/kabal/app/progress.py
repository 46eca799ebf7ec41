"""What a player has learnt: small texts under keys. Of two under one key, the later stands.

>>> from kabal.app.memory import MemorySaves
>>> saves = MemorySaves()
>>> note_progress(saves, Clock(), "puzzle/17", "solved")
>>> saves.progress("puzzle/")["puzzle/17"].text
'solved'
"""

from kabal.app.clock import TICK, Clock
from kabal.app.saves import FURTHEST_MOMENT, LONGEST_PROGRESS, Progress, Saves, is_sound_progress
from kabal.engine.errors import N_, KabalError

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
    check_room(saves, 0 if last else 1)
    saves.save_progress(key, progress)


def check_room(saves: Saves, new_keys: int) -> None:
    """Refuse to go past the most records that a player can have."""
    if new_keys and saves.progress_count() + new_keys > MOST_PROGRESS:
        message = N_("Kabal keeps at most {limit} notes on your lessons and puzzles.")
        raise KabalError(message, limit=MOST_PROGRESS)
