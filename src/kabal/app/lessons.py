"""Lessons: a player's own mistakes, to try again until they are learnt. See docs/lessons.md."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import compress, islice
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

from kabal.app.clock import Clock
from kabal.app.findings import LUCK, Findings, all_findings, findings_of, mistakes_in, save_findings
from kabal.app.lesson_text import Lesson, is_intact, key_of, path_to, read_lesson, spell_lesson
from kabal.app.progress import note_progress, read_note
from kabal.app.reading import Limits
from kabal.app.records import Loaded
from kabal.app.saves import LONGEST_PROGRESS, Day, Saves
from kabal.app.table import Table
from kabal.engine.errors import N_, KabalError

if TYPE_CHECKING:
    # The statistics need this module, and no search.
    from kabal.coach.review import Review

T = TypeVar("T")

LESSONS_AT_A_TIME = 20
_MOST_READ = 100
# The days until a lesson comes back: after a miss, and after it is then solved once.
_WAITS = 1, 3
_LESSON, _TRY = "lesson/", "try/"


class Agenda(NamedTuple):
    """How a player's lessons stand today."""

    due: int
    waiting: int
    next_day: date | None
    """When the first of those that are waiting comes back."""
    learnt: int


class _Standing(NamedTuple):
    tried: Day
    """The last day on which a try counted."""
    solved: Annotated[int, Limits(minimum=0, maximum=len(_WAITS))]
    """How often since the last miss. One that was never missed needs no more."""

    @property
    def comes_back(self) -> date | None:
        if self.solved == len(_WAITS):
            return None
        wait = timedelta(_WAITS[self.solved])
        return min(date.fromisoformat(self.tried), date.max - wait) + wait

    def is_waiting(self, today: date) -> bool:
        """A try that lies further ahead than a time zone could explain holds nothing back."""
        is_believed = (date.fromisoformat(self.tried) - today).days <= 1
        return is_believed and self.comes_back is not None and today < self.comes_back


def note_review(table: Table, loaded: Loaded, review: "Review") -> None:
    """Store what a complete review found. Doing so again counts nothing twice."""
    (record, game), saves = loaded, table.saves
    earlier = findings_of(saves, record.id)
    found, lessons = dict(earlier.found if earlier else {}), []
    if review.ending == "never winnable":
        found[key_of(path_to(game, 0))] = LUCK
    for moment in review.moments:
        path = path_to(game, moment.step)
        key = key_of(path, moment.worse)
        if moment.is_lesson:
            found[key] = moment.kind
            if len(text := spell_lesson(path, moment)) <= LONGEST_PROGRESS:
                note_progress(saves, table.clock, _LESSON + key, text)
                lessons.append(key)
        elif moment.verdict == "bad luck":
            found[key] = LUCK
        elif moment.verdict == "unclear":
            found.pop(key, None)
    findings = Findings(record.variant, _as_it_stands(loaded), found, lessons)
    save_findings(saves, table.clock, record.id, findings)


def is_reviewed(saves: Saves, loaded: Loaded) -> bool:
    """Whether the last review of a game was of the moves that stand now."""
    findings = findings_of(saves, loaded.record.id)
    return findings is not None and findings.reviewed == _as_it_stands(loaded)


def of_game(saves: Saves, game_id: str) -> list[Lesson]:
    """List the lessons of a game's last review, in the order of the game."""
    findings = findings_of(saves, game_id)
    return _sitting(saves, findings.lessons if findings else [])


def find(saves: Saves, key: str) -> Lesson:
    """Return a lesson, or raise a `KabalError`."""
    if lesson := next(_read(saves, [key], read_lesson)):
        return lesson
    raise KabalError(N_("You have no such lesson."))


def due(saves: Saves, clock: Clock) -> list[Lesson]:
    """List the first of today's lessons: those that come back, and then the newest untried."""
    keys, _ = _sorted_out(saves, clock, all_findings(saves))
    return _sitting(saves, keys)


def outlook(saves: Saves, clock: Clock, findings: list[Findings] | None = None) -> Agenda:
    """Count the lessons. `findings` saves reading them all again."""
    keys, rest = _sorted_out(saves, clock, all_findings(saves) if findings is None else findings)
    checks = list(_read(saves, keys, is_intact))
    # The rest are taken on trust, unless damage keeps `due` from ever reaching them.
    count = checks.count(True) + (len(keys) - len(checks) if any(checks) else 0)
    days = [each.comes_back for each in rest if each.comes_back]
    return Agenda(count, len(days), min(days, default=None), len(rest) - len(days))


def record_try(saves: Saves, clock: Clock, key: str, *, is_right: bool) -> date | None:
    """Note a try, and return when the lesson comes back, or None if it is learnt.

    Only a day's first try counts, and a right one only if the lesson was due.
    """
    if not next(_read(saves, [key], is_intact)):
        raise KabalError(N_("You have no such lesson."))
    note, today = saves.progress_under([_TRY + key]).get(_TRY + key), clock.today()
    last = read_note(_Standing, note) if note else None
    if last and (last.tried == today.isoformat() or (is_right and last.is_waiting(today))):
        return last.comes_back
    solved = min(last.solved + 1, len(_WAITS)) if last else len(_WAITS)
    standing = _Standing(today.isoformat(), solved if is_right else 0)
    note_progress(saves, clock, _TRY + key, json.dumps(standing._asdict()))
    return standing.comes_back


def _as_it_stands(loaded: Loaded) -> str:
    return key_of(path_to(loaded.game, loaded.game.cursor))


def _sorted_out(
    saves: Saves, clock: Clock, findings: list[Findings]
) -> tuple[list[str], list[_Standing]]:
    """Return the keys of the lessons that are due, and how the others stand."""
    tries, today = saves.progress(_TRY), clock.today()
    returning, untried, rest = [], [], []
    for key in mistakes_in(findings):
        standing = read_note(_Standing, tries[_TRY + key]) if _TRY + key in tries else None
        if standing is None:
            untried.append(key)
        elif standing.comes_back and not standing.is_waiting(today):
            returning.append((standing.comes_back, key))
        else:
            rest.append(standing)
    return [key for _, key in sorted(returning)] + untried[::-1], rest


def _sitting(saves: Saves, keys: Sequence[str]) -> list[Lesson]:
    """Replay the first lessons that are intact. However many of them fail, no more are tried."""
    intact = compress(keys, _read(saves, keys, is_intact))
    return list(filter(None, _read(saves, list(islice(intact, LESSONS_AT_A_TIME)), read_lesson)))


def _read(saves: Saves, keys: Sequence[str], reader: Callable[[str, str], T]) -> Iterator[T | None]:
    """Fetch lessons a few at a time, as far as they are asked for and no further than a limit."""
    for start in range(0, min(len(keys), _MOST_READ), LESSONS_AT_A_TIME):
        some = keys[start : start + LESSONS_AT_A_TIME]
        notes = saves.progress_under([_LESSON + key for key in some])
        for key in some:
            yield reader(key, notes[_LESSON + key].text) if _LESSON + key in notes else None
